/** Runs a well-known tool, such as kustomize. It takes files and no script, so it can do without `runProgram`'s real pipes. */
import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { onExit } from 'signal-exit';
import { type Ending, LIMITS, type Program } from './run';

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The absolute path of a program on the PATH. */
export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}

/** Starts it at once, and never rejects: if it cannot be started, that is its `stderr`. It is stopped if truce is. */
export function runTool({ file, args }: Program, env: NodeJS.ProcessEnv, limits = LIMITS): Promise<Ending> {
  const options = { env, maxBuffer: limits.outputBytes, timeout: limits.seconds * 1000 };
  return new Promise((end) => {
    const child = execFile(file, args, { ...options, encoding: 'buffer', killSignal: 'SIGKILL' }, (error, out, err) => {
      forget();
      const limit = error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER' ? 'outputBytes' : 'seconds';
      const hasStarted = child.pid !== undefined;
      end({
        stdout: out,
        stderr: hasStarted ? err.toString() : (error?.message ?? ''),
        exitCode: hasStarted ? child.exitCode : null,
        signal: child.signalCode,
        exceeded: child.killed ? limit : undefined,
      });
    });
    child.stdin?.end();
    const forget = onExit(() => void child.kill());
  });
}
