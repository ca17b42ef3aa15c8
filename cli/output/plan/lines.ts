/** A plan in words, for the formats that people read. */
import { describeId, isError, printable } from '../../../lib/krm';
import { type Action, isChange, reasonFor, subjectOf, VERBS } from '../../../features/plan/compare/actions';
import type { PlanOutcome, Section } from '../../../features/plan/compare/plan';
import { type Change, changesOf } from '../../../features/plan/compare/values';
import { describeUnit, isPackage } from '../../../features/plan/compare/version';
import { leavesGap } from '../../../features/plan/coverage';
import { type Node, toJson, writeInline } from '../../../lib/yaml';

const MARKS: Readonly<Record<Action['verb'], string>> = {
  create: '+',
  update: '~',
  recreate: '!',
  prune: '-',
  keep: '=',
  move: '>',
};
const PATHS_SHOWN = 10;
const LONGEST_VALUE = 120;
/** How much of what two long values have in common stands before their first difference. */
const CONTEXT = 30;

/** A user's name never starts it, since GitHub takes a line that starts with `::` for a command. */
export function titleOf({ before, after, isGiven, replacedSince }: Section): string {
  if (!after)
    return `${before ? describeUnit(before) : ''} (deleted${replacedSince === undefined ? '' : `, as ${replacedSince}`})`;
  if (!before) return `${describeUnit(after)} (new)`;
  if (isGiven && !(isPackage(before) && isPackage(after))) return `From ${before.name} to ${after.name}`;
  return before.name === after.name ? describeUnit(after) : `${describeUnit(after)} (was ${before.name})`;
}

/** Whether there is anything to show for it: an action, or that a package comes, goes or is renamed. */
export function isShown({ before, after, actions }: Section): boolean {
  const isOfPackage = [before, after].every((version) => !version || isPackage(version));
  return actions.length > 0 || (isOfPackage && before?.name !== after?.name);
}

function remarkOn(action: Action): string {
  const reason = reasonFor(action);
  if (action.verb === 'move') return `, from ${action.before.version.name} to ${action.after.version.name}`;
  if (reason === undefined) return '';
  return action.verb === 'update' ? `, which is not applied because ${reason}` : `, because ${reason}`;
}

function asText(value: Node | undefined): string {
  return value === undefined ? '(none)' : writeInline(toJson(value));
}

/** As in "spec.replicas: 2 → 3". Long values are cut to where they differ. */
function changeLine({ path, values }: Change): string {
  if (!values) return path;
  const [was, is] = [asText(values.before), asText(values.after)];
  let shared = 0;
  while (shared < was.length && was[shared] === is[shared]) shared++;
  const start = Math.max(was.length, is.length) > LONGEST_VALUE ? Math.max(0, shared - CONTEXT) : 0;
  const end = start + LONGEST_VALUE;
  const cut = (text: string): string =>
    `${start > 0 ? '…' : ''}${text.slice(start, end)}${text.length > end ? '…' : ''}`;
  return `${path}: ${cut(was)} → ${cut(is)}`;
}

/** A line such as "~ update Deployment shop/web", and below it one for each changed path. */
export function linesOf(action: Action, showsAllValues: boolean): string[] {
  const changes = isChange(action) ? changesOf(action, showsAllValues) : [];
  const shown = showsAllValues ? changes : changes.slice(0, PATHS_SHOWN);
  const rest = changes.length > shown.length ? [`and ${changes.length - shown.length} more`] : [];
  const heading = `${MARKS[action.verb]} ${action.verb} ${describeId(subjectOf(action))}${remarkOn(action)}`;
  return [heading, ...[...shown.map(changeLine), ...rest].map((line) => `    ${line}`)].map(printable);
}

/** As in "1 to create, 2 to prune"; '' for none. */
export function countActions(actions: readonly Action[]): string {
  const amounts = VERBS.toReversed().map((verb) => ({
    verb,
    amount: actions.filter((each) => each.verb === verb).length,
  }));
  return amounts.flatMap(({ verb, amount }) => (amount > 0 ? `${amount} to ${verb}` : [])).join(', ');
}

/** `counts` are those of the findings. */
export function summaryOf({ sections, problems }: PlanOutcome, counts: readonly string[]): string {
  const actions = countActions(sections.flatMap((section) => section.actions));
  const hasFailed = problems.some(isError);
  const whole = `Plan: ${actions || 'no changes'}`;
  const partial = hasFailed && !actions ? 'No plan could be made' : `Incomplete plan${actions && `: ${actions}`}`;
  return `${[hasFailed || problems.some(leavesGap) ? partial : whole, counts.join(', ')].filter(Boolean).join('; ')}.`;
}
