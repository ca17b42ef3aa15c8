/** Compares a manifest's value with the live one, and shows them. */
import {
  child,
  entriesOf,
  hasMapAsKey,
  itemsOf,
  Mapping,
  type Node,
  type Path,
  Scalar,
  Sequence,
  toJson,
} from '../../lib/yaml';
import { areBothAbsent, differences } from '../../lib/kube/differences';
import { isRespeltQuantity } from '../../lib/kube/quantity';
import { isCiphertext } from '../../lib/kube/sops';

const MAX_SHOWN = 80;

/** How much of what two long texts have in common is shown before their first difference. */
const LEAD_IN = 20;

export function isSameValue(declared: Node | undefined, live: Node | undefined, at: Path): boolean {
  const found = differences(declared, live, {
    at,
    areAlike: (a, b, path) => areBothAbsent(a, b) || isRespeltQuantity(a, b, path),
  });
  return found.length === 0;
}

/** Whether the cluster gets something else: the value holds SOPS's ciphertext, or a template's `{{ placeholder }}`. */
export function isUnreadable(node: Node): boolean {
  if (node instanceof Scalar) return isCiphertext(node.text);
  return (
    hasMapAsKey(node) || itemsOf(node).some(isUnreadable) || entriesOf(node).some(([, value]) => isUnreadable(value))
  );
}

/** As JSON on one line, character by character. */
function spell(node: Node | undefined): string[] {
  if (!node) return Array.from('nothing');
  return Array.from(
    node instanceof Scalar && typeof node.value === 'bigint' ? node.text : JSON.stringify(toJson(node)),
  );
}

function excerpt(characters: readonly string[], start: number): string {
  const end = start + MAX_SHOWN;
  return (start > 0 ? '…' : '') + characters.slice(start, end).join('') + (end < characters.length ? '…' : '');
}

/** The keys or positions of two maps or two lists. */
function stepsInto(declared: Node | undefined, live: Node | undefined): Path {
  if (declared instanceof Mapping && live instanceof Mapping) return [...declared.keys, ...live.keys];
  if (!(declared instanceof Sequence && live instanceof Sequence)) return [];
  return [...(declared.size > live.size ? declared : live).items.keys()];
}

interface ShownValues {
  /** Where both stand: at the field, or inside it. */
  readonly path: Path;
  readonly declared: string;
  readonly live: string;
}

/** Two values that differ. If either is long, only the part with the first difference is shown. */
export function showDifference(declared: Node | undefined, live: Node | undefined, path: Path): ShownValues {
  const [ours, theirs] = [spell(declared), spell(live)];
  const isShort = Math.max(ours.length, theirs.length) <= MAX_SHOWN;
  if (isShort) return { path, declared: ours.join(''), live: theirs.join('') };

  const step = stepsInto(declared, live).find(
    (each) => !isSameValue(child(declared, each), child(live, each), [...path, each]),
  );
  if (step !== undefined) return showDifference(child(declared, step), child(live, step), [...path, step]);

  const firstDifference = ours.findIndex((character, at) => character !== theirs[at]);
  const start = firstDifference < MAX_SHOWN - LEAD_IN ? 0 : firstDifference - LEAD_IN;
  return { path, declared: excerpt(ours, start), live: excerpt(theirs, start) };
}
