/** For the commands that hold manifests against what kubectl has printed. */
import { isTerminal, type Resource, STDIN } from '../lib/krm';
import { isPipe, readLiveObjects, requireOnlyPipe, STDIN_PATH } from '../lib/repo';
import type { Arguments, Option } from './command';
import { messages } from './messages';

export const LIVE_OPTION: Option = {
  name: 'live',
  value: 'FILE',
  help: 'Read the live objects from a file instead of stdin. May be repeated.',
};

interface LiveInput {
  /** Those of the manifests' paths that are `-` or another pipe, and the rest. */
  readonly pipes: readonly string[];
  readonly onDisk: readonly string[];
  readonly readLive: () => Resource[];
}

/** `example` is the command's usual form, for an error. */
export function liveInput(args: Arguments, paths: readonly string[], example: string): LiveInput {
  const sources = [...new Set(args.allValues.get(LIVE_OPTION.name) ?? [STDIN_PATH])];
  if (sources.includes(STDIN_PATH) && isTerminal(STDIN)) throw messages.failure('owners-usage', { example });
  if (paths.includes(STDIN_PATH)) {
    requireOnlyPipe(paths);
    if (sources.includes(STDIN_PATH)) throw messages.failure('stdin-taken');
  }
  const pipes = paths.filter((path) => path === STDIN_PATH || isPipe(path));
  return {
    pipes,
    onDisk: paths.filter((path) => !pipes.includes(path)),
    readLive: () => sources.flatMap((source) => readLiveObjects(source)),
  };
}
