/** Records what each mutator of a render really does. */
import { Resource } from '../../lib/krm';
import type { KubeFunction } from '../../lib/engine/function';
import type { Edit, Effects } from './effects';
import type { Pipeline } from '../../lib/engine/pipeline';
import type { RenderOptions } from '../../lib/engine/renderer';
import type { Step } from '../../lib/engine/steps';

export interface StepRun extends Effects {
  readonly pipeline: Pipeline;
  readonly step: Step;
  readonly fn: KubeFunction;
  readonly hasFailed: boolean;
}

/** Returns a watcher for the renderer, which adds to `runs` in the order in which the steps run. */
export function recordInto(runs: StepRun[]): NonNullable<RenderOptions['watch']> {
  return (pipeline, step, input) => {
    const nodesBefore = new Map(input.map((item) => [item, item.node]));
    return ({ items, failure }) => {
      const { fn, isValidator } = step;
      if (!fn || isValidator) return;
      const edits = items.flatMap((resource): Edit | [] => {
        const before = nodesBefore.get(resource);
        if (!before || before === resource.node) return [];
        return { resource, before: new Resource(before), after: new Resource(resource.node) };
      });
      const kept = new Set(items);
      const added = items.filter((item) => !nodesBefore.has(item));
      const dropped = input.filter((item) => !kept.has(item));
      runs.push({ pipeline, step, fn, edits, added, dropped, hasFailed: failure !== undefined });
    };
  };
}
