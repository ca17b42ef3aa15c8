import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';

export interface Run {
  readonly command: readonly string[];
  /** A file for stdin. */
  readonly input?: string;
  readonly cwd?: string;
  readonly exitCode?: number;
  /** Runs before each start, off the clock. */
  readonly prepare?: () => void;
}

export interface Measurement {
  readonly ms: number;
  readonly megabytes: number;
}

// Node spends some 50 ms at each start on extra certificates, whatever the script.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** Rounds go on for this long, between the two bounds. */
const BUDGET_MS = 8000;
const [MIN_ROUNDS, MAX_ROUNDS] = [5, 41];

/** '' for a program that is not on PATH. */
export function versionOf(program: string, argument: string): string {
  const { error, stdout } = spawnSync(program, [argument], { encoding: 'utf8' });
  return error ? '' : stdout.trim();
}

function start({ command, input, cwd, exitCode = 0, prepare }: Run, wrapper: readonly string[] = []): number {
  prepare?.();
  const [program = '', ...args] = [...wrapper, ...command];
  const stdin = input === undefined ? 'ignore' : openSync(input, 'r');
  const began = performance.now();
  const { status, stderr } = spawnSync(program, args, {
    cwd,
    env,
    stdio: [stdin, 'ignore', 'pipe'],
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - began;
  if (stdin !== 'ignore') closeSync(stdin);
  if (status !== exitCode)
    throw new Error(`${[program, ...args].join(' ')} exited with ${String(status)}: ${String(stderr).slice(0, 500)}`);
  return ms;
}

/** Median whole-process times, with the runs taking turns so that all meet the same load. */
export function measure(runs: readonly Run[], scratchFile: string): Measurement[] {
  // The run that reads peak memory also warms the file cache.
  const samples = runs.map((run) => {
    start(run, ['/usr/bin/time', '--quiet', '--format=%M', `--output=${scratchFile}`]);
    return { run, times: [] as number[], megabytes: (Number(readFileSync(scratchFile, 'utf8')) * 1024) / 1e6 };
  });
  const deadline = performance.now() + BUDGET_MS;
  for (let round = 0; round < MAX_ROUNDS && (round < MIN_ROUNDS || performance.now() < deadline); round++) {
    for (const { run, times } of samples) times.push(start(run));
  }
  return samples.map(({ times, megabytes }) => ({
    ms: times.sort((a, b) => a - b)[times.length >> 1] ?? NaN,
    megabytes,
  }));
}
