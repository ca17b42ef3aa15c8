import { resultOf } from '../../lib/krm';
import { type Arguments, type Command, orCurrentFolder, pathsIn } from '../arguments';
import { printPlan } from '../output/plan/print';
import { messages } from '../run/plan/messages';
import { NO_PLAN, outcomeOf, type PlanOutcome } from '../run/plan/outcome';
import { planSinceBase } from '../run/plan/since-base';
import { planBetween } from '../run/plan/two-versions';

function planFor(args: Arguments): PlanOutcome {
  const paths = pathsIn(args);
  const base = args.values.get('base');
  const old = args.values.get('before');
  if (old === undefined) return planSinceBase(orCurrentFolder(paths), base);
  const [now, surplus] = paths;
  if (now === undefined || surplus !== undefined || base !== undefined) throw messages.failure('plan-usage');
  return planBetween(old, now);
}

/** A comment on a pull request has to say that no plan could be made, so a failure is printed in the format too. */
function attempt(args: Arguments): PlanOutcome {
  try {
    return planFor(args);
  } catch (error) {
    return outcomeOf(NO_PLAN, [resultOf(error)]);
  }
}

export const plan: Command = {
  usage: `truce plan [PATH...] [--base REF] [--format FORMAT]
truce plan --before OLD NEW [--format FORMAT]

Says what applying a change would create, update, prune and break. It needs no cluster, and writes nothing.

  --base REF       Compare the packages (default: all below .) with this git revision, and not with HEAD.
                   For a branch, that is the commit where HEAD left it.
  --before OLD     Compare two files, folders or streams, as one deployment each. - is stdin.
  --format FORMAT  text (the default), json, github or markdown.

Exits 1 if a finding is an error, and 2 if no whole plan could be made.`,
  values: ['base', 'before', 'format'],
  ownFormats: ['markdown'],
  run(args) {
    const outcome = attempt(args);
    printPlan(outcome, args.values.get('format') === 'markdown' ? 'markdown' : args.format);
    return outcome.exit;
  },
};
