/** What the user should know before the next apply. */
import {
  ANNOTATIONS,
  describeId,
  count,
  formatTypeName,
  groupBy,
  LOCAL_CONFIG,
  type Resource,
  some,
} from '../../lib/krm';
import { formatOf } from '../../lib/kube/inventory/inventory';
import { hasUnquotedLocalConfig, isJsonFile, type Member } from '../../lib/kube/inventory/members';
import { holdsData } from '../../lib/kube/inventory/pruning';
import { areKeptApart } from '../../lib/kube/layout/config-sync';
import { hasEncryptedIdentity } from '../../lib/kube/layout/sops';
import { idKey, type ObjectId } from '../../lib/kube/object-id';
import { encodeKey } from './configmap-keys';
import type { Run } from './messages';

const NAMES_SHOWN = 3;

export function warnAboutGuesses({ config, report }: Run, members: readonly Member[]): void {
  const placed = members.filter(({ guessed }) => guessed !== undefined);
  const unknown = [...new Set(placed.filter(({ guessed }) => guessed === 'scope').map(formatTypeName))].sort();
  if (unknown.length > 0) report('guessed-scope', { kinds: some(unknown), are: unknown.length === 1 ? 'is' : 'are' });
  if (placed.length > 0 && config.defaultNamespace === undefined) {
    const names = placed.map(({ resource }) => resource.toString()).sort();
    report('guessed-namespace', { objects: some(names, NAMES_SHOWN) });
  }
}

function warnAboutDuplicates({ report }: Run, members: readonly Member[]): void {
  for (const namesakes of groupBy(members, idKey).values()) {
    for (const [position, { resource }] of namesakes.entries()) {
      const first = namesakes.find((other, earlier) => earlier < position && !areKeptApart(other.resource, resource));
      if (first)
        report('duplicate-object', {
          resource,
          member: describeId(first),
          first: first.resource.file,
          second: resource.file,
        });
    }
  }
}

function warnAboutNonMembers({ items, report }: Run): void {
  for (const [holder, [{ location }]] of groupBy(items.filter(hasEncryptedIdentity), ({ file }) => file)) {
    report('encrypted-identity', { file: location.path, holder });
  }
  for (const resource of items.filter((item) => !hasEncryptedIdentity(item))) {
    const isNameless = resource.kind !== '' && resource.name === '';
    if (isNameless && !resource.isToolFile && !resource.isLocalConfig) report('nameless-object', { resource });
    else if (resource.isDeployable && isJsonFile(resource)) report('json-not-applied', { resource });
  }
}

export function warnAboutMembers(run: Run, members: readonly Member[]): void {
  const { layout, report } = run;
  warnAboutDuplicates(
    run,
    members.filter(({ resource }) => layout.roleOf(resource).holdsObjects),
  );
  for (const { resource, namespace } of members) {
    const { holdsObjects, description: role } = layout.roleOf(resource);
    if (!holdsObjects) report('applied-by-mistake', { resource, role });
    const isClusterScoped = namespace === '';
    if (isClusterScoped && resource.namespace !== '') {
      report('needless-namespace', { resource, field: ['metadata', 'namespace'] });
    }
    if (hasUnquotedLocalConfig(resource)) {
      report('unquoted-local-config', { resource, field: [...ANNOTATIONS, LOCAL_CONFIG] });
    }
  }
  warnAboutNonMembers(run);
}

/** etcd's limit for one object. */
const MAX_BYTES = 1.5 * 2 ** 20;
/** What an applier's status adds per member: in a ResourceGroup on top of repeating the entry, in a ConfigMap as the value. */
const STATUS_BYTES = { ResourceGroup: 87, ConfigMap: 68 };
const MAX_CONFIGMAP_VALUES = 2 ** 20;
const ENTRY_BYTES = JSON.stringify({ group: '', kind: '', name: '', namespace: '' }).length + 1;
const WARN_AT = 0.8;

function sum(members: readonly Member[], bytesOf: (member: Member) => number): number {
  return members.reduce((total, member) => total + bytesOf(member), 0);
}

function shareOfConfigMap(members: readonly Member[]): number {
  const values = members.length * STATUS_BYTES.ConfigMap;
  const keys = sum(members, (member) => encodeKey(member).length);
  return Math.max((keys + values) / MAX_BYTES, values / MAX_CONFIGMAP_VALUES);
}

function shareOfResourceGroup(members: readonly Member[]): number {
  const spec = sum(
    members,
    ({ group, kind, namespace, name }) => ENTRY_BYTES + (group + kind + namespace + name).length,
  );
  const status = spec + members.length * STATUS_BYTES.ResourceGroup;
  return (spec + status) / MAX_BYTES;
}

export function warnAboutSize({ report }: Run, inventory: Resource, members: readonly Member[]): void {
  const share = formatOf(inventory) === 'ConfigMap' ? shareOfConfigMap(members) : shareOfResourceGroup(members);
  if (share < WARN_AT) return;
  report('large-inventory', {
    resource: inventory,
    members: count(members.length, 'member'),
    percent: Math.round(share * 100),
  });
}

export function previewPruning(
  { report }: Run,
  inventory: Resource,
  listed: readonly ObjectId[],
  members: readonly Member[],
): void {
  const staying = new Set(members.map(idKey));
  const leaving = groupBy(
    listed.filter((id) => !staying.has(idKey(id))),
    holdsData,
  );
  for (const [destroysData, ids] of leaving) {
    report(destroysData ? 'prunes-data' : 'prunes', {
      resource: inventory,
      members: ids.map(describeId).join(', '),
      them: ids.length === 1 ? 'it' : 'them',
    });
  }
}
