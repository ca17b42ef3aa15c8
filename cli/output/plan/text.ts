/** A plan's actions, for a terminal or a log. */
import { type Action, reasonFor, subjectOf } from '../../../features/plan/compare/actions';
import type { Section } from '../../../features/plan/compare/plan';
import { describeId, groupBy, printable, some } from '../../../lib/krm';
import { PLACES_SHOWN } from '../reporter';
import type { Colors } from '../terminal';
import { linesOf, titleOf } from './lines';

/** Fewer objects with the same update are listed one by one. */
const FOLDED_FROM = 6;

const COLORS: Readonly<Record<Action['verb'], keyof Colors>> = {
  create: 'green',
  update: 'yellow',
  recreate: 'red',
  prune: 'red',
  keep: 'cyan',
  move: 'cyan',
};

interface Entry {
  readonly action: Action;
  readonly heading: string;
  readonly paths: readonly string[];
}

/** Such as a label that all objects get. Any other action, and an update with a remark, always stands alone. */
function withSameUpdatesFolded(entries: readonly Entry[]): Entry[] {
  const isPlainUpdate = (action: Action): boolean => action.verb === 'update' && reasonFor(action) === undefined;
  const byChange = groupBy(entries, (entry) => (isPlainUpdate(entry.action) ? entry.paths.join('\n') : entry));
  const groupOf = new Map([...byChange.values()].flatMap((alike) => alike.map((entry) => [entry, alike] as const)));
  return entries.flatMap((entry) => {
    const alike = groupOf.get(entry) ?? [];
    if (alike.length < FOLDED_FROM) return entry;
    if (entry !== alike[0]) return [];
    const names = alike.map(({ action }) => describeId(subjectOf(action)));
    return { ...entry, heading: printable(`~ update ${alike.length} objects: ${some(names, PLACES_SHOWN)}`) };
  });
}

export function sectionAsText(
  section: Section,
  colors: Colors,
  { showsAllValues, verbose }: { showsAllValues: boolean; verbose: boolean },
): string {
  const entries = section.actions.map((action): Entry => {
    const [heading = '', ...paths] = linesOf(action, showsAllValues);
    return { action, heading, paths };
  });
  const shown = verbose ? entries : withSameUpdatesFolded(entries);
  const lines = shown.flatMap(({ action, heading, paths }) => [colors[COLORS[action.verb]](heading), ...paths]);
  return `${colors.bold(printable(titleOf(section)))}\n${lines.map((line) => `  ${line}\n`).join('')}\n`;
}
