/** Flux and Argo CD deploy any kustomization that they are pointed at, also one that another includes. */
import type { Resource } from '../../../krm';
import type { Path } from '../../../yaml';
import type { Files } from '../files';
import { Kustomization } from './kustomization';

const FLUX = 'kustomize.toolkit.fluxcd.io';
const ARGO_CD = 'argoproj.io';

interface Pointer {
  /** From the top of the repository. */
  readonly written: string;
  /** Where the keys stand that mean what they do in a kustomization. */
  readonly at: Path;
  readonly namespace: string | undefined;
}

function argoPointers(application: Resource, spec: Path): Pointer[] {
  const sources = [
    [...spec, 'source'],
    ...application.list(...spec, 'sources').map((_, position) => [...spec, 'sources', position]),
  ];
  return sources.flatMap((source) => {
    const written = application.text(...source, 'path');
    return written === undefined ? [] : { written, at: [...source, 'kustomize'], namespace: undefined };
  });
}

function pointersOf(resource: Resource): Pointer[] {
  if (resource.is(FLUX, 'Kustomization')) {
    return [
      {
        written: resource.text('spec', 'path') ?? '.',
        at: ['spec'],
        namespace: resource.text('spec', 'targetNamespace'),
      },
    ];
  }
  if (resource.is(ARGO_CD, 'Application')) return argoPointers(resource, ['spec']);
  return resource.is(ARGO_CD, 'ApplicationSet') ? argoPointers(resource, ['spec', 'template', 'spec']) : [];
}

/** `a/b/c`, `b/c` and `c`. */
export function tailsOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, dropped) => names.slice(dropped).join('/'));
}

/** Under kpt the top of the repository is unknown: the package may be any folder on the way. */
function foldersMeantBy(files: Files, written: string): string[] {
  const relative = written.replace(/^\/+/, '');
  if (files.top !== undefined) return [files.resolve(files.top, relative)];
  return tailsOf(relative).map((tail) => files.resolve('.', tail));
}

export function findSyncers(files: Files, hasKustomization: (folder: string) => boolean): Kustomization[] {
  return files.mentioning([FLUX, ARGO_CD]).flatMap((path) =>
    (files.read(path)?.resources ?? []).flatMap((holder) =>
      pointersOf(holder).flatMap(({ written, ...syncer }) => {
        const folder = foldersMeantBy(files, written).find(hasKustomization);
        return folder === undefined ? [] : new Kustomization(files, { holder, path, folder, syncer });
      }),
    ),
  );
}
