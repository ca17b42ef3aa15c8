/**
 * With RespectIgnoreDifferences, Argo CD patches the live values of ignored fields into the manifest. A patch can reach
 * into a list only by a merge key. Any other list is taken whole from the cluster, and edits to it are never applied.
 */
import { describeId } from '../../lib/krm';
import { formatPath, type Node, type Path, pointerTokens, textIn } from '../../lib/yaml';
import { isBuiltin, type Kind } from '../../lib/kube/kinds';
import { textsIn } from './entries';
import type { Ignored } from './syncer';

/** The lists of the built-in kinds that have a merge key. A custom resource has none. */
const MERGED_LISTS = new Set([
  'containers',
  'env',
  'ephemeralContainers',
  'finalizers',
  'hostAliases',
  'imagePullSecrets',
  'initContainers',
  'matchConditions',
  'ownerReferences',
  'ports',
  'resourceClaims',
  'schedulingGates',
  'secrets',
  'topologySpreadConstraints',
  'volumeDevices',
  'volumeMounts',
  'volumes',
  'webhooks',
]);

function freezes(type: Pick<Kind, 'group' | 'kind'>, listName: string): boolean {
  return !MERGED_LISTS.has(listName) || !isBuiltin(type);
}

function frozenListOn(type: Pick<Kind, 'group' | 'kind'>, path: Path): Path | undefined {
  const depth = path.findIndex((step, at) => typeof step === 'number' && freezes(type, String(path[at - 1])));
  return depth < 0 ? undefined : path.slice(0, depth);
}

export function isInUnmergedList(type: Pick<Kind, 'group' | 'kind'>, path: Path): boolean {
  return frozenListOn(type, path) !== undefined;
}

/** As in "spec.http of VirtualService shop/web". */
export function frozenLists(ignored: readonly Ignored[]): string[] {
  const lists = ignored.flatMap(({ id, paths }) =>
    paths.flatMap((path) => {
      const list = frozenListOn(id, path);
      return list ? `${formatPath(list)} of ${describeId(id)}` : [];
    }),
  );
  return [...new Set(lists)];
}

/** A name before `[]` or `[0]`, bare or quoted. */
const LIST_IN_JQ = /([\w-]+)(?:"\]?)?\??\.?\[\d*\]/g;

function listsNamedBy(entry: Node): string[] {
  const inPointers = textsIn(entry, 'jsonPointers')
    .map(pointerTokens)
    .flatMap((tokens) => tokens.filter((_, depth) => /^\d+$/.test(tokens[depth + 1] ?? '')));
  const inJq = textsIn(entry, 'jqPathExpressions').flatMap((text) =>
    [...text.matchAll(LIST_IN_JQ)].map(([, name = '']) => name),
  );
  return [...inPointers, ...inJq];
}

/** The option holds for every entry of the Application, so the user's own count too. There is only their text to go by. */
export function frozenListsOfEntries(entries: readonly Node[]): string[] {
  const lists = entries.flatMap((entry) => {
    const type = { group: textIn(entry, 'group') ?? '', kind: textIn(entry, 'kind') ?? '' };
    const list = listsNamedBy(entry).find((name) => freezes(type, name));
    return list === undefined ? [] : `${list} of ${type.kind}`;
  });
  return [...new Set(lists)];
}
