/** Prints the benchmark as Markdown tables. Arguments choose sections: function, render, repository, plan, scaling. */
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { functionNames } from '../generate';
import { measure, type Measurement, type Run, versionOf } from './measure';
import { applications, resourceList, workFor, writePackage } from './workloads';

const scratch = mkdtempSync(join(tmpdir(), 'truce-bench-'));
const FIVE = [
  'strip-retained-fields',
  'opt-in-reconciler',
  'generate-inventory',
  'set-managed-by',
  'disable-status',
].map((name) => `truce-${name}`);

const node = (executable: string, ...args: string[]): string[] => [
  process.execPath,
  resolve('dist', executable),
  ...args,
];
const compare = (...runs: Run[]): Measurement[] => measure(runs, join(scratch, 'memory'));
const cell = (each?: Measurement): string =>
  each ? `${each.ms.toFixed(0)} ms, ${each.megabytes.toFixed(0)} MB` : 'not installed';

function file(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function table(title: string, ...columns: string[]): void {
  console.log(`\n### ${title}\n\n| ${columns.join(' | ')} |\n|${' --- |'.repeat(columns.length)}`);
}

function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

function verdict(value: number, bound: 'at least' | 'at most', target: number | undefined): string {
  if (Number.isNaN(value)) return 'not measured';
  const holds = target === undefined || (bound === 'at least' ? value >= target : value <= target);
  return `${value.toFixed(2)}×${target === undefined ? '' : ` (${holds ? '' : 'MISSED: '}${bound} ${target})`}`;
}

const ratio = (a?: Measurement, b?: Measurement): number => (a?.ms ?? NaN) / (b?.ms ?? NaN);

function oneFunction(): void {
  const sdk = join(scratch, 'sdk.js');
  buildSync({
    entryPoints: ['scripts/bench/sdk-function.ts'],
    bundle: true,
    minify: true,
    platform: 'node',
    outfile: sdk,
    logLevel: 'error',
  });
  const empty = { command: [process.execPath, file('empty.js', '')] };
  // Debian's package of that name is another, slower program.
  const yq = versionOf('yq', '--version').includes('mikefarah')
    ? [['yq', '.items[].metadata.labels["app.kubernetes.io/managed-by"] = "kpt"']]
    : [];
  table(
    'One function',
    'Objects',
    'set-managed-by',
    'Empty script',
    'Slower by',
    'SDK',
    'Faster by',
    'yq',
    'Faster by',
  );
  for (const [objects, overEmpty, underYq] of [[20, 1.6], [200], [2000, undefined, 3], [20_000, undefined, 5]]) {
    const input = file('input.yaml', resourceList(applications(objects ?? 0).flat()));
    const commands = [node('truce-set-managed-by'), [process.execPath, sdk], ...yq];
    const [floor, ours, onSdk, onYq] = compare(empty, ...commands.map((command) => ({ command, input })));
    row(
      String(objects),
      cell(ours),
      cell(floor),
      verdict(ratio(ours, floor), 'at most', overEmpty),
      cell(onSdk),
      verdict(ratio(onSdk, ours), 'at least', 1.5),
      cell(onYq),
      verdict(ratio(onYq, ours), 'at least', underYq),
    );
  }
}

/** Each start gets a package that has never been rendered, so every file is changed and written. */
function onFreshPackage(objects: number, programs: readonly string[], command: readonly string[]): Run {
  const template = mkdtempSync(join(scratch, 'package-'));
  writePackage(template, 'shop', objects, programs);
  const cwd = `${template}-copy`;
  const prepare = (): void => {
    rmSync(cwd, { recursive: true, force: true });
    cpSync(template, cwd, { recursive: true });
  };
  return { command, cwd, prepare };
}

function wholePipeline(): void {
  table('Five functions', 'Objects', 'truce render', 'kpt with five cats', 'Faster by');
  for (const [objects = 0, target] of [
    [20, 3],
    [200, 8],
    [2000, 25],
  ]) {
    const kpt = onFreshPackage(
      objects,
      FIVE.map(() => 'cat'),
      ['kpt', 'fn', 'render', '--allow-exec'],
    );
    const [ours, theirs] = compare(
      onFreshPackage(objects, FIVE, node('truce', 'render')),
      ...(versionOf('kpt', 'version') ? [kpt] : []),
    );
    row(objects, cell(ours), cell(theirs), verdict(ratio(theirs, ours), 'at least', target));
  }
}

/** A rendered and committed repository of packages, with a change staged in one. */
function repository(packages: number, objectsEach = 20): string {
  const cwd = mkdtempSync(join(scratch, 'repository-'));
  for (let number = 0; number < packages; number++)
    writePackage(join(cwd, `team-${number}`), `team-${number}`, objectsEach, FIVE);
  const git = (...args: string[]): Buffer =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], { cwd });
  git('init', '--quiet');
  execFileSync(process.execPath, node('truce', 'render').slice(1), { cwd, stdio: 'ignore' });
  git('add', '.');
  git('commit', '--quiet', '--message', 'Render');
  appendFileSync(
    join(cwd, 'team-0/app-0.yaml'),
    '---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: new, namespace: team-0}\n',
  );
  git('add', '.');
  return cwd;
}

function largeRepository(): void {
  const folders = [repository(500), repository(1)];
  table('One changed package', 'Command', 'Among 500', 'Alone', 'Slower by');
  for (const argument of ['--staged', 'team-0']) {
    const [among, alone] = compare(
      ...folders.map((cwd) => ({ command: node('truce', 'render', '--check', argument), cwd, exitCode: 1 })),
    );
    row(`\`render --check ${argument}\``, cell(among), cell(alone), verdict(ratio(among, alone), 'at most', 1.3));
  }
}

function plans(): void {
  table('A plan', 'Change', '`truce plan`', '`render --check` of that package', 'Slower by');
  const measurePlan = (change: string, cwd: string, target: number): void => {
    const [plan, check] = compare(
      { command: node('truce', 'plan'), cwd },
      { command: node('truce', 'render', '--check', 'team-0'), cwd, exitCode: 1 },
    );
    row(change, cell(plan), cell(check), verdict(ratio(plan, check), 'at most', target));
  };
  measurePlan('One package among 500', repository(500), 2);
  const large = repository(1, 20_000);
  measurePlan('One of the 5,000 files of 20,000 objects', large, 2.5);
  execFileSync('sh', ['-c', 'sed -i s/1.4.2/1.4.3/ team-0/app-*.yaml'], { cwd: large });
  measurePlan('All of those files', large, 2.5);
}

function scaling(): void {
  table('Ten times the input', 'Work', '2,000 objects', '20,000 objects', 'Time', 'Memory');
  const scale = (label: string, runFor: (objects: number) => Run): void => {
    const [small, large] = compare(runFor(2000), runFor(20_000));
    const memory = (large?.megabytes ?? NaN) / (small?.megabytes ?? NaN);
    row(label, cell(small), cell(large), verdict(ratio(large, small), 'at most', 12), verdict(memory, 'at most', 12));
  };
  for (const name of functionNames) {
    scale(name, (objects) => ({
      command: node(`truce-${name}`),
      input: file(`${objects}.yaml`, workFor(name, objects)),
    }));
  }
  for (const args of [['render'], ['render', '--diff'], ['eval', 'set-managed-by'], ['init']]) {
    scale(`truce ${args.join(' ')}`, (objects) => onFreshPackage(objects, FIVE, node('truce', ...args)));
  }
  scale('truce audit', (objects) => ({ command: node('truce', 'audit'), cwd: repository(objects / 20) }));
  scale('truce snapshot', (objects) => ({
    command: node('truce', 'snapshot', '--cluster', 'east'),
    input: file(`${objects}.yaml`, applications(objects).flat().join('---\n')),
  }));
}

const SECTIONS = { function: oneFunction, render: wholePipeline, repository: largeRepository, plan: plans, scaling };
const chosen = process.argv.slice(2);
try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model ?? 'unknown processor'}`);
  for (const [name, section] of Object.entries(SECTIONS)) if (chosen.length === 0 || chosen.includes(name)) section();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
