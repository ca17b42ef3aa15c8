/** A source that is put together from parts of others. Nothing is looked at until a path is asked for. */
import { entriesOf, Mapping, type Node, writeDocuments } from '../../../yaml';
import { settingsIn } from '../../edit-kustomization';
import { fileOfText, pathIn, type Source, type SourceFile, type SourceFolder } from '../../source';
import { pathBelow } from './filter';

/** The file or folder `from` appears as `to`. */
export interface Copy {
  readonly source: Source;
  readonly from: string;
  readonly to: string;
  /** Whether its files are merged, as Helm values are, into those that they would replace. */
  readonly merges?: boolean;
}

type Entry = SourceFile | SourceFolder;

function entryOf({ source, from, to }: Copy, path: string): Entry | undefined {
  const inside = pathBelow(to, path);
  if (inside !== undefined) return source(pathIn(from, inside));
  const wayThere = pathBelow(path, to);
  return wayThere === undefined ? undefined : { kind: 'folder', names: () => wayThere.split('/', 1) };
}

function merged(under: Node | undefined, over: Node): Node {
  if (!(under instanceof Mapping && over instanceof Mapping)) return over;
  const changes = entriesOf(over).map(([key, value]) => [key, merged(under.get(key), value)] as const);
  return Mapping.of([...under.entries(), ...changes]);
}

function laidOver(under: Entry | undefined, over: Entry, { merges }: Copy, path: string): Entry {
  if (under?.kind === 'folder' && over.kind === 'folder') {
    return { ...over, names: () => [...new Set([...under.names(), ...over.names()])].sort() };
  }
  if (!merges || under?.kind !== 'file' || over.kind !== 'file') return over;
  return fileOfText(writeDocuments([merged(settingsIn(under, path), settingsIn(over, path))]), over.origin);
}

/** Later copies go over earlier ones. */
export function sourceOfCopies(copies: readonly Copy[]): Source {
  return (path) => {
    let found: Entry | undefined;
    for (const copy of copies) {
      const entry = entryOf(copy, path);
      if (entry) found = laidOver(found, entry, copy, path);
    }
    return found;
  };
}

export function wholeOf(source: Source): Copy {
  return { source, from: '.', to: '.' };
}

export function copyOfFile(file: SourceFile, to: string): Copy {
  return { source: (path) => (path === '.' ? file : undefined), from: '.', to };
}
