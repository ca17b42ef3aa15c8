import { messages } from '../messages';
import { isTerminal, STDIN } from '../../lib/krm/stdio';
import { CONTROLLER_OWNED } from '../../lib/kube/retention/user-rules';
import { orCurrentFolder, pathsIn } from '../arguments';
import type { Command } from '../command';
import { DIFF_OPTION } from '../change-options';
import { REPORT_OPTIONS, reportOptions } from '../report-options';
import { disk, resolveGiven } from '../../lib/repo/tree/disk';
import { STDIN_PATH } from '../../lib/repo/read/printed';
import { runBatch } from '../run/batch';
import { endHidden, visibleAmong } from '../run/hiding';
import { describeInputs, distinctInputs } from '../../lib/repo/packages/inputs';
import { readLiveObjects } from '../../lib/repo/read/live-objects';
import { OwnersRun } from '../../features/owners/run';
import { Checkout } from '../../lib/repo/checkout';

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
  run(args) {
    const sources = [...new Set(args.allValues.get('live') ?? [STDIN_PATH])];
    if (sources.includes(STDIN_PATH) && isTerminal(STDIN)) throw messages.failure('owners-usage', { example: EXAMPLE });
    const options = reportOptions(args);
    const { paths: given, note } = visibleAmong(orCurrentFolder(pathsIn(args)).map(resolveGiven), options);
    if (given.length === 0) return endHidden(note, options);
    const inputs = distinctInputs(given);
    const printsDiff = args.flags.has('diff');
    const records = printsDiff || args.flags.has('write');
    const live = sources.flatMap((source) => readLiveObjects(source));
    const run = new OwnersRun(live, { syncers: args.allValues.get('syncer') ?? [], records });
    return runBatch(run.jobs(new Checkout(disk, given), inputs), describeInputs(inputs), {
      ...options,
      searchResults: note,
      writes: records && !printsDiff,
      printsDiff,
      failsOnChange: false,
      onlyReads: !records,
      omitsDiffOf: run.holdsSecrets,
      conclude: run.conclude,
    });
  },
};
