import { posix } from 'node:path';
import type { Resource } from '../../krm';
import { carries } from '../../kube/inventory/pruning';
import { entriesOf, isTrue, itemsOf, type Node, type Path, textOf } from '../../yaml';
import type { Applier, SyncedFolder } from '../applier';
import { handlingByMarker, keptByMarker, SYNC_OPTIONS } from './markers';

export const ARGO_GROUP = 'argoproj.io';
/** The annotation that names an object's Application, before its first colon. */
export const TRACKING_ID = 'argocd.argoproj.io/tracking-id';

function stringsIn(node: Node | undefined): string[] {
  const children = [...itemsOf(node), ...entriesOf(node).map(([, value]) => value)];
  return [textOf(node) ?? [], children.flatMap(stringsIn)].flat();
}

/** An ApplicationSet's path is a template. Where all of it is generated, any string of its generators may be it. */
function patternsFor(written: string, application: Resource): string[] {
  const pattern = written.replace(/\{\{.*?\}\}/g, '*');
  if (!pattern.startsWith('*')) return [pattern];
  const generated = stringsIn(application.nodeAt('spec', 'generators')).flatMap((text) =>
    // A generator of files gives the folder of each.
    /\.(ya?ml|json)$/.test(text) ? posix.dirname(text) : text,
  );
  return [...generated.map((start) => start + pattern.slice(1)), ...(pattern === '*' ? [] : [pattern])];
}

function foldersIn(application: Resource, spec: Path): SyncedFolder[] {
  const ofMany = application.list(...spec, 'sources').map((_, position) => [...spec, 'sources', position]);
  const namespace = application.text(...spec, 'destination', 'namespace');
  return [[...spec, 'source'], ...ofMany].flatMap((source) => {
    const written = application.text(...source, 'path');
    return (written === undefined ? [] : patternsFor(written, application)).map((pattern) => ({
      pattern,
      at: [...source, 'kustomize'],
      defaultNamespace: namespace,
      isRecursive: isTrue(application.nodeAt(...source, 'directory', 'recurse')),
    }));
  });
}

export const argoCd: Applier = {
  name: 'Argo CD',
  // Under Replace=true it names no manager, so the server takes the name of the program.
  managers: ['argocd-controller', 'argocd-application-controller', 'argocd'],
  protection: { ...SYNC_OPTIONS, value: 'Prune=false', syncer: 'Argo CD' },
  trackingKeys: { 'argocd.argoproj.io': ['tracking-id', 'installation-id', 'instance'] },
  keeps: keptByMarker,
  handlingOf: (object) => handlingByMarker(object),
  recreates: (object) =>
    object.annotation('argocd.argoproj.io/hook') !== undefined ||
    ['Replace=true', 'Force=true'].every((value) => carries(object, { ...SYNC_OPTIONS, value })),
  replaces: (object) => carries(object, { ...SYNC_OPTIONS, value: 'Replace=true' }),
  group: ARGO_GROUP,
  // It would even apply the file, since it does not heed local-config.
  needsNoInventory: true,
  foldersOf(object) {
    if (object.kind === 'Application') return foldersIn(object, ['spec']);
    return object.kind === 'ApplicationSet' ? foldersIn(object, ['spec', 'template', 'spec']) : [];
  },
};
