import { CATALOG } from '../../features/catalog';
import { builtInStepFor, type Call, evaluationJob, foreignStepFor, reportingUntracked } from '../../lib/engine';
import { Checkout, findParts, looksLikeSetting, requireOnlyPipe, resolveGiven, STDIN_PATH, View } from '../../lib/repo';
import { type Node, toNode } from '../../lib/yaml';
import { orCurrentFolder } from '../arguments';
import { JobBatch } from '../batch';
import { CHANGE_OPTIONS, changeOptions, REQUIRE_TRACKED_OPTION, STAGED_OPTION } from '../change-options';
import type { Arguments, Command } from '../command';
import { PULL_OPTION, pullPolicyIn } from '../consent';
import type { Exit } from '../exit';
import { runFilter } from '../filter';
import { FN_CONFIG_OPTION, readAnySettings, readSettings } from '../function-settings';
import { messages } from '../messages';
import { nothingToDo } from '../output/report';
import { REPORT_OPTIONS } from '../report-options';
import { refusePipedManifests } from '../unasked-stdin';

/** The program or image that an option names, as entries of a Kptfile would. */
function entriesIn({ allValues }: Arguments): Node[] {
  return ['exec', 'image'].flatMap((key) => (allValues.get(key) ?? []).map((value) => toNode({ [key]: value })));
}

/** `-` may also come before the names, since Helm 4 can only add the user's words after those of the plugin. */
function readWords(args: Arguments): { names: string; paths: readonly string[] } {
  const { positionals } = args;
  if (entriesIn(args).length > 0) return { names: '', paths: positionals };
  const namesAt = positionals[0] === STDIN_PATH ? 1 : 0;
  return { names: positionals[namesAt] ?? '', paths: positionals.filter((_, position) => position !== namesAt) };
}

/** To name it here is to allow it. */
function callOfEntry(args: Arguments, entry: Node): Call {
  const step = builtInStepFor(entry, CATALOG) ?? foreignStepFor(entry, { exec: true, images: pullPolicyIn(args) }, {});
  if (!step) throw messages.failure('only-kpt', { image: args.values.get('image') ?? '' });
  return { step, config: readAnySettings(args) };
}

function readCalls(args: Arguments): Call[] {
  const [entry, second] = entriesIn(args);
  if (second) throw messages.failure('two-functions');
  if (entry) return [callOfEntry(args, entry)];
  const functions = CATALOG.named(readWords(args).names);
  if (functions.length === 0) throw messages.failure('no-function');
  const configs = readSettings(args, functions);
  return functions.map((step) => ({ step, config: configs.get(step) }));
}

async function evaluateFiles(args: Arguments, paths: readonly string[]): Promise<Exit> {
  const calls = readCalls(args);
  const word = paths.find(looksLikeSetting);
  if (word !== undefined) throw messages.failure('setting-as-path', { word });
  const options = changeOptions(args);
  const stdinNotes = paths.length === 0 ? refusePipedManifests({ waits: true, mayUseUp: true }) : [];
  const staged = args.flags.has('staged');
  const view = new View({ staged });
  const { visible, parts, description, notes } = findParts(view, orCurrentFolder(paths).map(resolveGiven), options);
  if (parts.length === 0) return nothingToDo([...stdinNotes, ...notes], options);
  const checkout = new Checkout(view, visible);
  const jobs = parts.map((part) => evaluationJob(checkout, part, calls));
  const batch = new JobBatch({ ...options, sideBySide: entriesIn(args).length > 0 }, [...stdinNotes, ...notes]);
  await batch.run(staged || args.flags.has('require-tracked') ? reportingUntracked(jobs) : jobs);
  return batch.finish(description);
}

export const evaluate: Command = {
  summary: 'Run functions over folders, files or a stream.',
  synopses: [
    'truce eval NAME [PATH...] [OPTIONS] [-- key=value...]',
    'truce eval NAME,NAME... [PATH...] [OPTIONS] [-- NAME.key=value...]',
    'truce eval NAME[,NAME...] - [OPTIONS] [-- NAME.key=value...]',
    'truce eval (--exec CMD | --image IMAGE) [PATH... | -] [OPTIONS] [-- key=value...]',
  ],
  description: `Runs functions over folders or files (default: .), with or without a Kptfile.
Several run in the order of a pipeline, whatever the order of their names.
With "-", reads YAML on stdin and writes it to stdout, with the findings on stderr.
"truce eval NAME --help" shows the function's settings.`,
  options: [
    { name: 'exec', value: 'CMD', help: 'Run this program as the function, split into words as kpt does.' },
    { name: 'image', value: 'IMAGE', help: 'Run this image as the function.' },
    PULL_OPTION,
    FN_CONFIG_OPTION,
    ...CHANGE_OPTIONS,
    REQUIRE_TRACKED_OPTION,
    STAGED_OPTION,
    ...REPORT_OPTIONS,
  ],
  operands: { first: 'functions' },
  help(args) {
    const pages = CATALOG.named(readWords(args).names).map((fn) => fn.help());
    return pages.length > 0 ? pages.join('\n') : undefined;
  },
  run(args) {
    const { paths } = readWords(args);
    if (!paths.includes(STDIN_PATH)) return evaluateFiles(args, paths);
    return runFilter(args, () => {
      requireOnlyPipe(paths);
      return readCalls(args);
    });
  },
};
