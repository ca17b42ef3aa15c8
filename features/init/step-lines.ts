/** The line per step that says what the next render would do. Only paths come out of here, never a value. */
import { byStage, type StepRun } from '../../lib/engine';
import { count, groupBy, Resource, type Result, some } from '../../lib/krm';
import { changesBetween, isRemoval } from '../../lib/kube/differences';
import { messages } from './messages';

const PATHS_SHOWN = 3;

const PHRASES = {
  add: (objects: string) => `add ${objects}`,
  delete: (objects: string) => `delete ${objects}`,
  remove: (objects: string, paths: string) => `remove ${paths} from ${objects}`,
  change: (objects: string, paths: string) => `change ${paths} in ${objects}`,
};

/** What a step does to one object, which is not kept in memory for this. */
interface Effect {
  readonly verb: keyof typeof PHRASES;
  readonly object: string;
  readonly paths: readonly string[];
}

export interface StepForecast extends Pick<StepRun, 'call' | 'failure'> {
  readonly effects: readonly Effect[];
}

/** Has to be called right after the step. */
export function forecastStep({ call, failure, added, dropped, edits }: StepRun): StepForecast {
  const whole = (verb: Effect['verb'], objects: readonly Resource[]): Effect[] =>
    objects.map((object) => ({ verb, object: object.toString(), paths: [] }));
  const edited = edits().flatMap(({ resource, before }): Effect | [] => {
    const changes = changesBetween(new Resource(before), resource);
    if (changes.length === 0) return [];
    const verb = changes.every(isRemoval) ? 'remove' : 'change';
    return { verb, object: resource.toString(), paths: changes.map(({ keyedPath }) => keyedPath) };
  });
  return { call, failure, effects: [...whole('add', added), ...whole('delete', dropped), ...edited] };
}

/** As in "add ResourceGroup shop/shop and remove spec.replicas from 3 objects". */
function describeEffects(effects: readonly Effect[]): string {
  const phrases = [...groupBy(effects, ({ verb }) => verb)].map(([verb, alike]) => {
    const objects = alike.length === 1 ? alike[0].object : count(alike.length, 'object');
    const paths = new Set(alike.flatMap((effect) => effect.paths));
    return PHRASES[verb](objects, some([...paths], PATHS_SHOWN));
  });
  return phrases.join(' and ');
}

function packagesOf(steps: readonly StepForecast[]): number {
  return new Set(steps.map(({ call }) => call.place?.file)).size;
}

/** For one function's steps, in one package or in several. */
function lineFor(steps: readonly [StepForecast, ...StepForecast[]], isRepeat: boolean): Result {
  const isOnePackage = packagesOf(steps) === 1;
  const changed = packagesOf(steps.filter(({ effects }) => effects.length > 0));
  const failed = packagesOf(steps.filter(({ failure }) => failure));
  const parts: string[] = [];
  if (changed > 0) {
    const across = changed > 1 ? ` across ${count(changed, 'package')}` : '';
    parts.push(describeEffects(steps.flatMap(({ effects }) => effects)) + across);
  }
  if (failed > 0) parts.push(isOnePackage ? 'fail' : `fail in ${count(failed, 'package')}`);
  const { step, place } = steps[0].call;
  const effects = parts.join(', and ') || 'change nothing';
  const line = messages.result('forecast', { ...(isOnePackage && place), step: step.name, effects });
  // Where init has had nothing to do, that a step has nothing either is no news.
  return { ...line, isSummary: isRepeat && parts.length === 0 };
}

/** Unless each package gets lines of its own, there is one per function however many packages there are. */
export function stepLines(
  steps: readonly StepForecast[],
  { perPackage, isRepeat }: { readonly perPackage: boolean; readonly isRepeat: boolean },
): Result[] {
  const ordered = perPackage ? steps : steps.toSorted((a, b) => byStage(a.call.step, b.call.step));
  const byLine = groupBy(ordered, ({ call }) => `${call.step.name} ${perPackage ? (call.place?.file ?? '') : ''}`);
  return [...byLine.values()].map((alike) => lineFor(alike, isRepeat));
}
