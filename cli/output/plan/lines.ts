/** A plan in words, for the formats that people read. */
import { describeId, printable } from '../../../lib/krm';
import { type Action, isChange, subjectOf, VERBS } from '../../../features/plan/compare/actions';
import type { Section } from '../../../features/plan/compare/plan';
import { Exit } from '../../exit';

const MARKS: Readonly<Record<Action['verb'], string>> = { create: '+', update: '~', prune: '-', keep: '=', move: '>' };
const PATHS_SHOWN = 10;

/** A user's name never starts it, since GitHub takes a line that starts with `::` for a command. */
export function titleOf({ before, after }: Section): string {
  if (!after) return `Package ${before?.name ?? ''} (deleted)`;
  if (!before) return `Package ${after.name} (new)`;
  if (!before.isPackage || !after.isPackage) return `From ${before.name} to ${after.name}`;
  return before.name === after.name ? `Package ${after.name}` : `Package ${after.name} (was ${before.name})`;
}

/** Whether there is anything to show for it: an action, or that the package comes, goes or is renamed. */
export function isShown({ before, after, actions }: Section): boolean {
  return actions.length > 0 || !before || !after || (after.isPackage && before.name !== after.name);
}

function remarkOn(action: Action): string {
  if (action.verb === 'move') return `, from ${action.before.version.name} to ${action.after.version.name}`;
  return action.verb === 'keep' ? `, because ${action.reason ?? ''}` : '';
}

/** A line such as "~ update Deployment shop/web", and below it one for each changed path. */
export function linesOf(action: Action): string[] {
  const paths = isChange(action) ? action.paths : [];
  const rest = paths.length > PATHS_SHOWN ? [`and ${paths.length - PATHS_SHOWN} more`] : [];
  const heading = `${MARKS[action.verb]} ${action.verb} ${describeId(subjectOf(action))}${remarkOn(action)}`;
  return [heading, ...[...paths.slice(0, PATHS_SHOWN), ...rest].map((path) => `    ${path}`)].map(printable);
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
export function summaryOf(sections: readonly Section[], exit: Exit, counts: readonly string[]): string {
  const actions = countActions(sections.flatMap((section) => section.actions));
  const whole = `Plan: ${actions || 'no changes'}`;
  const partial = actions ? `Incomplete plan: ${actions}` : 'No plan could be made';
  return `${[exit === Exit.Error ? partial : whole, counts.join(', ')].filter(Boolean).join('; ')}.`;
}
