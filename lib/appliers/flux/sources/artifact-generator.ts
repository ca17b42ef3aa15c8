/** An ArtifactGenerator makes an ExternalArtifact by copying from other sources, much as `cp -r` does. */
import { posix } from 'node:path';
import type { Resource } from '../../../krm';
import { child, isTrue, itemsOf, type Node, textIn, textOf } from '../../../yaml';
import { Unbuildable } from '../../site';
import { pathIn, pathsIn, type Source } from '../../source';
import { type Copy, sourceOfCopies } from './copies';
import { pathBelow, without } from './filter';
import { pathInSource } from './git-repository';
import { matcherOf } from './patterns';

const WILDCARD = /[*?[]/;

/** Gives the files of the source with an alias. `path` is needed there. */
type Open = (alias: string, path: string) => Source;

export function artifactIn(generator: Resource, name: string): Node | undefined {
  return generator.list('spec', 'artifacts').find((artifact) => textIn(artifact, 'name') === name);
}

/** `@repo/apps/**` gives `repo` and `apps/**`. */
function split(written: string | undefined): { alias: string; path: string } {
  const [, alias, path] = /^@([^/]+)\/(.*)$/.exec(written ?? '') ?? [];
  if (alias === undefined) throw new Unbuildable('broken', 'a copy of its ArtifactGenerator names no source or target');
  return { alias, path: pathInSource(path ?? '') };
}

/** The aliases of the sources that an artifact is made of. */
export function aliasesOf(artifact: Node | undefined): (string | undefined)[] {
  return itemsOf(child(artifact, 'copy')).map((copy) => /^@([^/]+)/.exec(textIn(copy, 'from') ?? '')?.[1]);
}

/** The part of a pattern that comes before its first name with a wildcard. */
function fixedPartOf(pattern: string): string {
  const names = pattern.split('/');
  const firstWild = names.findIndex((name) => WILDCARD.test(name));
  return firstWild < 0 ? pattern : pathIn('.', names.slice(0, firstWild).join('/'));
}

/** No wildcard crosses a `/` here, not even `**`. A folder that matches is copied whole. */
function matchesOf(source: Source, pattern: string): string[] {
  let paths = ['.'];
  for (const name of pattern.split('/')) {
    const matchesIn = (folder: string): string[] =>
      pathsIn(source, folder).filter((path) => matcherOf(`/${name}`)(posix.basename(path)));
    paths = paths.flatMap((folder) => (WILDCARD.test(name) ? matchesIn(folder) : pathIn(folder, name)));
  }
  return paths.filter((path) => source(path));
}

/** A pattern counts from the top of the source, or from the folder that is copied. */
function withoutExcluded(source: Source, operation: Node, folder: string): Source {
  const patterns = itemsOf(child(operation, 'exclude')).flatMap((each) => textOf(each) ?? []);
  if (patterns.length === 0) return source;
  if (patterns.some((pattern) => pattern.includes('{'))) {
    throw new Unbuildable('out-of-reach', 'its ArtifactGenerator excludes files by a pattern with braces');
  }
  const matches = matcherOf(patterns.join('\n'));
  const belowFolder = (path: string): string => (path === `${folder}/` ? path : (pathBelow(folder, path) ?? path));
  return without(source, (path) => matches(path) || matches(belowFolder(path)));
}

function copiesOf(operation: Node, open: Open, earlier: Source): Copy[] {
  const strategy = textIn(operation, 'strategy');
  if (strategy === 'Extract') throw new Unbuildable('out-of-reach', 'its ArtifactGenerator unpacks an archive');
  const { alias, path: pattern } = split(textIn(operation, 'from'));
  const { path: target } = split(textIn(operation, 'to'));
  const folder = fixedPartOf(pattern);
  const source = withoutExcluded(open(alias, folder), operation, folder);

  const takesContents = pattern === pathIn(folder, '**');
  const paths = matchesOf(source, takesContents ? folder : pattern);
  if (paths.length === 0 && !isTrue(child(operation, 'optional'))) {
    throw new Unbuildable('broken', `its ArtifactGenerator copies ${pattern}, which matches nothing`);
  }

  const placeOf = (from: string): string => {
    if (takesContents) return target;
    if (WILDCARD.test(pattern)) return pathIn(target, from);
    const isIntoFolder = textIn(operation, 'to')?.endsWith('/') === true || earlier(target)?.kind === 'folder';
    return isIntoFolder || source(from)?.kind === 'folder' ? pathIn(target, posix.basename(from)) : target;
  };
  return paths.map((from) => ({ source, from, to: placeOf(from), merges: strategy === 'Merge' }));
}

export function filesOfArtifact(artifact: Node | undefined, open: Open): Source {
  const copies: Copy[] = [];
  for (const operation of itemsOf(child(artifact, 'copy'))) {
    copies.push(...copiesOf(operation, open, sourceOfCopies(copies)));
  }
  return sourceOfCopies(copies);
}
