/** Runs functions over folders and files, with or without a Kptfile. */
import { dirname } from 'node:path';
import { count, splitList } from '../../lib/krm';
import type { Outcome } from '../../lib/krm/function';
import type { Caller, KubeFunction } from '../../lib/kube/function';
import type { Node } from '../../lib/yaml';
import { Exit } from '../exit';
import { enclosingPackages } from '../files/discover';
import type { GivenPath } from '../files/disk';
import { listFolder, listSingleFiles } from '../files/listing';
import { commonFolder, isInside, shortPath, slashed } from '../files/paths';
import { call } from './call';
import { findFunction, FUNCTIONS } from './catalog';
import { type Job, JobFailed } from './job';
import type { Surroundings } from './surroundings';

export interface Evaluation {
  readonly fn: KubeFunction;
  readonly config: Node | undefined;
}

export interface Inputs {
  readonly folders: readonly string[];
  readonly files: readonly string[];
}

/** The functions of a comma-separated list, once each, in the order of a pipeline. */
export function functionsNamed(names: string): KubeFunction[] {
  const named = splitList(names).map(findFunction);
  return FUNCTIONS.filter((fn) => named.includes(fn));
}

/** The given paths, once each, less those that are inside another. */
export function distinctInputs(given: readonly GivenPath[]): Inputs {
  const folders = new Set(given.filter(({ isFolder }) => isFolder).map(({ path }) => path));
  const files = new Set(given.filter(({ isFolder }) => !isFolder).map(({ path }) => path));
  const standsAlone = (path: string): boolean =>
    ![...folders].some((folder) => folder !== path && isInside(path, folder));
  return { folders: [...folders].filter(standsAlone), files: [...files].filter(standsAlone) };
}

/** As in "2 folders and 1 file". */
export function describeInputs({ folders, files }: Inputs): string {
  const amounts = Object.entries({ folder: folders.length, file: files.length });
  return amounts.flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : [])).join(' and ');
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

function folderJob(surroundings: Surroundings, root: string, evaluations: readonly Evaluation[]): Job {
  const { tree } = surroundings;
  const [holder = root] = enclosingPackages(tree, root);
  const partial =
    holder === root ? undefined : `this folder is only part of the package in ${shortPath(holder)}; give that one`;
  const asOnePackage = evaluations.some(({ fn }) => fn.needsWholePackage);
  return {
    surroundings,
    root,
    list: () => listFolder(tree, root, { asOnePackage }),
    run: runner(evaluations, { partial }),
  };
}

/** Single files are read together, so that an autoscaler in one is evidence for a workload in another. */
function filesJob(surroundings: Surroundings, files: readonly string[], evaluations: readonly Evaluation[]): Job {
  const root = commonFolder(files.map((file) => dirname(file)));
  const given = new Set(files.map(slashed));
  const run = runner(evaluations, {
    partial: 'it was given single files; give the folder',
    holds: (path) => given.has(path),
  });
  return { surroundings, root, list: () => listSingleFiles(surroundings.tree, root, files), run };
}

/** A job for each folder, and one for all the single files. */
export function evaluationJobs(
  surroundings: Surroundings,
  { folders, files }: Inputs,
  evaluations: readonly Evaluation[],
): Job[] {
  const jobs = folders.map((folder) => folderJob(surroundings, folder, evaluations));
  return files.length > 0 ? [...jobs, filesJob(surroundings, files, evaluations)] : jobs;
}
