/** Runs an image with the engine that kpt would choose, confined as kpt confines it. */
import { spawnSync } from 'node:child_process';
import { messages } from '../messages';
import type { Program } from './run';

const ENGINES = ['docker', 'podman', 'nerdctl'];
/** kpt has renamed its variable. The newer name comes first. */
const ENGINE_VARIABLES = ['KRM_FN_RUNTIME', 'KPT_FN_RUNTIME'];

/** kpt's words, and the engines'. */
const PULL = { ifNotPresent: 'missing', always: 'always', never: 'never' };
export type PullPolicy = keyof typeof PULL;
export const PULL_POLICIES = Object.keys(PULL) as readonly PullPolicy[];

const CATALOGUE = 'gcr.io/kpt-fn';
const CONFINED = ['--network', 'none', '--user', 'nobody', '--security-opt=no-new-privileges'];
const SECONDS_TO_CLEAN_UP = 20;

/** What docker and podman print while they pull. */
const PULL_PROGRESS =
  /^(Unable to find image|\S+: Pulling from |[\da-f]{12}: |Digest: sha256:|Status: (Downloaded|Image is up)|Trying to pull |Getting image source|Copying (blob|config) |Writing manifest |Storing signatures)/;

export function isPullProgress(line: string): boolean {
  return PULL_PROGRESS.test(line);
}

function chosenEngine(): string {
  const variable = ENGINE_VARIABLES.find((name) => process.env[name]);
  if (variable === undefined) return 'docker';
  const given = process.env[variable] ?? '';
  if (ENGINES.includes(given.toLowerCase())) return given.toLowerCase();
  throw messages.failure('unknown-engine', { variable, given, engines: ENGINES.join(', ') });
}

/** A name without a slash is one of kpt's catalogue. */
function fullName(image: string): string {
  const prefix = process.env.KPT_IMAGE_PREFIX?.replace(/\/$/, '') ?? '';
  return image.includes('/') ? image : `${prefix || CATALOGUE}/${image}`;
}

export function containerOf(image: string, pullPolicy: PullPolicy): Program {
  const engine = chosenEngine();
  const name = `truce-${crypto.randomUUID()}`;
  const tell = (...args: string[]): void => {
    spawnSync(engine, args, { stdio: 'ignore', timeout: SECONDS_TO_CLEAN_UP * 1000 });
  };
  return {
    file: engine,
    args: ['run', '--rm', '-i', '--name', name, ...CONFINED, '--pull', PULL[pullPolicy], fullName(image)],
    // The container does not end with the program that has started it, and podman's `rm` alone waits for it to.
    cleanUp() {
      tell('kill', name);
      tell('rm', '--force', name);
    },
  };
}
