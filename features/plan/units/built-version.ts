/** Makes a unit's build a version that a plan can compare. */
import { join, resolve } from 'node:path';
import { groupBy, memoized, once, Resource } from '../../../lib/krm';
import { secretTextsOf } from '../../../lib/kube/secrets';
import { isInside, shortPath } from '../../../lib/repo';
import { Layout } from '../../../lib/repo/layout/layout';
import { lineOf } from '../../../lib/yaml';
import type { Version } from '../compare/version';
import type { FoundUnit } from './found-unit';

export type Naming = Pick<Version, 'noun' | 'name' | 'folder'>;

/** Returns what names a unit. One that has a namesake under another root is named with its own root's folder. */
export function namingAmong(units: readonly FoundUnit[], top: string): (unit: FoundUnit) => Naming {
  const namesakes = groupBy(units, ({ id }) => id);
  const inRepository = (folder: string | undefined): string | undefined => folder && shortPath(join(top, folder));
  // Flux's bootstrap puts the first unit's holder into a subfolder of the cluster's own.
  const clusterOf = ({ root, ancestors, unit }: FoundUnit): string | undefined => {
    const first = inRepository((ancestors.at(-2)?.unit ?? unit).folder);
    return first !== undefined && first !== '.' && isInside(root.path, resolve(first))
      ? first
      : inRepository(root.unit.folder);
  };
  return (found) => {
    const { holder, unit, root, id, side } = found;
    const folder = inRepository(unit.folder);
    if (!holder)
      return { noun: root.form === 'kustomization' ? 'Kustomization' : 'Folder', name: folder ?? '', folder };
    const isAmbiguous = namesakes.get(id)?.some((other) => other.side === side && other.root !== root);
    const where = isAmbiguous ? ` of ${clusterOf(found) ?? ''}` : '';
    const name = [holder.namespace, holder.name].filter(Boolean).join('/') + where;
    return { noun: `${unit.applier?.name ?? ''} ${holder.kind}`, name, folder };
  };
}

/** A variable, a template or a replacement can put these into fields whose names give nothing away. */
function secretsBehind({ holder, ancestors, referred, side }: FoundUnit, inputs: readonly string[]): string[] {
  const objects = [holder, ...ancestors.map((each) => each.holder), ...referred];
  const documents = [
    ...objects.flatMap((each) => each?.node ?? []),
    ...inputs.flatMap((file) => side.documentsIn(file)),
  ];
  return [...new Set(documents.flatMap(secretTextsOf))];
}

/** A line of an old file would point at something else in the new one, so only the new version has lines. */
export async function builtVersion(
  found: FoundUnit,
  objects: readonly Resource[],
  naming: Naming,
  hasLines: boolean,
): Promise<Version> {
  const inputs = [...(await found.files())];
  // Paths would give the objects the roles of their files, and a generated one is in a kustomization.
  const files = new Map(objects.map((object) => [new Resource(object.node), object.location.path]));
  const items = [...files.keys()];
  const writtenIn = memoized((file: string) => groupBy(found.side.objectsIn(file), ({ kind }) => kind));
  const asWritten = ({ kind, name }: Resource, file: string): Resource | undefined => {
    const ofKind = writtenIn(file).get(kind);
    // An overlay may have put something around the name.
    return ofKind?.find((each) => each.name === name) ?? ofKind?.find((each) => name.includes(each.name));
  };
  return {
    ...naming,
    form: 'build',
    cluster: `${found.root.path}\0${found.destination}`,
    rules: found.unit,
    delay: found.unit.delay,
    items,
    layout: Layout.ofItems(items),
    around: found.side,
    secrets: once(() => secretsBehind(found, inputs)),
    settings: { scope: { defaultNamespace: found.unit.defaultNamespace } },
    placeOf(resource, field = []) {
      const file = files.get(resource);
      const written = hasLines && file !== undefined ? asWritten(resource, file) : undefined;
      return { file, line: written && lineOf(written.original, field) };
    },
  };
}
