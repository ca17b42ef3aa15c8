/** Runs the `console` blocks of a page as a reader would, and compares what they print with what the page shows. */
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { SCENES } from './doc-scenes';
import { ENV, ROOT, Sandbox } from './sandbox';

const OPTIONAL_PROGRAMS = ['kpt', 'kustomize', 'helm3', 'helm4'];

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');

export const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm'))].map(([, text]) => text);

/** Each is a command, followed by the lines that it prints. */
const examplesOf = (page) =>
  blocks(page, 'console')
    .join('')
    .split(/^\$ /m)
    .slice(1)
    .map((example) => example.trimEnd().split('\n'));

export const commandsOf = (page) => examplesOf(page).map(([command]) => command);

export function missingPrograms(page) {
  const started = commandsOf(page).map((command) => command.split(' ')[0]);
  const needed = [...started, ...(SCENES[page]?.needs ?? [])];
  return OPTIONAL_PROGRAMS.filter(
    (program) => needed.includes(program) && spawnSync(program, ['version'], { env: ENV }).error,
  );
}

/** The shown lines are all of the output. `…` stands for any text in its line, and by itself for any lines. */
function outputPattern(shown) {
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const lines = shown.map((line) => (line === '…' ? '(.*\n)*' : `${literal(line).replaceAll('…', '.*')} *\n`));
  return new RegExp(`^${lines.join('')}$`);
}

/** The `yaml` blocks that start with a file name in a comment. */
function filesOf(page) {
  const named = blocks(page, 'yaml').filter((text) => /^# \S+\n/.test(text));
  return Object.fromEntries(named.map((text) => [/\S+$/m.exec(text)[0], text]));
}

export function runExamples(page) {
  const { prepare, adapt = (command) => command } = SCENES[page] ?? {};
  const box = new Sandbox(filesOf(page));
  cpSync(`${ROOT}/pipelines`, box.path('pipelines'), { recursive: true });
  prepare?.(box);

  // Each command has a shell of its own, which starts in the folder where the last one ended.
  const lastFolder = new Sandbox({ folder: box.dir }).path('folder');
  const start = `exec 2>&1; cd "$(cat '${lastFolder}')"; trap "pwd > '${lastFolder}'" EXIT`;
  for (const [command, ...shown] of examplesOf(page)) {
    const { stdout } = box.must(`${start}; ${adapt(command)}`);
    expect({ command, stdout }).toEqual({ command, stdout: expect.stringMatching(outputPattern(shown)) });
  }
}
