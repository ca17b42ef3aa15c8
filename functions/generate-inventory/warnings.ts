/** What the user should know before the next apply. */
import type { Config } from '../../generated/generate-inventory';
import {
  ANNOTATIONS,
  type Context,
  describeId,
  count,
  formatTypeName,
  groupBy,
  LOCAL_CONFIG,
  type Resource,
  some,
} from '../../lib/krm';
import { formatOf } from '../../lib/kube/inventory/inventory';
import {
  hasUnquotedLocalConfig,
  idKey,
  isJsonFile,
  type Member,
  type ObjectId,
} from '../../lib/kube/inventory/members';
import { encodeKey } from './configmap-keys';

function guesses(members: readonly Member[], config: Config): string[] {
  const placed = members.filter(({ namespace, resource }) => namespace !== '' && resource.namespace === '');
  const unknown = [...new Set(placed.filter(({ scopeKnown }) => !scopeKnown).map(formatTypeName))].sort();
  const sentences: string[] = [];
  if (unknown.length > 0) {
    sentences.push(
      `guessed that ${some(unknown)} ${unknown.length === 1 ? 'is' : 'are'} namespaced; list cluster-scoped kinds in clusterScoped`,
    );
  }
  if (placed.length > 0 && config.defaultNamespace === undefined) {
    const names = placed.map(({ resource }) => resource.toString()).sort();
    sentences.push(
      `guessed the namespace "default" for ${some(names, 3)}; set defaultNamespace to the one that the applier uses`,
    );
  }
  return sentences;
}

/** `listed` says whether the members are written down, and so whether a wrong guess matters. */
export function warnAboutMembers(
  { items, config, report }: Context<Config>,
  members: readonly Member[],
  listed: boolean,
): void {
  const guessed = listed ? guesses(members, config) : [];
  if (guessed.length > 0) report.warning(`${guessed.join('. Also ')}.`);

  for (const [first, ...repeats] of groupBy(members, idKey).values()) {
    for (const { resource } of repeats) {
      report.warning(
        `${describeId(first)} is in both ${first.resource.file} and ${resource.file}, and only one can take effect; remove the other.`,
        resource,
      );
    }
  }
  for (const { resource, namespace } of members) {
    if (namespace === '' && resource.namespace !== '') {
      report.warning('kpt refuses a cluster-scoped object that has a namespace; remove it.', resource, [
        'metadata',
        'namespace',
      ]);
    }
    if (hasUnquotedLocalConfig(resource)) {
      report.warning(
        'kpt applies this object, or refuses it, unless this value is a string; put it in quotes.',
        resource,
        [...ANNOTATIONS, LOCAL_CONFIG],
      );
    }
  }
  for (const item of items) {
    if (item.kind !== '' && item.name === '' && !item.isToolFile && !item.isLocalConfig) {
      report.warning(
        'kpt refuses an object without a name, even with a generateName, so it is no member; give it one.',
        item,
      );
    } else if (item.isDeployable && isJsonFile(item)) {
      report.info('kpt does not apply JSON files, so this is no member; convert it to YAML to have it applied.', item);
    }
  }
}

/** etcd's limit for one object. */
const MAX_BYTES = 1.5 * 2 ** 20;
/** What an applier's status adds per member: in a ResourceGroup on top of repeating the entry, in a ConfigMap as the value. */
const STATUS_BYTES = { ResourceGroup: 87, ConfigMap: 68 };
const MAX_CONFIGMAP_VALUES = 2 ** 20;
const ENTRY_BYTES = JSON.stringify({ group: '', kind: '', name: '', namespace: '' }).length + 1;
const WARN_AT = 0.8;

export function warnAboutSize({ report }: Context<Config>, inventory: Resource, members: readonly Member[]): void {
  const sum = (bytes: (member: Member) => number): number =>
    members.reduce((total, member) => total + bytes(member), 0);
  const share =
    formatOf(inventory) === 'ConfigMap'
      ? Math.max(
          sum((member) => encodeKey(member).length + STATUS_BYTES.ConfigMap) / MAX_BYTES,
          sum(() => STATUS_BYTES.ConfigMap) / MAX_CONFIGMAP_VALUES,
        )
      : sum(({ group, kind, namespace, name }) => {
          return (
            2 * (ENTRY_BYTES + group.length + kind.length + namespace.length + name.length) + STATUS_BYTES.ResourceGroup
          );
        }) / MAX_BYTES;
  if (share < WARN_AT) return;
  report.warning(
    `with their status, ${count(members.length, 'member')} take about ${Math.round(share * 100)}% of the size that the API server accepts. Split the package, or apply with --status-policy none.`,
    inventory,
  );
}

/** Deleting one of these deletes data, or other objects, with it. */
const FAR_REACHING = [
  'Namespace',
  'PersistentVolume',
  'PersistentVolumeClaim',
  'CustomResourceDefinition.apiextensions.k8s.io',
];

export function previewPruning(
  { report }: Context<Config>,
  inventory: Resource,
  listed: readonly ObjectId[],
  members: readonly Member[],
): void {
  const staying = new Set(members.map(idKey));
  const leaving = groupBy(
    listed.filter((id) => !staying.has(idKey(id))),
    (id) => FAR_REACHING.includes(formatTypeName(id)),
  );
  for (const [farReaching, ids] of leaving) {
    const them = ids.length === 1 ? 'it' : 'them';
    const message = `no longer in the package: ${ids.map(describeId).join(', ')}. If applied before, the next apply prunes ${them}${farReaching ? ', with all that is stored inside,' : ''} unless on-remove: keep, deletion: detach or a Namespace still in use protects ${them}.`;
    if (farReaching) report.warning(message, inventory);
    else report.info(message, inventory);
  }
}
