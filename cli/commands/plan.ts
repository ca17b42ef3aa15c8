import { resultOf } from '../../lib/krm';
import { orCurrentFolder, pathsIn } from '../arguments';
import { SnapshotView } from '../../lib/repo';
import { STAGED_OPTION } from '../change-options';
import type { Arguments, Command } from '../command';
import { CONSENT_OPTIONS, consentIn } from '../consent';
import { noPlan, type PlanOutcome } from '../../features/plan/compare/plan';
import { printPlan } from '../output/plan/print';
import { FORMATS } from '../output/reporter';
import { FINDING_OPTIONS, formatOption, reportOptions } from '../report-options';
import { messages } from '../../features/plan/messages';
import { planSinceBase } from '../../features/plan/since-base';
import { planBetween } from '../../features/plan/two-versions';

async function planFor(args: Arguments): Promise<PlanOutcome> {
  const paths = pathsIn(args);
  const base = args.values.get('base');
  const old = args.values.get('before');
  // In any of pre-commit's hooks the commit is settled.
  const staged = args.flags.has('staged') || Boolean(process.env.PRE_COMMIT);
  const allowsNetwork = args.flags.has('allow-network');
  if (old === undefined)
    return planSinceBase(new SnapshotView({ staged }), orCurrentFolder(paths), base, {
      consent: consentIn(args),
      allowsNetwork,
    });
  const [now, surplus] = paths;
  if (now === undefined || surplus !== undefined || base !== undefined || args.flags.has('staged'))
    throw messages.failure('plan-usage');
  return planBetween(old, now, allowsNetwork);
}

/** A comment on a pull request has to say that no plan could be made, so a failure is printed in the format too. */
function attempt(args: Arguments): Promise<PlanOutcome> {
  return planFor(args).catch((error: unknown) => noPlan([resultOf(error)]));
}

export const plan: Command = {
  summary: 'Say what a change would create, prune and break.',
  synopses: ['truce plan [PATH...] [--base REF] [OPTIONS]', 'truce plan --before OLD NEW [OPTIONS]'],
  description: `Says what applying a change would create, update, prune and break. It finds what Flux, Argo CD, Config Sync, kpt
or kustomize applies (default: all below .), builds what has changed since HEAD, and follows that applier's rules. It needs
no cluster, and writes nothing. Exits 1 if a risk is an error, and 2 if a file or a build is broken.`,
  options: [
    {
      name: 'base',
      value: 'REF',
      help: 'Compare with this git revision. For a branch, that is the commit where HEAD left it.',
    },
    {
      name: 'before',
      value: 'OLD',
      help: 'Compare two files, folders or streams, as one unit each. - is stdin.',
    },
    STAGED_OPTION,
    { name: 'values', help: 'Show the old and new value of every changed field, but for secrets.' },
    { name: 'allow-network', help: 'Fetch remote bases and charts, so that their objects are planned too.' },
    ...CONSENT_OPTIONS,
    formatOption([...FORMATS, 'markdown']),
    ...FINDING_OPTIONS,
  ],
  async run(args) {
    const options = reportOptions(args);
    return printPlan(await attempt(args), options, {
      asMarkdown: args.values.get('format') === 'markdown',
      showsAllValues: args.flags.has('values'),
    });
  },
};
