/** The generator that gives parameters for each folder, or each file, that its patterns match. */
import { posix } from 'node:path';
import { byText } from '../../../krm';
import { child, entriesOf, isTrue, itemsOf, type Node, textIn, textOf } from '../../../yaml';
import { type Site, Unbuildable } from '../../site';
import { fileAt, pathIn, type Source } from '../../source';
import { mapAll } from '../faults';
import { globTest, hasWildcard } from '../glob';
import { settingIn } from '../settings';
import { filesIn, subfoldersIn } from '../walk';
import { parametersIn } from './documents';
import { normalized } from './go-template/functions';
import { flattened, type Parameters } from './parameters';
import type { Templating } from './templating';

/** The part of a pattern before the first name with a wildcard. */
function startOf(pattern: string): string {
  const names = pattern.split('/');
  const firstWild = names.findIndex(hasWildcard);
  return pathIn('.', names.slice(0, firstWild < 0 ? undefined : firstWild).join('/'));
}

/** Here `*` stays within one name, and hidden folders are passed over. */
function foldersMatching(source: Source, pattern: string): string[] {
  let folders = ['.'];
  for (const name of pattern.split('/')) {
    const matches = globTest(name);
    const isWanted = (each: string): boolean => !each.startsWith('.') && matches(each);
    folders = folders.flatMap((folder) => subfoldersIn(source, folder, isWanted));
  }
  return folders;
}

/** Argo CD asks `git ls-files`, where `*` crosses names and a folder stands for all its files. */
function filesMatching(source: Source, pattern: string): string[] {
  const start = startOf(pattern);
  const files = fileAt(source, start) ? [start] : filesIn(source, start, { isRecursive: true });
  return hasWildcard(pattern) ? files.filter(globTest(pathIn('.', pattern))) : files;
}

function pathsOf(entries: readonly Node[], matching: (pattern: string) => string[]): string[] {
  const matchedBy = (isExclusion: boolean): string[] =>
    entries
      .filter((entry) => isTrue(child(entry, 'exclude')) === isExclusion)
      .flatMap((entry) => matching(textIn(entry, 'path') ?? ''));
  const excluded = new Set(matchedBy(true));
  return [...new Set(matchedBy(false))].filter((path) => !excluded.has(path)).sort(byText);
}

function pathParameters(git: Node | undefined, { isGo }: Templating, folder: string, filename?: string): Parameters {
  const prefix = settingIn(git, 'pathParamPrefix');
  const basename = posix.basename(folder);
  const segments = folder.split('/');
  const names = {
    basename,
    basenameNormalized: normalized(basename),
    ...(filename !== undefined && { filename, filenameNormalized: normalized(filename) }),
  };
  if (isGo) {
    const path = { path: folder, segments, ...names };
    return prefix === undefined ? { path } : { [prefix]: { path } };
  }
  const key = prefix === undefined ? 'path' : `${prefix}.path`;
  const numbered = segments.map((segment, position) => [`${key}[${position}]`, segment] as const);
  return { [key]: folder, ...flattened({ [key]: names }), ...Object.fromEntries(numbered) };
}

/** The generator's `values` are templates, which may use its other parameters. */
function withValues(git: Node | undefined, templating: Templating, parameters: Parameters): Parameters {
  const entries = entriesOf(child(git, 'values'));
  if (entries.length === 0) return parameters;
  const filled = entries.map(([key, value]) => [key, templating.text(textOf(value) ?? '', parameters)] as const);
  const values = { values: Object.fromEntries(filled) };
  return { ...parameters, ...(templating.isGo ? values : flattened(values)) };
}

export function generateFromGit(git: Node | undefined, site: Site, templating: Templating): Parameters[] {
  const [directories, files] = [itemsOf(child(git, 'directories')), itemsOf(child(git, 'files'))];
  const [first] = [...directories, ...files];
  if (!first) throw new Unbuildable('broken', 'its git generator has no directories and no files');
  const source = site.checkOut({
    url: settingIn(git, 'repoURL'),
    revision: settingIn(git, 'revision'),
    path: startOf(textIn(first, 'path') ?? ''),
  });

  const ofFolder = (path: string): Parameters[] => [pathParameters(git, templating, path)];
  const ofFile = (path: string): Parameters[] =>
    parametersIn(fileAt(source, path)?.read().toString() ?? '', path).map((content) => ({
      ...(templating.isGo ? content : flattened(content)),
      ...pathParameters(git, templating, posix.dirname(path), posix.basename(path)),
    }));
  const [entries, matching, parametersFor] =
    directories.length > 0 ? [directories, foldersMatching, ofFolder] : [files, filesMatching, ofFile];
  const paths = pathsOf(entries, (pattern) => matching(source, pattern));
  return mapAll(paths, parametersFor)
    .flat()
    .map((parameters) => withValues(git, templating, parameters));
}
