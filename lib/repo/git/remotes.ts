/** The names under which others know a repository and its commits. */
import { disk } from '../tree/disk';
import { repositoryRoot } from '../tree/folders';
import { git } from './git';

function linesOf(top: string, ...args: string[]): string[] {
  const isInGit = repositoryRoot(disk, top) === top;
  const output = isInGit ? git(top, ...args) : '';
  return output.split('\n').filter(Boolean);
}

/** To fetch from and to push to. */
export function remoteUrls(top: string): string[] {
  return linesOf(top, 'remote', '--verbose').flatMap((line) => /\t(.*) \((?:fetch|push)\)/.exec(line)?.[1] ?? []);
}

export function tagNames(top: string): string[] {
  return linesOf(top, 'for-each-ref', '--format=%(refname:strip=2)', 'refs/tags');
}
