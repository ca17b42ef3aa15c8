/** Under server-side apply, a field that the applier gives up stays only if another manager owns it too. */
import { APPLIERS } from '../../lib/appliers';
import { once, type Resource } from '../../lib/krm';
import { kubectl } from '../../lib/kube/kubectl';
import { storedKey } from '../../lib/kube/pairing';
import { child, entriesOf, equal, getIn, type Json, type Node, type Path, textIn, toNode } from '../../lib/yaml';

/** The second owner. Flux would take over what a manager owns whose name starts with `kubectl`. */
const OWN_MANAGER = 'truce-hand-over';
const APPLIERS_MANAGERS = ['kubectl', ...APPLIERS.flatMap(({ managers }) => managers)];
/** The next server-side apply may take these over, and then drop their fields. */
const CLIENT_SIDE_MANAGER = 'kubectl-client-side-apply';
const TAKEN_OVER_BY_SYNCERS = /^(kubectl|before-first-apply)/;
/** Stands for a map or list itself, beside what is in it. */
const ITSELF = '.';

/** The way to an owned value, in the server's steps: `f:name`, `k:{"port":80}` or `v:"x"`. */
type Steps = readonly string[];

/** One entry of `metadata.managedFields`. */
interface Manager {
  readonly name: string;
  readonly isApply: boolean;
  readonly isOnSubresource: boolean;
  readonly fields: Node | undefined;
}

function allIn(fields: Node | undefined): Steps[] {
  const steps = entriesOf(fields);
  if (fields && steps.length === 0) return [[]];
  return steps.flatMap(([step, below]) => allIn(below).map((rest) => [step, ...rest]));
}

function namesElement(step: string, element: Node | undefined): boolean {
  if (!/^[kv]:/.test(step)) return false;
  const value = toNode(JSON.parse(step.slice('k:'.length)) as Json);
  if (step.startsWith('v:')) return equal(value, element);
  return entriesOf(value).every(([key, its]) => equal(its, storedKey(element, key)));
}

/** What is owned at or inside the path. The way is shorter than the path if something around it is one value. */
function ownedAt(fields: Node | undefined, value: Node | undefined, [step, ...rest]: Path): Steps[] {
  if (step === undefined || entriesOf(fields).length === 0) return allIn(fields);
  const inner = child(value, step);
  const leadsThere = (name: string): boolean =>
    typeof step === 'string' ? name === `f:${step}` : namesElement(name, inner);
  return entriesOf(fields)
    .filter(([name]) => leadsThere(name))
    .flatMap(([name, below]) => ownedAt(below, inner, rest).map((steps) => [name, ...steps]));
}

function asFields(ways: readonly Steps[]): Json {
  const firstSteps = new Set(ways.flatMap(([first]) => first ?? []));
  const below = (step: string): Steps[] => ways.filter(([first]) => first === step).map((way) => way.slice(1));
  return Object.fromEntries([...firstSteps].map((step) => [step, asFields(below(step))]));
}

/** Who owns the fields of a live object. Paths are into that object. */
export class FieldManagers {
  constructor(private readonly live: Resource) {}

  private readonly managers = once(() =>
    this.live.list('metadata', 'managedFields').map((entry): Manager => ({
      name: textIn(entry, 'manager') ?? '',
      isApply: textIn(entry, 'operation') === 'Apply',
      isOnSubresource: Boolean(textIn(entry, 'subresource')),
      fields: getIn(entry, ['fieldsV1']),
    })),
  );

  private ownedBy({ fields }: Manager, field: Path): Steps[] {
    return ownedAt(fields, this.live.node, field).filter((steps) => steps.length > 0);
  }

  hasOneOf(names: readonly string[]): boolean {
    return this.managers().some(({ name }) => names.includes(name));
  }

  isAppliedByOneOf(names: readonly string[]): boolean {
    return this.managers().some(({ name, isApply }) => isApply && names.includes(name));
  }

  /** Whether a list or map around the field is applied as one value, so that nobody can own the field alone. */
  isInsideOneValue(field: Path): boolean {
    const owned = this.managers().flatMap((manager) => this.ownedBy(manager, field));
    return owned.length > 0 && owned.every((steps) => steps.length < field.length);
  }

  /** Any manager that applies may be the one that sends the manifest, unless it owns nothing else. */
  private mayGiveUp(manager: Manager, field: Path, underSyncer: boolean): boolean {
    const { name, isApply, isOnSubresource, fields } = manager;
    if (name === OWN_MANAGER || isOnSubresource) return false;
    if (!isApply) return underSyncer && TAKEN_OVER_BY_SYNCERS.test(name);
    return APPLIERS_MANAGERS.includes(name) || allIn(fields).length > this.ownedBy(manager, field).length;
  }

  /** Whether a server-side apply without the field would remove any of it. */
  wouldDrop(field: Path, { underSyncer }: { readonly underSyncer: boolean }): boolean {
    const valuesOf = (managers: readonly Manager[]): string[] =>
      managers.flatMap((each) =>
        this.ownedBy(each, field).flatMap((steps) => (steps.at(-1) === ITSELF ? [] : steps.join('\0'))),
      );
    const givers = this.managers().filter((each) => this.mayGiveUp(each, field, underSyncer));
    const keepers = this.managers().filter((each) => !givers.includes(each) && each.name !== CLIENT_SIDE_MANAGER);
    const kept = new Set(valuesOf(keepers));
    return valuesOf(givers).some((value) => !kept.has(value));
  }

  /** Whether `secondOwnerCommand` has run since the field last changed. */
  hasSecondOwner(field: Path): boolean {
    return this.managers().some((each) => each.name === OWN_MANAGER && this.ownedBy(each, field).length > 0);
  }

  /**
   * Adds an entry to managedFields, in place of any earlier one of ours, and so writes no value. Applying only the field
   * under another name would not do: kubectl then takes over all that was once applied client-side, and deletes it.
   */
  secondOwnerCommand(fields: readonly Path[]): string {
    const waysTo = (field: Path): Steps[] => {
      const owned = this.managers().flatMap((each) => this.ownedBy(each, field));
      return owned.length > 0 ? owned : [field.map((step) => `${typeof step === 'string' ? 'f' : 'i'}:${step}`)];
    };
    const earlier = this.managers().flatMap((each) => (each.name === OWN_MANAGER ? allIn(each.fields) : []));
    const value = {
      manager: OWN_MANAGER,
      operation: 'Apply',
      apiVersion: this.live.apiVersion,
      fieldsType: 'FieldsV1',
      fieldsV1: asFields([...earlier, ...fields.flatMap(waysTo)]),
    };
    const patch = [{ op: 'add', path: '/metadata/managedFields/-', value }];
    return kubectl('patch', this.live, '--type=json', '--patch', JSON.stringify(patch));
  }
}
