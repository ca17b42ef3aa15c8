/** Finds the elements that managedFields name, in a manifest's list and in the live one. */
import { groupBy } from '../../lib/krm';
import { entriesOf, fingerprint, type Json, type Node, type Sequence, textOf, toNode } from '../../lib/yaml';
import { ELEMENT_ITSELF, identifyingKeys, pairPath, selectorFor, statedKey } from '../../lib/kube/pairing';
import type { Owners } from './managed-fields';

interface ManagedElement {
  readonly owners: Owners;
  /** In the manifest's list. */
  readonly position: number;
  readonly live: Node | undefined;
  /** The fields that identify it. */
  readonly keys: readonly string[];
  /** The JSONPath step that selects it in both lists. Undefined if only its position does. */
  readonly selector: string | undefined;
}

/** A step of managedFields into a list. */
interface ListStep {
  /** The JSON after its prefix. */
  readonly value: Node;
  readonly owners: Owners;
}

function stepsWith(prefix: string, list: Owners): ListStep[] {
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

/** Gives the value that the server has for a key of the manifest's element, if that can be told. */
export type KeyReader = (element: Node | undefined, key: string) => Node | undefined;

function valuesAt(element: Node | undefined, keys: readonly string[], read: KeyReader = statedKey): string {
  return keys.map((key) => fingerprint(read(element, key) ?? toNode(null))).join();
}

/** A step has every key, also those that the manifest omits and the server filled in. */
function byKeys(
  steps: readonly ListStep[],
  keys: readonly string[],
  declared: Sequence,
  live: Sequence,
  read: KeyReader,
): ManagedElement[] {
  if (steps.length === 0) return [];
  const liveElements = groupBy(live.items, (element) => valuesAt(element, keys));
  const speltOut = new Set(declared.items.map((element) => valuesAt(element, keys, read)));
  // An element that omits a key is not the one that another element spells out.
  const unclaimed = steps.filter(({ value }) => !speltOut.has(valuesAt(value, keys)));
  const indexes = new Map<string, ReadonlyMap<string, ListStep[]>>();
  return declared.items.flatMap((element, position) => {
    const known = keys.filter((key) => read(element, key));
    const candidates = known.length === keys.length ? steps : unclaimed;
    const index = indexes.get(known.join()) ?? groupBy(candidates, ({ value }) => valuesAt(value, known));
    indexes.set(known.join(), index);
    const fitting = index.get(valuesAt(element, known, read)) ?? [];
    // Of several that differ in an omitted key, the manifest's is the one that a syncer has written.
    const [step, rival] = fitting.length > 1 ? fitting.filter(({ owners }) => owners.hasSyncer) : fitting;
    if (!step || rival) return [];
    const [liveElement] = liveElements.get(valuesAt(step.value, keys)) ?? [];
    return { owners: step.owners, position, live: liveElement, keys, selector: selectorFor(keys, step.value, element) };
  });
}

/** `i:0` gives no key, so the usual ones are tried. */
function byPosition(list: Owners, declared: Sequence, liveList: Sequence): ManagedElement[] {
  return stepsWith('i:', list).flatMap(({ value, owners }) => {
    const livePosition = Number(textOf(value));
    const live = liveList.items[livePosition];
    const paired = pairPath([livePosition], liveList, declared);
    const position = typeof paired === 'string' ? livePosition : Number(paired[0]);
    const element = declared.items[position];
    if (!live || !element) return [];
    const keys = identifyingKeys(liveList, [livePosition], 0);
    const selector = paired === 'keyless' ? undefined : selectorFor(keys, live, element);
    return { owners, position, live, keys, selector };
  });
}

/** `k:{"port":80,"protocol":"TCP"}` names an element by its keys, and `v:"x"` a member of a set. */
export function elementsOf(list: Owners, declared: Sequence, live: Sequence, read: KeyReader): ManagedElement[] {
  const keyed = stepsWith('k:', list);
  const keys = new Set(keyed.flatMap(({ value }) => entriesOf(value).map(([key]) => key)));
  return [
    ...byKeys(keyed, [...keys], declared, live, read),
    ...byKeys(stepsWith('v:', list), [ELEMENT_ITSELF], declared, live, read),
    ...byPosition(list, declared, live),
  ];
}
