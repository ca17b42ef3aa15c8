/** The kinds of step that start somebody else's function: a program, or an image. */
import { basename } from 'node:path';
import { count, type InputError, messageOf, type Result, systemCodeOf } from '../../krm';
import { commandWords } from '../../kube/kptfile-step';
import { isSecretText } from '../../kube/secrets';
import {
  containerOf,
  type Ending,
  isPullProgress,
  LIMITS,
  type Program,
  type PullPolicy,
  runProgram,
} from '../../repo';
import { MIB } from '../../yaml';
import type { Step, StepInput, StepOutput } from '../step';
import { acceptOutput } from './accept-output';
import { messages, OutputFault } from './messages';
import { type Placement, type Request, requestFor } from './request';
import { readResponse } from './response';
import { Remarks } from './results';

/** Names with a registry, a tag and a digest, and nothing that an engine would read as an option or a file. */
const IMAGE = /^[a-z\d][\w.-]*(:\d+)?(\/[a-z\d][\w.-]*)*(:\w[\w.-]*)?(@\w+:[\da-f]+)?$/i;

interface ForeignFunction {
  /** As the user has written it. */
  readonly label: string;
  readonly name: string;
  /** Throws if there is none to start. */
  readonly program: () => Program;
  /** A sentence for when the program is not there. */
  readonly ifMissing: (file: string) => string;
}

function notStarted({ label }: Pick<ForeignFunction, 'label'>, fault: string): InputError {
  return messages.failure('step-not-started', { label, fault });
}

async function start(fn: ForeignFunction, input: string): Promise<Ending> {
  const program = fn.program();
  try {
    return await runProgram(program, input);
  } catch (error) {
    const isMissing = systemCodeOf(error) === 'ENOENT' && messageOf(error).startsWith('spawn ');
    throw notStarted(fn, isMissing ? fn.ifMissing(program.file) : `The system says: ${messageOf(error)}.`);
  }
}

/** A sentence for a program that has not come to its end by itself. */
function interruptionOf({ exceeded, signal }: Ending): string | undefined {
  if (exceeded === 'seconds') return `It was stopped after ${count(LIMITS.seconds / 60, 'minute')}.`;
  if (exceeded) return `It was stopped after ${LIMITS.outputBytes / MIB} MiB of output.`;
  return signal ? `It was ended by ${signal}.` : undefined;
}

function outputOf({ label }: ForeignFunction, input: StepInput, request: Request, ending: Ending): StepOutput {
  const remarks = new Remarks(input.items, input.config);
  const ownStderr = ending.stderr.split('\n').filter((line) => !isPullProgress(line));
  const stderr = remarks.shown(ownStderr.join('\n'));
  const hasFailed = ending.exitCode !== 0;
  const results: Result[] = [];
  const failing = (fault: string, failure: StepOutput['failure']): StepOutput => {
    const details = { label, fault, exitCode: ending.exitCode ?? 'none', stderr: stderr || 'nothing' };
    return { items: input.items, results: [...results, messages.result('step-failed', details)], failure };
  };

  const interruption = interruptionOf(ending);
  if (interruption !== undefined) return failing(interruption, 'input');
  let output: Pick<StepOutput, 'items' | 'moves'> = { items: input.items };
  try {
    const response = readResponse(ending.stdout);
    for (const result of response.results) results.push(remarks.resultFor(result, hasFailed));
    if (!hasFailed && !input.isValidator)
      output = acceptOutput(request, response, input.mayCopy, input.caller.isStream ?? false);
  } catch (error) {
    if (!(error instanceof OutputFault)) throw error;
    // A function that fails need print nothing, and nor need a validator.
    const isExcused = hasFailed || (input.isValidator && ending.stdout.toString().trim() === '');
    if (!isExcused) return failing(remarks.shown(error.message), 'input');
  }
  if (hasFailed) return failing('It has ended with an error.', 'findings');
  if (stderr !== '') results.push(messages.result('step-info', { said: `Stderr: ${stderr}` }));
  return { ...output, results };
}

function foreignStep(fn: ForeignFunction, placement: Placement): Step {
  return {
    name: fn.name,
    stage: 'foreign',
    isForeign: true,
    async run(input) {
      const request = requestFor(input.items, input.config, placement, input.caller.partial !== undefined);
      return outputOf(fn, input, request, await start(fn, request.text));
    },
  };
}

export function execStep(exec: string, placement: Placement): Step {
  const [file, ...args] = commandWords(exec) ?? [];
  const name = basename(file ?? 'exec');
  const label = isSecretText(exec) ? name : exec.trim();
  function program(): Program {
    if (!file) throw notStarted({ label }, 'It names no program, or has a quote that is not closed.');
    return { file, args };
  }
  const ifMissing = (): string =>
    file?.includes('/')
      ? 'There is no such program, as seen from the current folder.'
      : 'There is no such program on PATH.';
  return foreignStep({ label, name, program, ifMissing }, placement);
}

export function imageStep(image: string, pullPolicy: PullPolicy, placement: Placement): Step {
  function program(): Program {
    if (!IMAGE.test(image)) throw notStarted({ label: image }, 'That is not the name of one image.');
    return containerOf(image, pullPolicy);
  }
  const ifMissing = (engine: string): string => `Install ${engine}, or name another engine in KRM_FN_RUNTIME.`;
  return foreignStep({ label: image, name: basename(image).replace(/[:@].*/, ''), program, ifMissing }, placement);
}
