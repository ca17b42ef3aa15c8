import type * as ChildProcess from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Problem } from './finding';

/** The folder and those above it, as far as the top of its git repository. */
export function foldersUp(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder || existsSync(join(folder, '.git')) ? [folder] : [folder, ...foldersUp(parent)];
}

export function repositoryRoot(folder: string): string | undefined {
  return foldersUp(folder).find((each) => existsSync(join(each, '.git')));
}

/** The paths that a git command lists, or why it failed. */
function listPaths(cwd: string, args: readonly string[]): string[] | string {
  // Most runs start no process, and need not load this module.
  const { spawnSync } = require('node:child_process') as typeof ChildProcess;
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  return status === 0 ? stdout.split('\0').filter(Boolean) : (error?.message ?? stderr.trim());
}

/** The files that the next commit adds, changes or deletes. */
export function stagedFiles(): string[] {
  const root = repositoryRoot(process.cwd());
  if (root === undefined) throw new Problem('--staged needs a git repository, and the current folder is in none.');
  const paths = listPaths(root, ['diff', '--cached', '--name-only', '--no-renames', '-z']);
  if (typeof paths === 'string') throw new Problem(`git cannot list the staged files: ${paths}`);
  return paths.map((path) => resolve(root, path));
}

/** What git ignores below the folder: files, and folders as a whole. Nothing, without git or a repository. */
export function ignoredPaths(folder: string): Set<string> {
  const args = ['ls-files', '--others', '--ignored', '--exclude-standard', '--directory', '-z'];
  const paths = repositoryRoot(folder) === undefined ? [] : listPaths(folder, args);
  return new Set(typeof paths === 'string' ? [] : paths.map((path) => resolve(folder, path)));
}
