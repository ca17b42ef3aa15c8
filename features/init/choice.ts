/** The steps and settings that the user has asked for. They are checked before any folder is looked at. */
import { CODES } from '../../generated/codes';
import type { KrmFunction } from '../../lib/engine';
import { checkSilenced, configMapOf, InputError, isError, readConfig } from '../../lib/krm';
import { CATALOG } from '../catalog';
import { messages } from './messages';

/** The functions that need no preparation, and so suit any package. */
export const USUAL_STEPS = [
  'strip-retained-fields',
  'opt-in-reconciler',
  'generate-inventory',
  'set-managed-by',
  'disable-status',
];

export interface ChosenStep {
  readonly fn: KrmFunction;
  readonly settings: ReadonlyMap<string, string>;
  /** Whether the user has named it, so that another function of its stage does not stand in for it. */
  readonly isNamed: boolean;
}

/** Takes the values of `--steps`, if it was given. */
export function chooseFunctions(lists: readonly string[] = USUAL_STEPS): KrmFunction[] {
  const functions = CATALOG.named(lists.join(','));
  if (functions.length === 0) throw messages.failure('no-steps');
  return functions;
}

export function checkSettings({ fn, settings }: ChosenStep): void {
  const { config, errors } = readConfig(configMapOf(settings), fn.settings);
  const fault = [...errors, ...checkSilenced(config?.silence ?? [], CODES)].find(isError);
  if (fault) throw new InputError({ ...fault, message: `--set for ${fn.name}: ${fault.message}` });
}
