/** A folder of manifests, which no tool builds. */
import { posix } from 'node:path';
import type { Resource } from '../../../krm';
import { child, isTrue, type Node } from '../../../yaml';
import { type Site, Unbuildable } from '../../site';
import { fileAt, type SourceFile } from '../../source';
import { mapAll } from '../faults';
import { globTest } from '../glob';
import { settingIn } from '../settings';
import { filesIn } from '../walk';
import type { ApplicationSource, Folder } from './source';

const MANIFEST = /\.(ya?ml|json|jsonnet)$/;
const SKIP_MARK = '+argocd:skip-file-rendering';
const MANIFEST_WORDS = ['apiVersion:', 'kind:', 'metadata:'];

/** Takes a path from the source's folder. */
function selectionOf(directory: Node | undefined): (path: string) => boolean {
  const [isIncluded, isExcluded] = ['include', 'exclude'].map((key) => {
    const pattern = settingIn(directory, key);
    return pattern === undefined ? undefined : globTest(pattern, { hasBraces: true });
  });
  return (path) => MANIFEST.test(path) && (isIncluded?.(path) ?? true) && !isExcluded?.(path);
}

/** The objects, or what is wrong with the file. */
function parse(site: Site, file: SourceFile, path: string): readonly Resource[] | Unbuildable {
  try {
    const objects = site.objectsIn(file);
    const hasKinds = objects.every(({ kind }) => kind !== '');
    return hasKinds ? objects : new Unbuildable('broken', `${path} has a document without a kind`);
  } catch (error) {
    if (error instanceof Unbuildable) return error;
    throw error;
  }
}

function objectsIn(site: Site, file: SourceFile, path: string): readonly Resource[] {
  if (path.endsWith('.jsonnet')) {
    file.read();
    throw new Unbuildable('out-of-reach', `${path} is Jsonnet`);
  }
  const parsed = parse(site, file, path);
  if (!(parsed instanceof Unbuildable) && parsed.length === 0) return [];
  const bytes = file.read();
  if (bytes.includes(SKIP_MARK)) return [];
  if (parsed instanceof Unbuildable) {
    // Argo CD passes over YAML that it cannot read, unless that looks like a manifest.
    if (path.endsWith('.json') || MANIFEST_WORDS.every((word) => bytes.includes(word))) throw parsed;
    return [];
  }
  const unserved = parsed.find(({ isToolFile }) => isToolFile);
  if (unserved) throw new Unbuildable('broken', `it would apply the ${unserved.kind} in ${path} as an object`);
  return parsed;
}

export function buildPlainFolder({ site, settings }: ApplicationSource, { files, path: folder }: Folder): Resource[] {
  const directory = child(settings, 'directory');
  const isSelected = selectionOf(directory);
  const paths = filesIn(files, folder, { isRecursive: isTrue(child(directory, 'recurse')) });
  return mapAll(paths, (path) => {
    const file = fileAt(files, path);
    if (path.endsWith('.libsonnet')) file?.read();
    return file && isSelected(posix.relative(`/${folder}`, `/${path}`)) ? objectsIn(site, file, path) : [];
  }).flat();
}
