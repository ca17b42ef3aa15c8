import { lstatSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { count, type KrmFunction } from '../../lib/krm';
import { functionHelp } from '../../lib/krm/help';
import { Mapping, type Node, toNode } from '../../lib/yaml';
import type { Arguments, Command } from '../arguments';
import { CHANGE_FLAGS, CHANGE_USAGE, Exit, type Job, runBatch } from '../batch';
import { findFunction } from '../catalog';
import { enclosingPackages, isInside, resolveArgument } from '../discover';
import { Problem } from '../finding';
import { readConfigFile } from '../read';
import { shortPath } from '../reporter';
import { krmignore, LINK, listFiles, type Listing } from '../walk';

function readSettings({ rest, values }: Arguments): Node {
  const file = values.get('fn-config');
  if (file !== undefined) {
    if (rest.length > 0) throw new Problem('give either --fn-config or key=value settings, not both.');
    return readConfigFile(resolve(file));
  }
  const pairs = rest.map((word) => {
    const equals = word.indexOf('=');
    if (equals < 1) throw new Problem(`"${word}" after -- is not key=value; paths and options go before the --.`);
    return [word.slice(0, equals), toNode(word.slice(equals + 1))] as const;
  });
  return toNode({ apiVersion: 'v1', kind: 'ConfigMap', data: Mapping.of(pairs) });
}

function runner(fn: KrmFunction, config: Node, partial: string | undefined): Job['run'] {
  return (workspace) => {
    const { items, results, failure } = fn.run(workspace.items, config, { partial });
    workspace.adopt(items, '.');
    workspace.report(results, { function: fn.settings.name, file: workspace.root });
    if (!failure) return items;
    // On its own, a function that only reports is a validator.
    return failure === 'validation' ? Exit.Findings : Exit.Error;
  };
}

function folderJob(root: string, fn: KrmFunction, config: Node): Job {
  const [holder = root] = enclosingPackages(root);
  const partial =
    holder === root ? undefined : `this folder is only part of the package in ${shortPath(holder)}; give that one`;
  return { root, list: () => listFiles(root, false), run: runner(fn, config, partial) };
}

/** Single files are read together, so that an autoscaler in one is evidence for a workload in another. */
function filesJob(files: readonly string[], fn: KrmFunction, config: Node): Job {
  let root = dirname(files[0] ?? '.');
  while (root !== dirname(root) && !files.every((file) => isInside(file, root))) root = dirname(root);
  const list = (): Listing => {
    const listing: Listing = { files: [], passedOver: [], subpackages: [] };
    for (const file of files) {
      const [holder = dirname(file)] = enclosingPackages(dirname(file));
      const stats = lstatSync(file);
      if (!stats.isFile() && !stats.isSymbolicLink()) throw new Problem('it is not a regular file.', { file });
      const path = relative(root, file);
      if (krmignore(holder)(file)) listing.passedOver.push([path, '.krmignore hides this file, so it is left alone.']);
      else if (stats.isFile()) listing.files.push(path);
      else listing.passedOver.push([path, LINK]);
    }
    return listing;
  };
  return { root, list, run: runner(fn, config, 'it was given single files; give the folder') };
}

export const evaluate: Command = {
  usage: `truce eval NAME [PATH...] [OPTIONS] [-- key=value...]

Runs one function over folders or files (default: .), with or without a Kptfile.
"truce eval NAME --help" shows the function's settings.

${CHANGE_USAGE}
  --fn-config FILE   Take the settings from a ConfigMap or a typed config.`,
  flags: CHANGE_FLAGS,
  values: ['format', 'fn-config'],
  help: ({ positionals: [name] }) => (name === undefined ? undefined : functionHelp(findFunction(name).settings)),
  run(args) {
    const [name, ...given] = args.positionals;
    if (name === undefined) throw new Problem('eval needs the name of a function; "truce list" shows them all.');
    const fn = findFunction(name);
    const config = readSettings(args);
    const paths = (given.length > 0 ? given : ['.']).map(resolveArgument);
    const folders = [...new Set(paths.filter(({ isFolder }) => isFolder).map(({ path }) => path))];
    const isCovered = (path: string): boolean => folders.some((folder) => folder !== path && isInside(path, folder));
    const files = [
      ...new Set(paths.filter(({ path, isFolder }) => !isFolder && !isCovered(path)).map(({ path }) => path)),
    ];
    const jobs = folders.filter((folder) => !isCovered(folder)).map((folder) => folderJob(folder, fn, config));
    const subjects = [count(jobs.length, 'folder'), count(files.length, 'file')].filter(
      (each) => !each.startsWith('0'),
    );
    return runBatch(files.length > 0 ? [...jobs, filesJob(files, fn, config)] : jobs, subjects.join(' and '), args);
  },
};
