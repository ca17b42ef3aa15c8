/** The folders that an Application or an ApplicationSet names, as far as that shows without building anything. */
import { posix } from 'node:path';
import type { Resource } from '../../krm';
import { entriesOf, getIn, isTrue, itemsOf, Mapping, type Node, type Path, textIn, textOf } from '../../yaml';
import type { SettingsFile, SettingsFinder, SyncedFolder } from '../applier';
import { overridden, overridesFor, SHARED_OVERRIDES } from './overrides';
import { settingIn, withDefaults } from './settings';
import { sourcesIn, typesOf } from './sources';

const TEMPLATE_SPEC = ['spec', 'template', 'spec'];
const PLACEHOLDER = /\{\{.*?\}\}/g;

function stringsIn(node: Node | undefined): string[] {
  const children = [...itemsOf(node), ...entriesOf(node).map(([, value]) => value)];
  return [textOf(node) ?? [], children.flatMap(stringsIn)].flat();
}

/** An ApplicationSet's path is a template. Where all of it is generated, any string of its generators may be it. */
function patternsFor(written: string, holder: Resource): string[] {
  const pattern = written.replace(PLACEHOLDER, '*');
  if (!pattern.startsWith('*')) return [pattern];
  const generated = stringsIn(holder.nodeAt('spec', 'generators')).flatMap((text) =>
    // A generator of files gives the folder of each.
    /\.(ya?ml|json)$/.test(text) ? posix.dirname(text) : text,
  );
  return [...generated.map((start) => start + pattern.slice(1)), ...(pattern === '*' ? [] : [pattern])];
}

/** The files that override an Application's source. A generated name may fit any of several, or none. */
function overridesOf(application: string, find: SettingsFinder): SettingsFile[][] {
  const name = application.replace(PLACEHOLDER, '*');
  const shared = find(SHARED_OVERRIDES);
  const own = find(overridesFor(name));
  return name.includes('*') ? [shared, ...own.map((file) => [...shared, file])] : [[...shared, ...own]];
}

function settingsOf(
  written: Node | undefined,
  files: readonly SettingsFile[],
): Pick<SyncedFolder, 'keys' | 'originOf' | 'isRecursive'> {
  const source = files.reduce((settings, { content }) => overridden(settings, content.node), written);
  return {
    keys: getIn(source, ['kustomize']) ?? Mapping.of([]),
    originOf(key) {
      const file = files.findLast(({ content }) => content.nodeAt('kustomize', key));
      return file && { file, at: ['kustomize'] };
    },
    isRecursive: isTrue(getIn(source, ['directory', 'recurse'])),
  };
}

/** `own` is where the holder has a spec, and `defaults` where it has one that fills that in. */
function foldersIn(holder: Resource, own: Path, defaults?: Path): SyncedFolder[] {
  const spec = withDefaults(holder.nodeAt(...own), defaults && holder.nodeAt(...defaults));
  const nameBeside = (at: Path): string | undefined => settingIn(holder.node, ...at.slice(0, -1), 'metadata', 'name');
  const name = nameBeside(own) ?? (defaults && nameBeside(defaults)) ?? '';
  return sourcesIn(spec).flatMap((source) => {
    const settings = getIn(spec, source);
    const written = textIn(settings, 'path');
    const withKustomize = holder.nodeAt(...own, ...source, 'kustomize') ? own : (defaults ?? own);
    return (written === undefined ? [] : patternsFor(written, holder)).map((pattern): SyncedFolder => {
      const at = [...withKustomize, ...source, 'kustomize'];
      const folder = { pattern, at, defaultNamespace: textIn(spec, 'destination', 'namespace') };
      return {
        ...folder,
        ...settingsOf(settings, []),
        withFiles: (find) => overridesOf(name, find).map((files) => ({ ...folder, ...settingsOf(settings, files) })),
      };
    });
  });
}

function foldersOfSet(set: Resource): SyncedFolder[] {
  const specs = set
    .list('spec', 'generators')
    .flatMap((generator, position) =>
      typesOf(generator).map((type) => ['spec', 'generators', position, type, 'template', 'spec']),
    );
  const overriding = specs.filter((spec) => set.nodeAt(...spec));
  const isTemplateUsed = specs.length === 0 || overriding.length < specs.length;
  return [
    ...(isTemplateUsed ? foldersIn(set, TEMPLATE_SPEC) : []),
    ...overriding.flatMap((spec) => foldersIn(set, spec, TEMPLATE_SPEC)),
  ];
}

export function foldersOf(holder: Resource): SyncedFolder[] {
  if (holder.kind === 'Application') return foldersIn(holder, ['spec']);
  return holder.kind === 'ApplicationSet' ? foldersOfSet(holder) : [];
}
