/** The work on one source, from its text to the changes that it needs. */
import { groupBy, isError, type Resource, type Result, resultOf } from '../krm';
import type { Change, TextSource, Workspace } from '../repo';
import type { Eventual } from './eventual';
import { Runner, type StepRun } from './runner';

export interface Job<S extends TextSource = Workspace> {
  /** The folder or the stream, as the place of an error that has no other. */
  readonly root: string;
  readonly open: () => S;
  /** Runs steps or edits the items itself, and returns those that the text should hold. */
  readonly run: (runner: Runner<S>) => Eventual<readonly Resource[]>;
}

/** `verdict`: a check has found what it was asked to fail on. `error`: the work could not be done. */
type JobFailure = 'verdict' | 'error';

/** Ends a job whose runner has the reasons among its results already. */
export class JobFailed extends Error {
  constructor(readonly failure: JobFailure = 'error') {
    super('the job has failed');
  }
}

/** The items that a step has left. Its failure ends the job. */
export function itemsAfter({ call, items, failure }: StepRun): readonly Resource[] {
  if (!failure) return items;
  const isVerdict = failure === 'validation' || (failure === 'findings' && call.isValidator);
  throw new JobFailed(isVerdict ? 'verdict' : 'error');
}

export interface JobOutcome<S extends TextSource = Workspace> {
  /** Undefined if it could not be opened. */
  readonly source?: S | undefined;
  readonly results: readonly Result[];
  readonly changes: readonly Change[];
  readonly failure?: JobFailure;
}

/** Two steps may say the very same thing, and so may two overlays of one base. */
export function distinct(results: readonly Result[]): Result[] {
  const alike = groupBy(results, ({ code, message, file, line, resource, field, isSilencedByStep }) =>
    JSON.stringify([code, message, file, line, resource?.toString(), field, Boolean(isSilencedByStep)]),
  );
  return [...alike.values()].map(([first]) => first);
}

/** What earlier steps say that they did has not happened after all. */
export function withoutInformation(results: readonly Result[]): Result[] {
  return results.filter(({ severity }) => severity !== 'info');
}

export function errorAt(root: string, thrown: unknown): Result {
  const error = resultOf(thrown);
  return { ...error, file: error.file ?? root };
}

interface WorkOptions {
  /** The results name each file and object that was left alone. */
  readonly verbose?: boolean | undefined;
  /** For jobs that run side by side. What a job may write depends on those before it, so that waits for this. */
  readonly turn?: Promise<unknown>;
}

/** Writes nothing. */
export async function workOut<S extends TextSource>(
  job: Job<S>,
  { verbose = false, turn }: WorkOptions = {},
): Promise<JobOutcome<S>> {
  let runner: Runner<S> | undefined;
  try {
    runner = new Runner(job.open());
    const { source, results } = runner;
    if (results.some(isError)) throw new JobFailed();
    const items = await job.run(runner);
    await turn;
    const changes = source.changesFor(items);
    runner.report(source.notes?.({ verbose }) ?? []);
    return { source, results: distinct(results.filter(({ isDetail }) => verbose || !isDetail)), changes };
  } catch (thrown) {
    if (!runner) return { results: [errorAt(job.root, thrown)], changes: [], failure: 'error' };
    if (!(thrown instanceof JobFailed)) runner.report([resultOf(thrown)], { place: { file: job.root } });
    const failure = thrown instanceof JobFailed ? thrown.failure : 'error';
    return { source: runner.source, results: withoutInformation(distinct(runner.results)), changes: [], failure };
  }
}
