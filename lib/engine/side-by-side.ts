/** Lets jobs that wait for programs do so at the same time, while their outcomes still come one after the other. */
import { availableParallelism } from 'node:os';
import { type Job, type JobOutcome, workOut } from './job';

/** Only as many programs run as there are cores. More jobs than that keep those busy while the first job is slow. */
const JOBS_PER_CORE = 4;

interface Turn {
  readonly job: Job;
  /** Call it once the outcomes before it have been dealt with. */
  readonly outcome: () => Promise<JobOutcome>;
}

interface Options {
  readonly verbose?: boolean | undefined;
  /** Otherwise no job starts before its turn. */
  readonly sideBySide?: boolean | undefined;
}

/** Starts the job, which then stops short of its changes until its outcome is asked for. */
function startAhead(job: Job, verbose: boolean | undefined): Turn {
  let giveTurn = (): void => undefined;
  const turn = new Promise<void>((resolve) => (giveTurn = resolve));
  const pending = workOut(job, { verbose, turn });
  return {
    job,
    outcome() {
      giveTurn();
      return pending;
    },
  };
}

export function* outcomesOf(jobs: readonly Job[], { verbose, sideBySide }: Options): Generator<Turn> {
  if (!sideBySide) {
    for (const job of jobs) yield { job, outcome: () => workOut(job, { verbose }) };
    return;
  }
  const started: Turn[] = [];
  for (const job of jobs) {
    started.push(startAhead(job, verbose));
    if (started.length === JOBS_PER_CORE * availableParallelism()) yield* started.splice(0, 1);
  }
  yield* started;
}
