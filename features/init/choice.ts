/** The steps and settings that the user has asked for. They are checked before any folder is looked at. */
import { InputError, isError } from '../../lib/krm';
import { checkSilenced } from '../../lib/krm/silence';
import type { KubeFunction } from '../../lib/engine/function';
import { configMapOf, splitSettings } from '../../cli/function-settings';
import { functionsNamed, USUAL_STEPS } from '../catalog';
import { readAnyConfig } from '../../lib/engine/step-settings';
import { messages } from './messages';

export interface ChosenStep {
  readonly fn: KubeFunction;
  readonly settings: ReadonlyMap<string, string>;
  /** Whether the user has named it, so that another function of its stage does not stand in for it. */
  readonly isNamed: boolean;
}

function checkSettings({ fn, settings }: ChosenStep): void {
  const { config, errors } = readAnyConfig(configMapOf(settings), fn);
  const fault = [...errors, ...checkSilenced(config?.silence ?? [], fn.settings.codes)].find(isError);
  if (fault) throw new InputError({ ...fault, message: `--set for ${fn.settings.name}: ${fault.message}` });
}

/** Takes the values of `--steps`, if it was given, and those of `--set`. */
export function chooseSteps(lists: readonly string[] | undefined, assignments: readonly string[]): ChosenStep[] {
  const functions = lists ? functionsNamed(lists.join(',')) : USUAL_STEPS;
  if (functions.length === 0) throw messages.failure('no-steps');
  const settings = splitSettings(assignments, functions);
  const steps = functions.map((fn) => ({
    fn,
    settings: settings.get(fn) ?? new Map<string, string>(),
    isNamed: lists !== undefined || settings.has(fn),
  }));
  steps.forEach(checkSettings);
  return steps;
}
