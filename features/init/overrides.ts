/** Finds the steps that undo what a subpackage's step of the same function was set up for. */
import { isDeepStrictEqual } from 'node:util';
import { count, groupBy, type Matcher, type Resource, type Result, selectionMatcher } from '../../lib/krm';
import { KPTFILE } from '../../lib/repo/packages/kptfile';
import { shortPath } from '../../lib/repo/tree/paths';
import { type AnyConfig, readAnyConfig } from '../../lib/engine/step-settings';
import type { Workspace } from '../../lib/repo/workspace';
import { messages } from './messages';
import type { StepRun } from './step-runs';

interface Configured {
  readonly run: StepRun;
  /** When it has run, among the steps of the render. */
  readonly turn: number;
  readonly config: AnyConfig;
  readonly selects: Matcher;
}

function configured(run: StepRun, turn: number): Configured {
  const { pipeline, step, fn } = run;
  const { config = {} } = readAnyConfig(pipeline.configOf(step), fn);
  const isTarget = selectionMatcher(config);
  return { run, turn, config, selects: (item) => (step.inputFilter?.(item) ?? true) && isTarget(item) };
}

/** Whether the outer step, which has changed the object, goes against the steps that a subpackage has for it. */
function goesAgainst(outer: Configured, inner: readonly Configured[], resource: Resource): boolean {
  const selecting = inner.filter(({ selects }) => selects(resource));
  // With equal settings, the outer step has only seen more of the package.
  return selecting.every(({ turn, config }) => turn < outer.turn && !isDeepStrictEqual(config, outer.config));
}

/** The subpackages that hold the path and lie below the package `folder`, the nearest first. */
function packagesBetween(workspace: Workspace, path: string, folder: string): string[] {
  const holder = workspace.packageOf(path);
  return holder === folder || holder === '.' ? [] : [holder, ...packagesBetween(workspace, holder, folder)];
}

function overridesAmong(steps: readonly Configured[], workspace: Workspace): Result[] {
  const byPackage = groupBy(steps, ({ run }) => run.pipeline.folder);
  // No subpackage has had a say about an object that the render itself makes.
  const stored = new Set(workspace.items);
  return steps.flatMap((outer) => {
    const { pipeline, step, fn, edits } = outer.run;
    const clashes = edits.flatMap(({ resource }) => {
      const folder = packagesBetween(workspace, workspace.pathOf(resource), pipeline.folder).find((each) => {
        const inner = byPackage.get(each);
        return inner !== undefined && goesAgainst(outer, inner, resource);
      });
      return folder !== undefined && stored.has(resource) ? { folder, resource } : [];
    });
    return [...groupBy(clashes, ({ folder }) => folder)].map(([folder, [first, ...others]]) =>
      messages.result('overrides-subpackage', {
        ...pipeline.placeOf(step.field),
        step: fn.settings.name,
        objects: first.resource.toString() + (others.length > 0 ? ` and ${count(others.length, 'other')}` : ''),
        them: others.length > 0 ? 'them' : 'it',
        kptfile: shortPath(workspace.absolute(`${folder}/${KPTFILE}`)),
      }),
    );
  });
}

/** `runs` are those of one render, in their order. */
export function overriddenSteps(runs: readonly StepRun[], workspace: Workspace): Result[] {
  if (workspace.subpackages.size === 0) return [];
  const steps = runs.filter(({ hasFailed }) => !hasFailed).map(configured);
  return [...groupBy(steps, ({ run }) => run.fn).values()].flatMap((ofOne) => overridesAmong(ofOne, workspace));
}
