/** Runs functions over folders and files, with or without a Kptfile. */
import type { Outcome } from '../krm/function';
import type { Caller, KubeFunction } from './function';
import type { Node } from '../yaml';
import { Exit } from '../../cli/exit';
import { enclosingPackages } from '../repo/packages/discover';
import { shortPath } from '../repo/tree/paths';
import type { Tree } from '../repo/tree/tree';
import { call } from './call';
import { type Inputs, type Part, partsOf } from '../repo/packages/inputs';
import { type Job, JobFailed } from './job';
import type { Checkout } from '../repo/checkout';

export interface Evaluation {
  readonly fn: KubeFunction;
  readonly config: Node | undefined;
}

/** On its own, a function that only reports is a validator. */
export function exitFor(failure: Outcome['failure']): Exit {
  return failure === 'validation' ? Exit.Findings : Exit.Error;
}

function runner(evaluations: readonly Evaluation[], caller: Caller): Job['run'] {
  return (workspace) =>
    evaluations.reduce((input, { fn, config }) => {
      const place = { file: workspace.root };
      const { items, failure } = call(workspace, { fn, config, items: input, folder: '.', place, caller });
      if (failure) throw new JobFailed(exitFor(failure));
      return items;
    }, workspace.items);
}

function callerFor(tree: Tree, { root, isFolder, holds }: Part): Caller {
  if (!isFolder) return { partial: 'it was given single files; give the folder', holds };
  const [holder = root] = enclosingPackages(tree, root);
  if (holder === root) return {};
  return { partial: `this folder is only part of the package in ${shortPath(holder)}; give that one` };
}

export function evaluationJobs(checkout: Checkout, inputs: Inputs, evaluations: readonly Evaluation[]): Job[] {
  const { tree } = checkout;
  const asOnePackage = evaluations.some(({ fn }) => fn.needsWholePackage);
  return partsOf(tree, inputs).map((part) => ({
    checkout,
    root: part.root,
    list: () => part.list({ asOnePackage }),
    run: runner(evaluations, callerFor(tree, part)),
  }));
}
