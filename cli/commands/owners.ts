import { messages as ownersMessages } from '../../features/owners/messages';
import { OwnersRun } from '../../features/owners/run';
import { bySeverity, count, isError, isTerminal, STDIN } from '../../lib/krm';
import { CONTROLLER_OWNED } from '../../lib/kube/retention/user-rules';
import {
  Checkout,
  findParts,
  isPipe,
  readLiveObjects,
  requireOnlyPipe,
  resolveGiven,
  STDIN_PATH,
  View,
} from '../../lib/repo';
import { orCurrentFolder, pathsIn } from '../arguments';
import { JobBatch } from '../batch';
import { changeOptions, DIFF_OPTION } from '../change-options';
import type { Command } from '../command';
import { Exit } from '../exit';
import { messages } from '../messages';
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
    { name: 'live', value: 'FILE', help: 'Read the live objects from a file instead of stdin. May be repeated.' },
    { name: 'syncer', value: 'NAME', help: 'Count this manager as one that applies the manifests. May be repeated.' },
    { name: 'write', help: `Record the contested fields in each object's annotation ${CONTROLLER_OWNED}.` },
    DIFF_OPTION,
    ...REPORT_OPTIONS,
  ],
  async run(args) {
    const sources = [...new Set(args.allValues.get('live') ?? [STDIN_PATH])];
    if (sources.includes(STDIN_PATH) && isTerminal(STDIN))
      throw messages.failure('owners-usage', { command: 'owners', example: EXAMPLE });
    const options = changeOptions(args);
    const records = options.printsDiff || args.flags.has('write');
    const paths = orCurrentFolder(pathsIn(args));
    if (paths.includes(STDIN_PATH)) {
      requireOnlyPipe(paths);
      if (sources.includes(STDIN_PATH)) throw ownersMessages.failure('stdin-taken');
    }
    const pipes = paths.filter((path) => path === STDIN_PATH || isPipe(path));
    if (records && pipes.length > 0)
      throw ownersMessages.failure('nowhere-to-record', { annotation: CONTROLLER_OWNED });
    const view = new View();
    const onDisk = paths.filter((path) => !pipes.includes(path)).map(resolveGiven);
    const { visible, parts, description: ofParts, notes } = findParts(view, onDisk, options);
    if (parts.length + pipes.length === 0) return nothingToDo(notes, options);
    const description = [ofParts, pipes.length > 0 ? count(pipes.length, 'stream') : ''].filter(Boolean).join(' and ');
    const live = sources.flatMap((source) => readLiveObjects(source));

    const run = new OwnersRun(live, { syncers: args.allValues.get('syncer') ?? [], records });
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
