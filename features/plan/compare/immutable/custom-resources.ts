/** Finds the changes that a CRD forbids with the rule `self == oldSelf`. Other rules are not evaluated. */
import { byText, type Resource } from '../../../../lib/krm';
import {
  child,
  entriesOf,
  fingerprint,
  formatPath,
  isAbsent,
  isTrue,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  Scalar,
  Sequence,
  textIn,
  toNode,
} from '../../../../lib/yaml';
import { definesVersionOf, inside, listKeysOf, schemasAt } from '../../../../lib/kube/schemas';
import { isCiphertext } from '../../../../lib/kube/sops';
import type { Refusal, Versions } from './field';

const UNCHANGED = /^\(?(self==oldSelf|oldSelf==self)\)?$/;

/** The server compares these by what they mean, so that `1h` is `60m`. */
const TIME_FORMATS = ['duration', 'date-time'];

function isFixed(schema: Node): boolean {
  const rules = itemsOf(child(schema, 'x-kubernetes-validations'));
  return rules.some((each) => UNCHANGED.test(textIn(each, 'rule')?.replace(/\s/g, '') ?? ''));
}

function isOrdered(list: Node | undefined): boolean {
  return (textIn(list, 'x-kubernetes-list-type') ?? 'atomic') === 'atomic';
}

/** The value once the server has dropped unknown fields and nulls, and has filled in defaults. */
function stored(value: Node | undefined, schema: Node | undefined): Node | undefined {
  if (!schema) return value;
  const isKeptNull = value !== undefined && isTrue(child(schema, 'nullable'));
  const given = isAbsent(value) && !isKeptNull ? child(schema, 'default') : value;
  if (given instanceof Sequence)
    return Sequence.of(given.items.flatMap((item) => stored(item, inside(schema, 0)) ?? []));
  if (!(given instanceof Mapping)) return given;

  const keepsUnknown = isTrue(child(schema, 'x-kubernetes-preserve-unknown-fields'));
  const described = entriesOf(child(schema, 'properties')).map(([key]) => key);
  const entries = [...new Set([...given.keys, ...described])].flatMap((key): [string, Node][] => {
    const field = inside(schema, key);
    const kept = field || keepsUnknown ? stored(given.get(key), field) : undefined;
    return kept ? [[key, kept]] : [];
  });
  return Mapping.of(entries);
}

/** In a form that two values share if the rule takes them as equal. With `blursTimes`, all times are alike. */
function comparable(value: Node, schema: Node | undefined, blursTimes: boolean): Node {
  if (value instanceof Scalar) {
    // SOPS may encrypt one value anew, so that nothing can be told.
    const isBlurred = isCiphertext(value.text) || (blursTimes && TIME_FORMATS.includes(textIn(schema, 'format') ?? ''));
    return isBlurred ? toNode('') : value;
  }
  if (value instanceof Mapping) {
    return Mapping.of(value.entries().map(([key, each]) => [key, comparable(each, inside(schema, key), blursTimes)]));
  }
  const items = value.items.map((item) => comparable(item, inside(schema, 0), blursTimes));
  return Sequence.of(isOrdered(schema) ? items : items.sort((a, b) => byText(fingerprint(a), fingerprint(b))));
}

function violation(old: Node, now: Node, schema: Node, path: Path): Refusal | undefined {
  const differs = (blursTimes: boolean): boolean =>
    fingerprint(comparable(old, schema, blursTimes)) !== fingerprint(comparable(now, schema, blursTimes));
  if (!isFixed(schema) || !differs(false)) return undefined;
  return { path, doubt: differs(true) ? undefined : 'it must mean the same time as before' };
}

/** Each part of the new value, with what it was. The server pairs the elements of a list only by their keys. */
function pairedParts(old: Node, now: Node, schema: Node): [step: string | number, old: Node | undefined][] {
  if (now instanceof Mapping) return now.keys.map((key) => [key, child(old, key)]);
  if (textIn(schema, 'x-kubernetes-list-type') !== 'map') return [];
  const nameOf = (element: Node): string => fingerprint(Mapping.of(listKeysOf(schema, element)));
  const byName = new Map(itemsOf(old).map((element) => [nameOf(element), element]));
  return itemsOf(now).map((element, position) => [position, byName.get(nameOf(element))]);
}

/** A rule runs only where both versions have a value, so an optional field may come and go. */
function violations(old: Node | undefined, now: Node | undefined, schema: Node | undefined, path: Path): Refusal[] {
  if (!old || !now || !schema || isAbsent(old) || isAbsent(now)) return [];
  const own = violation(old, now, schema, path);
  if (own && own.doubt === undefined) return [own];
  const inParts = pairedParts(old, now, schema).flatMap(([step, was]) =>
    violations(was, child(now, step), inside(schema, step), [...path, step]),
  );
  return own ? [own, ...inParts] : inParts;
}

/** Where a server-side apply takes the last element from a list with keys, it removes the list, so that no rule runs. */
function mayVanish({ after, method }: Versions, crd: Resource, path: Path): boolean {
  const [list, [schema]] = [after.nodeAt(...path), schemasAt([crd], after, path)];
  return method !== 'client-side' && list instanceof Sequence && list.size === 0 && !isOrdered(schema);
}

const NOT_CONTENT = ['apiVersion', 'kind', 'metadata', 'status'];

/** A rule on the whole object fixes each of its parts, which then cannot come or go either. */
function violationsOfRoot(old: Node | undefined, now: Node | undefined, schema: Node | undefined): Refusal[] {
  if (!schema || !(old instanceof Mapping && now instanceof Mapping)) return [];
  const keys = [...new Set([...old.keys, ...now.keys])].filter((key) => !NOT_CONTENT.includes(key));
  return keys.flatMap((key) => {
    const partOf = (object: Mapping): Node => object.filter((each) => each === key);
    return violation(partOf(old), partOf(now), schema, [key]) ?? [];
  });
}

function refusedBy(crd: Resource, versions: Versions): Refusal[] {
  const { before, after } = versions;
  const [schema] = schemasAt([crd], after, []);
  const [oldSchema] = schemasAt([crd], before, []);
  // The old object got the defaults of its own version, and is then read as one of the new version.
  const old = stored(stored(before.node, oldSchema), schema);
  const now = stored(after.node, schema);
  // Where there is a status, a controller writes it.
  const keys = after.node.keys.filter((key) => key !== 'status');
  const inFields = keys.flatMap((key) => violations(child(old, key), child(now, key), inside(schema, key), [key]));
  const found = inFields.length > 0 ? inFields : violationsOfRoot(old, now, schema);

  const isConverted =
    before.apiVersion !== after.apiVersion && crd.text('spec', 'conversion', 'strategy') === 'Webhook';
  return found.map(({ path, doubt }) => {
    if (isConverted) return { path, crd, doubt: "it must equal what the CRD's webhook makes of the old version" };
    return { path, crd, doubt: mayVanish(versions, crd, path) ? 'the apply must remove the emptied list' : doubt };
  });
}

/** Any of the CRDs may be the one on the cluster, so a refusal is certain only if they all agree. */
export function refusalsByRules(versions: Versions, crds: readonly Resource[]): Refusal[] {
  const answers = crds.filter((crd) => definesVersionOf(crd, versions.after)).map((crd) => refusedBy(crd, versions));
  const byField = new Map(answers.flat().map((refusal) => [formatPath(refusal.path), refusal]));
  return [...byField].map(([field, refusal]) => {
    const isAgreed = answers.every((answer) => answer.some(({ path }) => formatPath(path) === field));
    return isAgreed ? refusal : { ...refusal, doubt: 'one version of its CRD forbids it, and another does not' };
  });
}
