/** Runs functions over folders and files, with or without a Kptfile. */
import type { Outcome } from '../../lib/krm/function';
import type { Caller, KubeFunction } from '../../lib/kube/function';
import type { Node } from '../../lib/yaml';
import { Exit } from '../exit';
import { enclosingPackages } from '../files/discover';
import { shortPath } from '../files/paths';
import type { Tree } from '../files/tree';
import { call } from './call';
import { type Inputs, type Part, partsOf } from './inputs';
import { type Job, JobFailed } from './job';
import type { Surroundings } from './surroundings';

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

export function evaluationJobs(surroundings: Surroundings, inputs: Inputs, evaluations: readonly Evaluation[]): Job[] {
  const { tree } = surroundings;
  const asOnePackage = evaluations.some(({ fn }) => fn.needsWholePackage);
  return partsOf(tree, inputs).map((part) => ({
    surroundings,
    root: part.root,
    list: () => part.list({ asOnePackage }),
    run: runner(evaluations, callerFor(tree, part)),
  }));
}
