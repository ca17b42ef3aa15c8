import { readConfig, type Result, type Selection } from '../krm';
import type { Settings } from '../krm/schema';
import type { KubeFunction } from './function';
import type { Node } from '../yaml';
import type { FilePlace } from '../../cli/output/finding';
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

/** The keys that the functions' schemas share. The others are of unknown type. */
export interface AnyConfig extends Selection, Readonly<Record<string, unknown>> {
  readonly silence?: readonly string[];
}

/** For a caller that does not know which function it has. */
export function readAnyConfig(node: Node | undefined, fn: KubeFunction): StepSettings<AnyConfig> {
  return readConfig(node, fn.settings as Settings<AnyConfig>);
}
