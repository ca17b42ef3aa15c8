import { Cluster } from '../../features/hand-over/cluster';
import { releasesWithout } from '../../features/hand-over/helm-release';
import { handOverJob, rootPackageOf } from '../../features/hand-over/jobs';
import { messages } from '../../features/hand-over/messages';
import { handOverStep } from '../../features/hand-over/step';
import stripRetainedFields from '../../functions/strip-retained-fields';
import { type Call, type Job, streamJob, workOut } from '../../lib/engine';
import { count, groupBy, isError, type Result, STDOUT } from '../../lib/krm';
import { Checkout, findParts, PipedStream, readLiveObjects, resolveGiven, STDIN_PATH, View } from '../../lib/repo';
import { orCurrentFolder } from '../arguments';
import { JobBatch } from '../batch';
import { type ChangeOptions, changeOptions } from '../change-options';
import type { Arguments, Command } from '../command';
import { Exit } from '../exit';
import { FN_CONFIG_OPTION, readSettings } from '../function-settings';
import { LIVE_OPTION, liveInput } from '../live-input';
import { withoutSecrets } from '../output/quotations';
import { reportFailure } from '../output/report';
import { print } from '../output/terminal';
import { formatIn, REPORT_OPTIONS } from '../report-options';

const EXAMPLE = 'kubectl get TYPES -A -o yaml --show-managed-fields | truce hand-over [PATH...]';
/** Whatever is on stdout may be piped to a shell. */
const ALL_ON_STDERR = { keepsStdout: true, jsonOnStderr: true };

function jobsFor(paths: readonly string[], call: Call, options: ChangeOptions): { jobs: Job[]; notes: Result[] } {
  const view = new View();
  const byPackage = groupBy(paths.map(resolveGiven), (given) => rootPackageOf(view, given));
  const found = [...byPackage].map(([root, given]) => ({ root, ...findParts(view, given, options) }));
  const checkout = new Checkout(
    view,
    found.flatMap(({ visible }) => visible),
  );
  return {
    jobs: found.flatMap(({ root, parts }) => parts.map((part) => handOverJob(checkout, part, root, call))),
    notes: found.flatMap(({ notes }) => notes),
  };
}

async function handOverFields(args: Arguments): Promise<Exit> {
  const { pipes, onDisk, readLive } = liveInput(args, orCurrentFolder(args.positionals), EXAMPLE);
  const options = changeOptions(args);
  const config = readSettings(args, [stripRetainedFields]).get(stripRetainedFields);
  const cluster = new Cluster(readLive());
  const call = { step: handOverStep(cluster), config };

  const { jobs, notes } = jobsFor(onDisk, call, options);
  // A pipe cannot be edited, so what would be stripped from it is of no interest.
  const ofPipes: Result[] = [];
  for (const pipe of pipes) {
    const { results } = await workOut(streamJob(new PipedStream(`truce-${call.step.name}`, pipe), [call]));
    ofPipes.push(...results.filter(({ severity }) => severity !== 'info'));
  }
  const batch = new JobBatch({ ...options, ...ALL_ON_STDERR, onlyReads: jobs.length === 0 }, [
    ...notes,
    ...withoutSecrets(ofPipes),
  ]);
  if (ofPipes.some(isError)) return batch.finish('Hand-over', { exit: Exit.Error });
  await batch.run(jobs);
  if (batch.exit !== Exit.Success) return batch.finish('Hand-over');

  const { hasManifests, left, commands, reminders } = cluster;
  if (!hasManifests) {
    batch.report.add([messages.result('nothing-to-hand-over')]);
    return batch.finish('Hand-over', { exit: Exit.Error });
  }
  batch.report.add(reminders);
  print(STDOUT, commands.map((command) => `${command}\n`).join(''));
  return batch.finish('Hand-over', {
    summary: `${count(left, 'field')} left`,
    exit: left > 0 ? Exit.Findings : Exit.Success,
  });
}

export const handOver: Command = {
  summary: 'Strip the held fields that the next apply would keep, and print commands for the rest.',
  synopses: [`${EXAMPLE} [-- key=value...]`, 'helm template RELEASE CHART | truce hand-over - --live FILE'],
  description: `Strips each field that strip-retained-fields holds (default: in .), if the live object shows that the next apply would
keep its value. For the others it prints shell commands, and nothing else on stdout, and exits 1. Run them, fetch the
live objects anew, and run this again. The settings are those of the package's step, unless you give some here.`,
  options: [
    LIVE_OPTION,
    {
      name: 'forget',
      value: 'OBJECT',
      help: 'For the printed commands: take fields out of the Helm release on stdin.',
    },
    FN_CONFIG_OPTION,
    ...REPORT_OPTIONS,
  ],
  operands: { settingsOf: stripRetainedFields.name },
  async run(args) {
    try {
      const object = args.values.get('forget');
      if (object === undefined) return await handOverFields(args);
      print(STDOUT, `${JSON.stringify(releasesWithout(readLiveObjects(STDIN_PATH), object, args.positionals))}\n`);
      return Exit.Success;
    } catch (error) {
      return reportFailure(error, formatIn(args), ALL_ON_STDERR);
    }
  },
};
