/**
 * With RespectIgnoreDifferences, Argo CD patches the live values of ignored fields into the manifest. A patch can reach
 * into a list only by a merge key. Any other list is taken whole from the cluster, and edits to it are never applied.
 * From 3.4.7 on, it then puts back each of the manifest's lists in which it has found nothing to ignore.
 */
import { describeId } from '../../lib/krm';
import { formatPath, type Node, type Path, pointerTokens, startsWith, textIn } from '../../lib/yaml';
import { isBuiltin, type Kind } from '../../lib/kube/kinds';
import { textsIn } from './entries';
import { entersList } from './lists';
import type { Ignored } from './syncer';

/** The lists of the built-in kinds that have a merge key. A custom resource has none. */
const MERGED_LISTS = new Set([
  'conditions',
  'containers',
  'drivers',
  'env',
  'ephemeralContainers',
  'finalizers',
  'hostAliases',
  'imagePullSecrets',
  'initContainers',
  'matchConditions',
  'ownerReferences',
  'podCIDRs',
  'ports',
  'resourceClaims',
  'schedulingGates',
  'secrets',
  'topologySpreadConstraints',
  'variables',
  'volumeDevices',
  'volumeMounts',
  'volumes',
  'webhooks',
]);

/** Lists that have the name of a merged one, and no merge key. */
const UNMERGED_NAMESAKES = new Set(['EndpointSlice.ports', 'ServiceAccount.imagePullSecrets']);

function freezes(type: Pick<Kind, 'group' | 'kind'>, listName: string): boolean {
  return !MERGED_LISTS.has(listName) || UNMERGED_NAMESAKES.has(`${type.kind}.${listName}`) || !isBuiltin(type);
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

/**
 * The ignored fields that every sync erases from 3.4.7 on: their outermost list is applied as the manifest has it, and
 * something around them is written as a whole.
 */
export function fieldsInResetLists({ id, built, paths }: Ignored, { isReplaced }: { isReplaced: boolean }): Path[] {
  const declared = paths.filter((path) => built.nodeAt(...path));
  const isPutBack = (path: Path): boolean => {
    const depth = path.findIndex((step) => typeof step === 'number');
    return !declared.some((each) => startsWith(each, path.slice(0, depth)));
  };
  return paths.filter((path) => entersList(path) && (isReplaced || isInUnmergedList(id, path)) && isPutBack(path));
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
