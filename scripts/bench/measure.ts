import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { inScratch } from './scratch';

export interface Run {
  readonly command: readonly string[];
  /** A file for stdin. */
  readonly input?: string;
  readonly cwd?: string;
  /** Further variables. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  readonly exitCode?: number;
  /** Runs before each start, off the clock. */
  readonly prepare?: () => void;
}

/** Of the whole process. */
export interface Measurement {
  readonly ms: number;
  /** User and system time, on all cores. */
  readonly cpuMs: number;
  readonly megabytes: number;
}

// Node spends some 50 ms at each start on extra certificates, whatever the script.
const ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

const MAX_STARTS = 21;

/** The command for one of our executables, on the Node that runs the benchmark. */
export function ours(executable: string, ...args: string[]): string[] {
  return [process.execPath, resolve('dist', executable), ...args];
}

/** '' for a program that is not on PATH. */
export function versionOf(program: string, argument: string): string {
  const { error, stdout } = spawnSync(program, [argument], { encoding: 'utf8' });
  return error ? '' : stdout.trim();
}

/** Returns what the command printed, or with `ignore` nothing. Throws unless it exits as expected. */
export function execute({ command, input, cwd, env, exitCode = 0 }: Run, output: 'pipe' | 'ignore' = 'pipe'): string {
  const [program = '', ...args] = command;
  const stdin = input === undefined ? 'ignore' : openSync(input, 'r');
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: { ...ENV, ...env },
    stdio: [stdin, output, 'pipe'],
    maxBuffer: 2 ** 30,
  });
  if (stdin !== 'ignore') closeSync(stdin);
  if (error) throw error;
  if (status !== exitCode)
    throw new Error(`${command.join(' ')} exited with ${String(status)}: ${String(stderr).slice(0, 500)}`);
  return output === 'pipe' ? String(stdout) : '';
}

function measureOnce(run: Run): Measurement {
  const usage = inScratch('usage');
  const command = ['/usr/bin/time', '--quiet', '--format=%U %S %M', `--output=${usage}`, ...run.command];
  run.prepare?.();
  const began = performance.now();
  execute({ ...run, command }, 'ignore');
  const ms = performance.now() - began;
  const [user = NaN, system = NaN, kibibytes = NaN] = readFileSync(usage, 'utf8').split(' ').map(Number);
  return { ms, cpuMs: (user + system) * 1000, megabytes: (kibibytes * 1024) / 1e6 };
}

function medianOf(samples: readonly Measurement[]): Measurement {
  const median = (field: keyof Measurement): number => {
    const sorted = samples.map((sample) => sample[field]).sort((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
  };
  return { ms: median('ms'), cpuMs: median('cpuMs'), megabytes: median('megabytes') };
}

/**
 * Medians, with the runs taking turns so that all meet the same load. Each is started again until it has had `seconds`
 * in all, so a slow one is started once. An undefined run, as of a program that is not installed, has no measurement.
 */
export function measure(runs: readonly (Run | undefined)[], seconds: number): (Measurement | undefined)[] {
  const series = runs.map((run) => ({ run, samples: [] as Measurement[] }));
  for (let round = 0; round < MAX_STARTS; round++) {
    for (const { run, samples } of series) {
      const spent = samples.reduce((sum, { ms }) => sum + ms, 0);
      if (run && spent < seconds * 1000) samples.push(measureOnce(run));
    }
  }
  return series.map(({ run, samples }) => run && medianOf(samples));
}
