/** Reads `metadata.managedFields`, in which the API server notes who wrote which field. */
import { APPLIERS } from '../../lib/appliers';
import type { Resource } from '../../lib/krm';
import { entriesOf, getIn, Mapping, type Node, textIn } from '../../lib/yaml';

const SYNCERS = APPLIERS.flatMap(({ managers }) => managers);
/** kpt writes as `kubectl`, and each of kubectl's commands as `kubectl-…`. */
const KUBECTL = /^kubectl(-|$)/;
/** The commands that change a field without a manifest. `kubectl scale` is told by its subresource instead. */
const KUBECTL_BY_HAND = /^kubectl-(annotate|edit|label|patch|rollout|set|taint)$/;

/** Gets all the fields of an object that had no managedFields, whoever wrote them. */
const UNKNOWN_WRITER = 'before-first-apply';

/** Stands for a map or list itself, in an entry that also has some of what is in it. */
const ITSELF = '.';

/** All the entries' trees, laid over each other. */
export class Owners {
  /** By the server's own steps: `f:name`, `k:{"port":80}`, `v:"x"` or `i:0`. */
  readonly inside = new Map<string, Owners>();
  /** The other managers whose entries end here, as in "kube-controller-manager (scale)". */
  readonly others = new Set<string>();
  /** The kubectl commands whose entries end here, as in "kubectl-edit". */
  readonly byHand = new Set<string>();
  /** Whether a syncer's entry has this field, or something in it. */
  hasSyncer = false;
}

/** Neither a syncer nor its rival: a writer of `status`, or one that the server does not know. */
const NEUTRAL = Symbol('neutral');
const SYNCER = Symbol('syncer');

/** Any other manager goes by its name. */
type Writer = typeof NEUTRAL | typeof SYNCER | { readonly name: string; readonly among: 'others' | 'byHand' };

function writerOf(entry: Node, syncers: readonly string[]): Writer {
  const manager = textIn(entry, 'manager') ?? 'a manager without a name';
  const subresource = textIn(entry, 'subresource');
  if (subresource === 'status' || manager === UNKNOWN_WRITER) return NEUTRAL;
  if (SYNCERS.includes(manager) || syncers.includes(manager)) return SYNCER;
  const name = subresource ? `${manager} (${subresource})` : manager;
  if (!KUBECTL.test(manager)) return { name, among: 'others' };
  return subresource || KUBECTL_BY_HAND.test(manager) ? { name, among: 'byHand' } : SYNCER;
}

function add(owners: Owners, fields: Node, writer: Writer): void {
  const steps = entriesOf(fields);
  owners.hasSyncer ||= writer === SYNCER;
  if (steps.length === 0 && typeof writer === 'object') owners[writer.among].add(writer.name);
  for (const [step, below] of steps) {
    if (step === ITSELF) continue;
    const child = owners.inside.get(step) ?? new Owners();
    owners.inside.set(step, child);
    add(child, below, writer);
  }
}

/** `syncers` are further managers that write what the manifests say. */
export function ownersOf(live: Resource, syncers: readonly string[]): Owners {
  const root = new Owners();
  for (const entry of live.list('metadata', 'managedFields')) {
    const fields = getIn(entry, ['fieldsV1']);
    if (fields instanceof Mapping && fields.size > 0) add(root, fields, writerOf(entry, syncers));
  }
  return root;
}
