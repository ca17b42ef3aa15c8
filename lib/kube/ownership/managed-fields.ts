/** Reads `metadata.managedFields`, the API server's record of who wrote which field. */
import type { Resource } from '../../krm';
import { entriesOf, getIn, Mapping, type Node, textIn } from '../../yaml';

/** The managers under which syncers write. kpt writes as `kubectl`, and each of kubectl's commands as `kubectl-…`. */
const SYNCERS = ['argocd-controller', 'configsync.gke.io', 'helm', 'helm-controller', 'kapp', 'kustomize-controller'];
const KUBECTL = /^kubectl(-|$)/;

/** Gets all the fields of an object that had no record, whoever wrote them. */
const UNKNOWN_WRITER = 'before-first-apply';

/** Stands for a map or list itself, in an entry that also has some of what is in it. */
const ITSELF = '.';

/** All the entries' trees, laid over each other. */
export class Owners {
  /** By the record's own steps: `f:name`, `k:{"port":80}`, `v:"x"` or `i:0`. */
  readonly inside = new Map<string, Owners>();
  /** The other managers whose entries end here, as in "kube-controller-manager (scale)". */
  readonly others = new Set<string>();
  /** Whether a syncer's entry has this field, or something in it. */
  hasSyncer = false;
}

function add(owners: Owners, fields: Node, writer: { isSyncer: boolean; other?: string }): void {
  const steps = entriesOf(fields);
  owners.hasSyncer ||= writer.isSyncer;
  if (steps.length === 0 && writer.other !== undefined) owners.others.add(writer.other);
  for (const [step, below] of steps) {
    if (step === ITSELF) continue;
    const child = owners.inside.get(step) ?? new Owners();
    owners.inside.set(step, child);
    add(child, below, writer);
  }
}

export function hasManagedFields(live: Resource): boolean {
  return live.list('metadata', 'managedFields').length > 0;
}

/** `syncers` are further managers that write what the manifests say. */
export function ownersOf(live: Resource, syncers: readonly string[]): Owners {
  const root = new Owners();
  for (const entry of live.list('metadata', 'managedFields')) {
    const fields = getIn(entry, ['fieldsV1']);
    if (!(fields instanceof Mapping) || fields.size === 0) continue;
    const manager = textIn(entry, 'manager') ?? 'a manager without a name';
    const subresource = textIn(entry, 'subresource');
    const name = subresource ? `${manager} (${subresource})` : manager;
    if (subresource === 'status' || manager === UNKNOWN_WRITER) add(root, fields, { isSyncer: false });
    else if (KUBECTL.test(manager) || SYNCERS.includes(manager) || syncers.includes(manager))
      add(root, fields, { isSyncer: true });
    else add(root, fields, { isSyncer: false, other: name });
  }
  return root;
}
