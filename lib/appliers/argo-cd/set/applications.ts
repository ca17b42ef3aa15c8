/** The Applications that an ApplicationSet generates. */
import { groupBy, Resource } from '../../../krm';
import { child, getIn, isTrue, Mapping, type Node, toMapping } from '../../../yaml';
import { settingsIn } from '../../edit-kustomization';
import { type Site, Unbuildable } from '../../site';
import { fileOfText } from '../../source';
import { FINALIZER } from '../application/unit';
import { mapAll } from '../faults';
import { mergePatched, settingIn, textsIn, withDefaults } from '../settings';
import { typesOf } from '../sources';
import { generate } from './generators';
import type { Parameters } from './parameters';
import { Templating } from './templating';

function patchOf(set: Resource, templating: Templating, parameters: Parameters): Mapping {
  const patch = templating.text(set.text('spec', 'templatePatch') ?? '', parameters);
  return settingsIn(fileOfText(patch), 'its templatePatch');
}

function finalizersOf(set: Resource, filled: Node | undefined, patch: Mapping): string[] {
  const own = textsIn(filled, 'metadata', 'finalizers');
  const preserves = isTrue(set.nodeAt('spec', 'syncPolicy', 'preserveResourcesOnDeletion'));
  const unpatched = own.length > 0 || preserves ? own : [FINALIZER];
  // Of all lists, a patch adds to this one only.
  return [...new Set([...textsIn(patch, 'metadata', 'finalizers'), ...unpatched])];
}

function applicationOf(set: Resource, filled: Node | undefined, patch: Mapping): Resource {
  const patched = mergePatched(filled, patch);
  const name = settingIn(patched, 'metadata', 'name');
  if (name === undefined) throw new Unbuildable('broken', 'its template gives an Application no name');
  const finalizers = finalizersOf(set, filled, patch);
  const metadata = {
    name,
    namespace: settingIn(set.node, 'metadata', 'namespace'),
    labels: getIn(patched, ['metadata', 'labels']),
    annotations: getIn(patched, ['metadata', 'annotations']),
    finalizers: finalizers.length > 0 ? finalizers : undefined,
    ownerReferences: [{ apiVersion: set.apiVersion, kind: set.kind, name: set.name }],
  };
  const node = toMapping({ apiVersion: set.apiVersion, kind: 'Application', metadata, spec: child(patched, 'spec') });
  return new Resource(node, () => set.location);
}

export function applicationsOf(set: Resource, site: Site): Resource[] {
  const templating = new Templating(set);
  const applications = mapAll(set.list('spec', 'generators'), (generator) => {
    const [own] = typesOf(generator).map((type) => getIn(generator, [type, 'template']));
    const template = withDefaults(own, set.nodeAt('spec', 'template')) ?? Mapping.of([]);
    return generate(generator, { site, templating }).map((parameters) =>
      applicationOf(set, templating.node(template, parameters), patchOf(set, templating, parameters)),
    );
  });
  // Argo CD refuses each later one of the same name.
  return [...groupBy(applications.flat(), ({ name }) => name).values()].map(([first]) => first);
}
