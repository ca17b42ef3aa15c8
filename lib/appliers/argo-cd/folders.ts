/** The folders that an Application or an ApplicationSet names, as far as that shows without building anything. */
import { posix } from 'node:path';
import type { Resource } from '../../krm';
import { entriesOf, getIn, isTrue, itemsOf, type Node, type Path, textIn, textOf } from '../../yaml';
import type { SyncedFolder } from '../applier';
import { withDefaults } from './settings';
import { sourcesIn, typesOf } from './sources';

const TEMPLATE_SPEC = ['spec', 'template', 'spec'];

function stringsIn(node: Node | undefined): string[] {
  const children = [...itemsOf(node), ...entriesOf(node).map(([, value]) => value)];
  return [textOf(node) ?? [], children.flatMap(stringsIn)].flat();
}

/** An ApplicationSet's path is a template. Where all of it is generated, any string of its generators may be it. */
function patternsFor(written: string, holder: Resource): string[] {
  const pattern = written.replace(/\{\{.*?\}\}/g, '*');
  if (!pattern.startsWith('*')) return [pattern];
  const generated = stringsIn(holder.nodeAt('spec', 'generators')).flatMap((text) =>
    // A generator of files gives the folder of each.
    /\.(ya?ml|json)$/.test(text) ? posix.dirname(text) : text,
  );
  return [...generated.map((start) => start + pattern.slice(1)), ...(pattern === '*' ? [] : [pattern])];
}

/** `own` is where the holder has a spec, and `defaults` where it has one that fills that in. */
function foldersIn(holder: Resource, own: Path, defaults?: Path): SyncedFolder[] {
  const spec = withDefaults(holder.nodeAt(...own), defaults && holder.nodeAt(...defaults));
  return sourcesIn(spec).flatMap((source) => {
    const written = textIn(spec, ...source, 'path');
    const withKustomize = holder.nodeAt(...own, ...source, 'kustomize') ? own : (defaults ?? own);
    return (written === undefined ? [] : patternsFor(written, holder)).map((pattern) => ({
      pattern,
      at: [...withKustomize, ...source, 'kustomize'],
      defaultNamespace: textIn(spec, 'destination', 'namespace'),
      isRecursive: isTrue(getIn(spec, [...source, 'directory', 'recurse'])),
    }));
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
