import { messages } from '../../features/owners/messages';
import { OwnersRun } from '../../features/owners/run';
import { bySeverity, count, isError } from '../../lib/krm';
import { CONTROLLER_OWNED } from '../../lib/kube/retention/user-rules';
import { Checkout, findParts, resolveGiven, View } from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import { JobBatch } from '../batch';
import { changeOptions, DIFF_OPTION } from '../change-options';
import type { Command } from '../command';
import { Exit } from '../exit';
import { LIVE_OPTION, liveInput } from '../live-input';
import { withoutSecrets } from '../output/quotations';
import { nothingToDo } from '../output/report';
import { REPORT_OPTIONS } from '../report-options';

const EXAMPLE = 'kubectl get TYPES -o yaml --show-managed-fields | truce owners [PATH...]';

export const owners: Command = {
  summary: 'Find the fields that another manager has changed in a cluster.',
  synopses: [EXAMPLE, 'helm template CHART | truce owners - --live FILE'],
  description: `Finds the fields of the manifests (default: .) that another manager has changed in the cluster. Exits 1 if any is
contested; with --write or --diff, only if one cannot be recorded. A PATH may be a pipe.`,
  options: [
    LIVE_OPTION,
    { name: 'syncer', value: 'NAME', help: 'Count this manager as one that applies the manifests. May be repeated.' },
    { name: 'write', help: `Record the contested fields in each object's annotation ${CONTROLLER_OWNED}.` },
    DIFF_OPTION,
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const options = changeOptions(args);
    const records = options.printsDiff || args.flags.has('write');
    const { pipes, onDisk, readLive } = liveInput(args, orCurrentFolder(pathsIn(args)), EXAMPLE);
    if (records && pipes.length > 0) throw messages.failure('nowhere-to-record', { annotation: CONTROLLER_OWNED });
    const view = new View();
    const { visible, parts, description: ofParts, notes } = findParts(view, onDisk.map(resolveGiven), options);
    if (parts.length + pipes.length === 0) return nothingToDo(notes, options);
    const description = [ofParts, pipes.length > 0 ? count(pipes.length, 'stream') : ''].filter(Boolean).join(' and ');

    const run = new OwnersRun(readLive(), { syncers: args.allValues.get('syncer') ?? [], records });
    const ofPipes = pipes.flatMap((pipe) => run.surveyPiped(pipe));
    const writes = records && options.writes;
    const batch = new JobBatch({ ...options, writes, onlyReads: !records }, notes);
    batch.report.add(withoutSecrets(ofPipes).sort(bySeverity));
    await batch.run(run.jobs(new Checkout(view, visible), parts));
    const { summary, conclusion, hasOpenContest } = run;
    if (batch.exit !== Exit.Success) return batch.finish(description, { summary });
    batch.report.add(conclusion);
    if (conclusion.some(isError)) return batch.finish(description, { summary, exit: Exit.Error });
    return batch.finish(description, { summary, exit: hasOpenContest ? Exit.Findings : Exit.Success });
  },
};
