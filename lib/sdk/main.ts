/** Makes a function the program. kpt deletes the package if one ends with exit code 0 and no output, so none may. */
import { deliver, FAILURE, respondToArguments } from '../engine/executable';
import type { KrmFunction } from '../engine/function';
import { messageOf } from '../krm';
import { STDERR, write } from '../krm/stdio';
import { tuneForShortRun } from '../krm/v8-tuning';
import { requireFunction } from './checks';

/** Our own output goes to the descriptor itself. Node's streams take milliseconds to set up, so that waits for a use. */
function sendLogsToStderr(): void {
  const stdout = Object.getOwnPropertyDescriptor(process, 'stdout');
  Object.defineProperty(process, 'stdout', { ...stdout, get: () => process.stderr });
  // A console that has logged already has kept the real stream.
  for (const method of ['log', 'info', 'debug'] as const) {
    console[method] = (...values: unknown[]) => {
      console.error(...values);
    };
  }
}

/** Node's `import` of a module that was compiled to CommonJS gives its whole exports as the default. */
function defaultOf(module: unknown): unknown {
  const exported = (Object(module) as { default?: unknown }).default;
  return exported === undefined ? module : defaultOf(exported);
}

export async function main(given: KrmFunction | Promise<unknown>): Promise<void> {
  tuneForShortRun();
  sendLogsToStderr();
  let complaint: string | undefined =
    'the function has not finished: it called process.exit, crashed, or waits for a promise that never settles';
  process.on('exit', () => {
    if (complaint === undefined) return;
    write(STDERR, `error: ${complaint}\n`);
    process.exitCode = FAILURE;
  });
  try {
    const fn = given instanceof Promise ? defaultOf(await given) : given;
    requireFunction(fn);
    deliver(fn, await respondToArguments(fn, process.argv.slice(2)));
    complaint = undefined;
  } catch (error) {
    complaint = messageOf(error);
  }
}
