/** Prints docs/plan.svg: what a terminal shows for `truce plan` on the change in testdata/plan-picture. */
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { terminalAsSvg } from './terminal-svg';

const EXAMPLE = 'testdata/plan-picture';
const COMMAND = 'truce plan';
const EXIT_WITH_FINDINGS = 1;

/** Nothing else is passed on, since NO_COLOR or the developer's settings for git would change the picture. */
const env = { PATH: process.env.PATH, TERM: 'xterm' };

function planIn(cwd: string): string {
  const git = (...words: string[]): Buffer => execFileSync('git', words, { cwd, env });
  cpSync(`${EXAMPLE}/before`, cwd, { recursive: true });
  git('init', '--quiet');
  git('add', '.');
  git('-c', 'user.name=shop', '-c', 'user.email=shop@example.com', 'commit', '--message', 'Open the shop');
  // The change replaces this folder, and leaves Flux's own object as it is.
  rmSync(join(cwd, 'shop'), { recursive: true });
  cpSync(`${EXAMPLE}/after`, cwd, { recursive: true });

  // truce colours only a terminal's output, and util-linux's `script` gives it one.
  const inTerminal = ['--quiet', '--return', '--command', COMMAND, '/dev/null'];
  const { status, stdout, error } = spawnSync('script', inTerminal, { cwd, env, encoding: 'utf8' });
  if (error) throw error;
  if (status !== EXIT_WITH_FINDINGS) throw new Error(`${COMMAND} exited with ${String(status)}:\n${stdout}`);
  return stdout;
}

const repository = mkdtempSync(join(tmpdir(), 'truce-picture-'));
try {
  process.stdout.write(terminalAsSvg(COMMAND, planIn(repository)));
} finally {
  rmSync(repository, { recursive: true });
}
