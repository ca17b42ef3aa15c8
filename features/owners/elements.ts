/** Finds the elements that managedFields name, in a manifest's list and in the live one. */
import { groupBy } from '../../lib/krm';
import {
  child,
  entriesOf,
  fingerprint,
  formatKey,
  isAbsent,
  type Json,
  type Node,
  quoteKey,
  Scalar,
  type Sequence,
  toNode,
} from '../../lib/yaml';
import { DEFAULT_PROTOCOL, identifyingKeys, pairPath } from '../../lib/kube/pairing';
import type { Owners } from './managed-fields';

interface Element {
  readonly owners: Owners;
  /** In the manifest's list. */
  readonly position: number;
  readonly live: Node | undefined;
  /** The fields that identify it. */
  readonly keys: readonly string[];
  /** The JSONPath step that selects it in both lists. Undefined if only its position does. */
  readonly selector: string | undefined;
}

/** In place of a key, for a list of scalars. */
const ELEMENT_ITSELF = '';

/** The steps that start with a prefix, with the JSON after it. */
function stepsWith(prefix: string, list: Owners): { value: Node; owners: Owners }[] {
  return [...list.inside].flatMap(([step, owners]) => {
    if (!step.startsWith(prefix)) return [];
    try {
      return { value: toNode(JSON.parse(step.slice(prefix.length)) as Json), owners };
    } catch (error) {
      // No server writes such a step, and like one with an unknown prefix it names nothing.
      if (error instanceof SyntaxError) return [];
      throw error;
    }
  });
}

function literal(node: Node | undefined): string {
  const value = node instanceof Scalar ? node.value : null;
  return typeof value === 'string' ? quoteKey(value) : String(value);
}

/** A key that the manifest leaves to the server is missing there, and present in the live object. */
function selectorFor(keys: readonly string[], live: Node | undefined, declared: Node | undefined): string {
  const conditions = keys.map((key) => {
    const field = key === ELEMENT_ITSELF ? '@' : `@${formatKey(key)}`;
    const [liveKey, declaredKey] = key === ELEMENT_ITSELF ? [live, declared] : [child(live, key), child(declared, key)];
    if (!liveKey) return `!${field}`;
    const isEqual = `${field}==${literal(liveKey)}`;
    return declaredKey ? isEqual : `(${isEqual} || !${field})`;
  });
  return `[?${conditions.join(' && ')}]`;
}

function valuesAt(element: Node | undefined, keys: readonly string[]): string {
  const valueAt = (key: string): Node => child(element, key) ?? toNode(key === 'protocol' ? DEFAULT_PROTOCOL : null);
  return keys.map((key) => fingerprint(valueAt(key))).join();
}

/** `k:{"port":80,"protocol":"TCP"}` has every key, also those that the manifest omits and the server filled in. */
function byKeys(list: Owners, declared: Sequence, live: Sequence): Element[] {
  const steps = stepsWith('k:', list);
  const keys = [...new Set(steps.flatMap(({ value }) => entriesOf(value).map(([key]) => key)))];
  const liveElements = groupBy(live.items, (element) => valuesAt(element, keys));
  const indexes = new Map<string, ReadonlyMap<string, typeof steps>>();
  return declared.items.flatMap((element, position) => {
    const stated = keys.filter((key) => key === 'protocol' || !isAbsent(child(element, key)));
    const index = indexes.get(stated.join()) ?? groupBy(steps, ({ value }) => valuesAt(value, stated));
    indexes.set(stated.join(), index);
    const fitting = index.get(valuesAt(element, stated)) ?? [];
    // Of several that differ in an omitted key, the manifest's is the one that a syncer has written.
    const [step, rival] = fitting.length > 1 ? fitting.filter(({ owners }) => owners.hasSyncer) : fitting;
    if (!step || rival) return [];
    const [liveElement] = liveElements.get(valuesAt(step.value, keys)) ?? [];
    return { owners: step.owners, position, live: liveElement, keys, selector: selectorFor(keys, step.value, element) };
  });
}

/** `v:"x"` is a member of a set. */
function byValue(list: Owners, declared: Sequence): Element[] {
  const positions = groupBy(declared.items.entries(), ([, element]) => fingerprint(element));
  return stepsWith('v:', list).flatMap(({ value, owners }) =>
    (positions.get(fingerprint(value)) ?? []).map(([position]) => ({
      owners,
      position,
      live: value,
      keys: [],
      selector: selectorFor([ELEMENT_ITSELF], value, value),
    })),
  );
}

/** `i:0` gives no key, so the usual ones are tried. */
function byPosition(list: Owners, declared: Sequence, liveList: Sequence): Element[] {
  return stepsWith('i:', list).flatMap(({ value, owners }) => {
    const livePosition = Number(literal(value));
    const live = liveList.items[livePosition];
    const paired = pairPath([livePosition], liveList, declared);
    const position = typeof paired === 'string' ? livePosition : Number(paired[0]);
    const element = declared.items[position];
    if (!live || !element) return [];
    const keys = identifyingKeys(liveList, [livePosition], 0);
    return {
      owners,
      position,
      live,
      keys,
      selector: paired === 'keyless' ? undefined : selectorFor(keys, live, element),
    };
  });
}

export function elementsOf(list: Owners, declared: Sequence, live: Sequence): Element[] {
  return [...byKeys(list, declared, live), ...byValue(list, declared), ...byPosition(list, declared, live)];
}
