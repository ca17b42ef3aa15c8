import { OwnersRun } from '../../features/owners/run';
import { isError, isTerminal, STDIN } from '../../lib/krm';
import { CONTROLLER_OWNED } from '../../lib/kube/retention/user-rules';
import { Checkout, findParts, readLiveObjects, resolveGiven, STDIN_PATH, View } from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import { JobBatch } from '../batch';
import { changeOptions, DIFF_OPTION } from '../change-options';
import type { Command } from '../command';
import { Exit } from '../exit';
import { messages } from '../messages';
import { nothingToDo } from '../output/report';
import { REPORT_OPTIONS } from '../report-options';

const EXAMPLE = 'kubectl get TYPES -o yaml --show-managed-fields | truce owners [PATH...]';

export const owners: Command = {
  summary: 'Find the fields that another manager has changed in a cluster.',
  synopses: [EXAMPLE],
  description: `Finds the fields of the manifests (default: .) that another manager has changed in the cluster. Exits 1 if any is
contested; with --write or --diff, only if one cannot be recorded.`,
  options: [
    { name: 'live', value: 'FILE', help: 'Read the live objects from a file instead of stdin. May be repeated.' },
    { name: 'syncer', value: 'NAME', help: 'Count this manager as one that applies the manifests. May be repeated.' },
    { name: 'write', help: `Record the contested fields in each object's annotation ${CONTROLLER_OWNED}.` },
    DIFF_OPTION,
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const sources = [...new Set(args.allValues.get('live') ?? [STDIN_PATH])];
    if (sources.includes(STDIN_PATH) && isTerminal(STDIN)) throw messages.failure('owners-usage', { example: EXAMPLE });
    const options = changeOptions(args);
    const view = new View();
    const { visible, parts, description, notes } = findParts(
      view,
      orCurrentFolder(pathsIn(args)).map(resolveGiven),
      options,
    );
    if (parts.length === 0) return nothingToDo(notes, options);
    const records = options.printsDiff || args.flags.has('write');
    const live = sources.flatMap((source) => readLiveObjects(source));

    const run = new OwnersRun(live, { syncers: args.allValues.get('syncer') ?? [], records });
    const writes = records && options.writes;
    const batch = new JobBatch({ ...options, writes, onlyReads: !records }, notes);
    await batch.run(run.jobs(new Checkout(view, visible), parts));
    const { summary, conclusion, hasOpenContest } = run;
    if (batch.exit !== Exit.Success) return batch.finish(description, { summary });
    batch.report.add(conclusion);
    if (conclusion.some(isError)) return batch.finish(description, { summary, exit: Exit.Error });
    return batch.finish(description, { summary, exit: hasOpenContest ? Exit.Findings : Exit.Success });
  },
};
