/** Runs one function over folders and files, with or without a Kptfile. */
import { dirname } from 'node:path';
import type { KrmFunction } from '../../lib/krm';
import type { Node } from '../../lib/yaml';
import { Exit } from '../exit';
import { enclosingPackages } from '../files/discover';
import type { GivenPath } from '../files/disk';
import { listFolder, listSingleFiles } from '../files/listing';
import { commonFolder, isInside, shortPath } from '../files/paths';
import type { Tree } from '../files/tree';
import { type Job, JobFailed } from './job';

export interface Call {
  readonly fn: KrmFunction;
  readonly config: Node;
}

export interface Inputs {
  readonly folders: readonly string[];
  readonly files: readonly string[];
}

/** The given paths, once each, less those that are inside another. */
export function distinctInputs(given: readonly GivenPath[]): Inputs {
  const folders = new Set(given.filter(({ isFolder }) => isFolder).map(({ path }) => path));
  const files = new Set(given.filter(({ isFolder }) => !isFolder).map(({ path }) => path));
  const standsAlone = (path: string): boolean =>
    ![...folders].some((folder) => folder !== path && isInside(path, folder));
  return { folders: [...folders].filter(standsAlone), files: [...files].filter(standsAlone) };
}

function runner({ fn, config }: Call, partial: string | undefined): Job['run'] {
  return (workspace) => {
    const { items, results, failure } = fn.run(workspace.items, config, { partial });
    workspace.adopt(items, '.');
    workspace.report(results, { function: fn.settings.name, file: workspace.root });
    // On its own, a function that only reports is a validator.
    if (failure) throw new JobFailed(failure === 'validation' ? Exit.Findings : Exit.Error);
    return items;
  };
}

function folderJob(tree: Tree, root: string, call: Call): Job {
  const [holder = root] = enclosingPackages(tree, root);
  const partial =
    holder === root ? undefined : `this folder is only part of the package in ${shortPath(holder)}; give that one`;
  return { tree, root, list: () => listFolder(tree, root), run: runner(call, partial) };
}

/** Single files are read together, so that an autoscaler in one is evidence for a workload in another. */
function filesJob(tree: Tree, files: readonly string[], call: Call): Job {
  const root = commonFolder(files.map((file) => dirname(file)));
  const run = runner(call, 'it was given single files; give the folder');
  return { tree, root, list: () => listSingleFiles(tree, root, files), run };
}

/** A job for each folder, and one for all the single files. */
export function evaluationJobs(tree: Tree, { folders, files }: Inputs, call: Call): Job[] {
  const jobs = folders.map((folder) => folderJob(tree, folder, call));
  return files.length > 0 ? [...jobs, filesJob(tree, files, call)] : jobs;
}
