/** Finds what each version would apply, and which object of the one is which of the other. */
import { groupBy, type Resource } from '../../../lib/krm';
import { findMembers, type ScopeSettings } from '../../../lib/kube/inventory/members';
import { clusterKey } from '../../../lib/kube/object-id';
import { selectionOf } from '../../../lib/kube/sync-selectors';
import type { Definitions } from './definitions';
import { inventoryOf } from './packages';
import type { Applied, Pair, Version } from './version';

/** One object through the change. It lacks a side if it enters or leaves the deployment. */
export type Counterparts =
  | { readonly before: Applied; readonly after: Applied | undefined }
  | { readonly before: undefined; readonly after: Applied };

/** All the definitions of one object. Only Config Sync's selectors can make several of them right. */
export interface Namesakes {
  readonly before: readonly Applied[];
  readonly after: readonly Applied[];
}

/** With an inventory a package is applied as it is, patches and all. Without one it may be built first. */
function appliedBy(
  version: Version | undefined,
  settings: ScopeSettings,
  hasInventory: boolean,
  crdsOf: (object: Resource) => Pick<Applied, 'crds' | 'fileOfCrd'>,
): Applied[] {
  if (!version) return [];
  const { items, layout, form } = version;
  // A syncer's default namespace is where it puts the objects, so each side has its own.
  const ofForm =
    form === 'build' ? { ...version.settings.scope, appliesAll: true } : { appliesJson: form !== 'package' };
  const members = findMembers(items, { ...settings, ...ofForm }, layout);
  const byRole = groupBy(members, ({ resource }) => (layout.holdsObjects(resource) ? 'object' : 'patch'));
  const patches = hasInventory ? (byRole.get('patch') ?? []) : [];
  // The last of several namesakes wins, so a patch never stands for the object that it is about.
  return [...patches, ...(byRole.get('object') ?? [])].map((member) => ({
    ...member,
    version,
    ...crdsOf(member.resource),
  }));
}

/** Namesakes are several objects only where Config Sync's selectors send them to different places. */
export function selectionKey({ resource }: Applied): string {
  return JSON.stringify(selectionOf(resource));
}

/** Of those with the same selectors, the last wins. */
function bySelection(namesakes: readonly Applied[]): Map<string, Applied> {
  return new Map(namesakes.map((each) => [selectionKey(each), each]));
}

export function pairNamesakes({ before, after }: Namesakes): Counterparts[] {
  // An object without namesakes stays the same object when its selectors change.
  if (before[0] && before.length === 1 && after.length <= 1) return [{ before: before[0], after: after[0] }];
  const old = bySelection(before);
  const now = bySelection(after);
  const added = [...now].filter(([selection]) => !old.has(selection));
  return [
    ...[...old].map(([selection, each]) => ({ before: each, after: now.get(selection) })),
    ...added.map(([, each]) => ({ before: undefined, after: each })),
  ];
}

export function namesakesIn(pair: Pair, clusterScoped: readonly string[], definitions: Definitions): Namesakes[] {
  const { before, after } = pair;
  const crdsOf = (object: Resource): Pick<Applied, 'crds' | 'fileOfCrd'> => ({
    crds: () => definitions.of(object, pair),
    fileOfCrd: (crd) => definitions.fileOf(crd, pair),
  });
  // The settings only describe the cluster, so a change to them moves no object.
  const { scope = {} } = (after ?? before)?.settings ?? {};
  const settings = { ...scope, clusterScoped: [...clusterScoped, ...(scope.clusterScoped ?? [])] };
  const hasInventory = [before, after].some((version) => version && inventoryOf(version));
  const old = groupBy(appliedBy(before, settings, hasInventory, crdsOf), clusterKey);
  const now = groupBy(appliedBy(after, settings, hasInventory, crdsOf), clusterKey);
  const keys = new Set([...old.keys(), ...now.keys()]);
  return [...keys].map((key) => ({ before: old.get(key) ?? [], after: now.get(key) ?? [] }));
}
