/** Reads files from git's index, as a checkout would write them. */
import { basename } from 'node:path';
import { groupBy, once } from '../../krm';
import { KUSTOMIZATION_NAMES, mayShapePackage } from '../layout/files';
import type { Substitute } from '../tree/layered-tree';
import { pathFrom } from '../tree/paths';
import { Blobs } from './blobs';
import { readHistory } from './git';
import { Mode } from './listings';
import type { IndexEntry } from './status';

/** `git check-attr -z` prints the path, the attribute and its value. */
const ATTRIBUTE = /([^\0]+)\0filter\0([^\0]+)\0/g;

/** The paths whose stored bytes are not their content, as under git-crypt or LFS. */
function filteredAmong(top: string, paths: readonly string[]): Set<string> {
  const output = readHistory(top, ['check-attr', '--cached', '--stdin', '-z', 'filter'], paths.join('\0')).toString();
  const isFiltered = (value = ''): boolean => !['unspecified', 'unset'].includes(value);
  return new Set([...output.matchAll(ATTRIBUTE)].flatMap(([, path = '', value]) => (isFiltered(value) ? path : [])));
}

/** Every run looks into all kustomizations, most runs few manifests, and hardly any run another file. */
function readTogetherWith(path: string): string {
  if (KUSTOMIZATION_NAMES.includes(basename(path))) return 'kustomizations';
  return mayShapePackage(path) ? 'manifests' : path;
}

/** Nothing is read until it is wanted. Then one process reads the file and its like. */
export function indexFiles(top: string, entries: readonly [path: string, IndexEntry][]): Map<string, Substitute> {
  const blobs = new Blobs(top);
  const files = new Map<string, Substitute>();
  for (const alike of groupBy(entries, ([path]) => readTogetherWith(path)).values()) {
    const filtered = once(() => {
      blobs.load(alike.map(([, { id }]) => id));
      return filteredAmong(
        top,
        alike.map(([path]) => pathFrom(top, path)),
      );
    });
    for (const [path, { mode, id }] of alike) {
      const bytes = once(() => {
        const name = pathFrom(top, path);
        return filtered().has(name) ? readHistory(top, ['cat-file', '--filters', `--path=${name}`, id]) : blobs.get(id);
      });
      files.set(path, { kind: mode === Mode.Link ? 'link' : 'file', bytes });
    }
  }
  return files;
}
