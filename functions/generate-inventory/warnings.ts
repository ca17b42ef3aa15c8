/** What the user should know before the next apply. */
import { ANNOTATIONS, describeId, formatTypeName, groupBy, LOCAL_CONFIG, type Resource, some } from '../../lib/krm';
import { hasUnquotedLocalConfig, type Member } from '../../lib/kube/inventory/members';
import { kindHoldsData } from '../../lib/kube/data/loss';
import { areKeptApart } from '../../lib/kube/sync-selectors';
import { hasEncryptedIdentity } from '../../lib/kube/sops';
import { clusterKey, idKey, type ObjectId } from '../../lib/kube/object-id';
import type { Run } from './messages';

const NAMES_SHOWN = 3;

export function warnAboutGuesses({ settings, report }: Run, members: readonly Member[]): void {
  const placed = members.filter(({ guessed }) => guessed !== undefined);
  const unknown = [...new Set(placed.filter(({ guessed }) => guessed === 'scope').map(formatTypeName))].sort();
  if (unknown.length > 0) report('guessed-scope', { kinds: some(unknown) });
  if (placed.length > 0 && settings.defaultNamespace === undefined) {
    const names = [...new Set(placed.map(({ resource }) => resource.toString()))].sort();
    report('guessed-namespace', { objects: some(names, NAMES_SHOWN) });
  }
}

function warnAboutDuplicates({ report }: Run, members: readonly Member[]): void {
  for (const namesakes of groupBy(members, idKey).values()) {
    for (const [position, { resource }] of namesakes.entries()) {
      const first = namesakes.find((other, earlier) => earlier < position && !areKeptApart(other.resource, resource));
      if (first) report('duplicate-object', { resource, first: first.resource.file });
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
    else if (resource.isDeployable && resource.isInJsonFile) report('json-not-applied', { resource });
  }
}

export function warnAboutMembers(run: Run, members: readonly Member[]): void {
  const { layout, report } = run;
  warnAboutDuplicates(
    run,
    members.filter(({ resource }) => layout.holdsObjects(resource)),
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

export function previewPruning(
  { report }: Run,
  inventory: Resource,
  listed: readonly ObjectId[],
  members: readonly Member[],
): void {
  const staying = new Set(members.map(clusterKey));
  const leaving = groupBy(
    listed.filter((id) => !staying.has(clusterKey(id))),
    kindHoldsData,
  );
  for (const [destroysData, ids] of leaving) {
    const names = ids.map(describeId).join(', ');
    report(destroysData ? 'prunes-data' : 'prunes', { resource: inventory, members: names });
  }
}
