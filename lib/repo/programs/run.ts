/** Runs somebody else's program on a text, within limits. */
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once as next } from 'node:events';
import { closeSync, constants, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { onExit } from 'signal-exit';
import { once, systemCodeOf } from '../../krm';
import { MAX_INPUT_BYTES } from '../../krm/stdio';

export interface Program {
  readonly file: string;
  readonly args: readonly string[];
  /** Ends what the program has started and what would outlive it. It may be called again. */
  readonly cleanUp?: () => void;
}

export interface Limits {
  readonly seconds: number;
  readonly outputBytes: number;
}

/** kpt's time limit, and as much output as truce takes as input. */
export const LIMITS: Limits = { seconds: 300, outputBytes: MAX_INPUT_BYTES };

const STDERR_BYTES_KEPT = 64 * 1024;

export interface Ending {
  readonly stdout: Buffer;
  /** Its last part, if it is long. */
  readonly stderr: string;
  /** Null if a signal has ended the program. */
  readonly exitCode: number | null;
  readonly signal: string | null;
  /** The limit for which it was stopped. */
  readonly exceeded: keyof Limits | undefined;
}

interface Streams {
  readonly theirs: readonly number[];
  readonly stdout: Socket;
  readonly stderr: Socket;
}

/**
 * Node's own pipes are sockets, which a script cannot open as /dev/stdin or /dev/stderr. So the program gets a file and
 * two real pipes, whose names are gone before it starts.
 */
function openStreams(input: string): Streams {
  const folder = mkdtempSync(join(tmpdir(), 'truce-'));
  try {
    const [stdin, stdout, stderr] = [join(folder, 'in'), join(folder, 'out'), join(folder, 'err')];
    writeFileSync(stdin, input);
    execFileSync('mkfifo', [stdout, stderr]);
    const reader = (pipe: string): Socket =>
      new Socket({ fd: openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
    const readers = { stdout: reader(stdout), stderr: reader(stderr) };
    return { ...readers, theirs: [openSync(stdin, 'r'), openSync(stdout, 'w'), openSync(stderr, 'w')] };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function start({ file, args, cleanUp }: Program, { theirs }: Streams): ChildProcess {
  try {
    // In a process group of its own, it can be ended with all that it has started.
    return spawn(file, args, { stdio: [...theirs], detached: !cleanUp });
  } finally {
    for (const descriptor of theirs) closeSync(descriptor);
  }
}

/**
 * An engine that is killed while it starts a container leaves one behind that it does not know of. So it is asked to
 * end first. What it has made in the meantime goes with the second clean-up.
 */
function endEngine(child: ChildProcess, cleanUp: () => void): void {
  child.kill('SIGTERM');
  cleanUp();
  child.kill('SIGKILL');
  cleanUp();
}

function endGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(-pid, signal);
  } catch (error) {
    const hasEndedAlready = systemCodeOf(error) === 'ESRCH';
    if (!hasEndedAlready) throw error;
  }
}

async function runNow(program: Program, input: string, limits: Limits): Promise<Ending> {
  const streams = openStreams(input);
  let child: ChildProcess | undefined;
  let exceeded: keyof Limits | undefined;
  function stop(): void {
    if (child && program.cleanUp) endEngine(child, program.cleanUp);
    // When truce is stopped, a script may tidy up. At a limit, truce waits for its end.
    else if (child) endGroup(child, exceeded ? 'SIGKILL' : 'SIGTERM');
    // Whatever else still writes to them ends with that.
    streams.stdout.destroy();
    streams.stderr.destroy();
  }
  function stopFor(limit: keyof Limits): void {
    exceeded ??= limit;
    stop();
  }

  const chunks: Buffer[] = [];
  let stderr = Buffer.alloc(0);
  streams.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    if (streams.stdout.bytesRead > limits.outputBytes) stopFor('outputBytes');
  });
  streams.stderr.on('data', (chunk: Buffer) => {
    stderr = Buffer.concat([stderr, chunk]).subarray(-STDERR_BYTES_KEPT);
  });

  const timer = setTimeout(stopFor, limits.seconds * 1000, 'seconds');
  const forget = onExit(stop);
  try {
    child = start(program, streams);
    await Promise.all([next(child, 'exit'), next(streams.stdout, 'close'), next(streams.stderr, 'close')]);
  } finally {
    clearTimeout(timer);
    forget();
  }
  const { exitCode, signalCode: signal } = child;
  if (signal && !exceeded) program.cleanUp?.();
  return { stdout: Buffer.concat(chunks), stderr: stderr.toString(), exitCode, signal, exceeded };
}

const onePerCore = once(() => pLimit(availableParallelism()));

/** Waits for a free core first. Rejects only if the program cannot be started. It is stopped if truce is. */
export function runProgram(program: Program, input: string, limits = LIMITS): Promise<Ending> {
  return onePerCore()(() => runNow(program, input, limits));
}
