/** Flux, Argo CD and Config Sync deploy any folder that they are pointed at, also a kustomization that another includes. */
import { posix } from 'node:path';
import { groupBy, type Resource } from '../../krm';
import { entriesOf, isTrue, itemsOf, type Node, type Path, textOf } from '../../yaml';
import { idKey } from '../../kube/object-id';
import { literally } from '../../kube/regular-expression';
import { type Files, MANIFEST_EXTENSION } from '../layout/files';

const FLUX = 'kustomize.toolkit.fluxcd.io';
const ARGO_CD = 'argoproj.io';
const CONFIG_SYNC = 'configsync.gke.io';

/** What one of a syncer's objects says about one folder. */
export interface Sync {
  readonly holder: Resource;
  /** The holder's file. */
  readonly path: string;
  /** From the top of the repository, with `*` for what is not spelt out. */
  readonly pattern: string;
  /** Where the keys stand that mean what they do in a kustomization. */
  readonly at: Path;
  /** The namespace that replaces the objects' own. */
  readonly namespace?: string | undefined;
  /** The namespace of the objects that state none. */
  readonly defaultNamespace?: string | undefined;
  /** Whether a folder without a kustomization is taken with its subfolders. */
  readonly isRecursive: boolean;
}

type Pointer = Omit<Sync, 'holder' | 'path'>;

function stringsIn(node: Node | undefined): string[] {
  const children = [...itemsOf(node), ...entriesOf(node).map(([, value]) => value)];
  return [textOf(node) ?? [], children.flatMap(stringsIn)].flat();
}

/** An ApplicationSet's path is a template. Where all of it is generated, any string of its generators may be it. */
function patternsFor(written: string, application: Resource): string[] {
  const pattern = written.replace(/\{\{.*?\}\}/g, '*');
  if (!pattern.startsWith('*')) return [pattern];
  const generated = stringsIn(application.get('spec', 'generators')).flatMap((text) =>
    // A generator of files gives the folder of each.
    MANIFEST_EXTENSION.test(text) ? posix.dirname(text) : text,
  );
  return [...generated.map((start) => start + pattern.slice(1)), ...(pattern === '*' ? [] : [pattern])];
}

function argoPointers(application: Resource, spec: Path): Pointer[] {
  const ofMany = application.list(...spec, 'sources').map((_, position) => [...spec, 'sources', position]);
  const namespace = application.text(...spec, 'destination', 'namespace');
  return [[...spec, 'source'], ...ofMany].flatMap((source) => {
    const written = application.text(...source, 'path');
    return (written === undefined ? [] : patternsFor(written, application)).map((pattern) => ({
      pattern,
      at: [...source, 'kustomize'],
      defaultNamespace: namespace,
      isRecursive: isTrue(application.get(...source, 'directory', 'recurse')),
    }));
  });
}

/** An overlay's patch to a Flux Kustomization often adds `patches`, and leaves the path to the object that it patches. */
function fluxPointers(kustomization: Resource, namesakes: readonly Resource[]): Pointer[] {
  const own = kustomization.text('spec', 'path');
  const patterns = own === undefined ? namesakes.flatMap((each) => each.text('spec', 'path') ?? []) : [own];
  const namespace = kustomization.text('spec', 'targetNamespace');
  return (patterns.length > 0 ? patterns : ['.']).map((pattern) => ({
    pattern,
    at: ['spec'],
    namespace,
    isRecursive: true,
  }));
}

function pointersOf(resource: Resource, namesakes: readonly Resource[]): Pointer[] {
  if (resource.is(FLUX, 'Kustomization')) return fluxPointers(resource, namesakes);
  if (resource.is(ARGO_CD, 'Application')) return argoPointers(resource, ['spec']);
  if (resource.is(ARGO_CD, 'ApplicationSet')) return argoPointers(resource, ['spec', 'template', 'spec']);
  const dir = resource.group === CONFIG_SYNC ? resource.text('spec', 'git', 'dir') : undefined;
  return dir === undefined ? [] : [{ pattern: dir, at: ['spec', 'git'], isRecursive: true }];
}

export function findSyncs(files: Files): Sync[] {
  const holders = files
    .mayHoldGroups([FLUX, ARGO_CD, CONFIG_SYNC])
    .flatMap((path) => (files.read(path)?.resources ?? []).map((holder) => ({ holder, path })));
  return [...groupBy(holders, ({ holder }) => idKey(holder)).values()].flatMap((group) => {
    const namesakes = group.map(({ holder }) => holder);
    return group.flatMap((origin) =>
      pointersOf(origin.holder, namesakes).map((pointer) => ({ ...origin, ...pointer })),
    );
  });
}

/** `a/b/c`, `b/c` and `c`. */
export function tailsOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, dropped) => names.slice(dropped).join('/'));
}

/** Where the pattern may lead, best first. Under kpt the top of the repository is unknown: the package may be any folder on the way. */
export function candidateFolders(files: Files, { pattern }: Sync): string[] {
  const relative = pattern.replace(/^\/+/, '');
  if (files.top !== undefined) return [files.resolve(files.top, relative)];
  return files.guessedTops.flatMap((top) => tailsOf(relative).map((tail) => files.resolve(top, tail)));
}

/** `*` matches within one name, and `**` across names. */
export function wildcardTest(pattern: string): (folder: string) => boolean {
  const withinOneName = (part: string): string => part.split('*').map(literally).join('[^/]*');
  const expression = new RegExp(`^${pattern.split('**').map(withinOneName).join('.*')}$`);
  return (folder) => expression.test(folder);
}
