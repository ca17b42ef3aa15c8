/** Finds the steps that undo what a subpackage's step of the same function was set up for. */
import { isDeepStrictEqual } from 'node:util';
import type { StepRun } from '../../lib/engine';
import { groupBy, type Matcher, type Resource, type Result, selectionMatcher, some } from '../../lib/krm';
import { KPTFILE, shortPath, type Workspace } from '../../lib/repo';
import { messages } from './messages';

interface Mutation extends Pick<StepRun, 'call' | 'settings'> {
  /** When it has run, among the steps of the render. */
  readonly turn: number;
  readonly selects: Matcher;
  readonly edited: readonly Resource[];
}

/** Is told of the mutators of one render, in their order. */
export class Overrides {
  private readonly mutations: Mutation[] = [];

  constructor(private readonly workspace: Workspace) {}

  add({ call, settings, failure, edits }: StepRun): void {
    if (failure || this.workspace.subpackages.size === 0) return;
    const isTarget = selectionMatcher(settings ?? {});
    const selects: Matcher = (item) => (call.inputFilter?.(item) ?? true) && isTarget(item);
    // No subpackage has had a say about an object that the render itself makes.
    const edited = edits().flatMap(({ resource }) => (resource.isNew ? [] : resource));
    this.mutations.push({ call, settings, turn: this.mutations.length, selects, edited });
  }

  get warnings(): Result[] {
    return [...groupBy(this.mutations, ({ call }) => call.step).values()].flatMap((ofOneStep) => {
      const byPackage = groupBy(ofOneStep, ({ call }) => call.folder);
      return ofOneStep.flatMap((outer) => this.warningsFor(outer, byPackage));
    });
  }

  private warningsFor(outer: Mutation, byPackage: ReadonlyMap<string | undefined, Mutation[]>): Result[] {
    const { workspace } = this;
    const { step, folder: own, place } = outer.call;
    // With equal settings, the outer step has only seen more of the package.
    const overrules = ({ turn, settings }: Mutation): boolean =>
      turn < outer.turn && !isDeepStrictEqual(settings, outer.settings);
    /** The nearest subpackage around the path whose steps leave the object alone, or are overruled. */
    const overriddenAround = (path: string, object: Resource): string | undefined => {
      const folder = workspace.packageOf(path);
      if (folder === own || folder === '.') return undefined;
      const selecting = byPackage.get(folder)?.filter(({ selects }) => selects(object));
      return selecting?.every(overrules) ? folder : overriddenAround(folder, object);
    };

    const bySubpackage = groupBy(outer.edited, (object) => overriddenAround(workspace.pathOf(object), object));
    return [...bySubpackage].flatMap(([folder, objects]) => {
      if (folder === undefined) return [];
      const kptfile = shortPath(workspace.absolute(`${folder}/${KPTFILE}`));
      const details = { ...place, step: step.name, objects: some(objects.map(String), 1), kptfile };
      return messages.result('overrides-subpackage', details);
    });
  }
}
