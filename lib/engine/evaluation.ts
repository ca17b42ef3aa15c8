/** Runs the steps that the user has named, with or without a Kptfile. */
import type { Caller, Resource } from '../krm';
import { type Checkout, type Part, type PipedStream, type TextSource, Workspace } from '../repo';
import { itemsAfter, type Job } from './job';
import type { Call, Runner } from './runner';

async function runInOrder(
  runner: Runner<TextSource>,
  calls: readonly Call[],
  file: string,
  caller?: Caller,
): Promise<readonly Resource[]> {
  let { items } = runner.source;
  for (const call of calls) items = itemsAfter(await runner.run({ ...call, caller, place: { file } }, items));
  return items;
}

export function evaluationJob(checkout: Checkout, part: Part, calls: readonly Call[]): Job {
  const { root, partial, holds } = part;
  const asOnePackage = calls.some(({ step }) => step.needsWholePackage);
  return {
    root,
    open: () => new Workspace(checkout, part.list({ asOnePackage })),
    run: (runner) => runInOrder(runner, calls, root, { partial, holds }),
  };
}

export function streamJob(stream: PipedStream, calls: readonly Call[]): Job<PipedStream> {
  return { root: stream.file, open: () => stream, run: (runner) => runInOrder(runner, calls, stream.file) };
}
