import { readConfig, type Result } from '../../lib/krm';
import type { Settings } from '../../lib/krm/schema';
import type { FilePlace } from '../output/finding';
import type { Pipeline } from './pipeline';

interface StepSettings<Config> {
  /** Undefined if the pipeline has no such step, or its config has errors. */
  readonly config?: Config | undefined;
  readonly errors: readonly Result[];
  readonly place?: FilePlace;
}

/** The settings of the pipeline's first step that runs a function, for a command that has to agree with it. */
export function settingsOfStep<Config>(pipeline: Pipeline, settings: Settings<Config>): StepSettings<Config> {
  const step = pipeline.steps.find(({ fn }) => fn?.settings.name === settings.name);
  return step
    ? { ...readConfig(pipeline.configOf(step), settings), place: pipeline.placeOf(step.field) }
    : { errors: [] };
}
