/** Runs the hand-over on each given path, with the settings that its package has for strip-retained-fields. */
import { dirname, posix } from 'node:path';
import { type Call, type Job, Pipeline } from '../../lib/engine';
import { itemsAfter } from '../../lib/engine/job';
import type { Matcher, Resource } from '../../lib/krm';
import { inputFilterOf } from '../../lib/kube/kptfile-step';
import {
  type Checkout,
  enclosingPackages,
  type GivenPath,
  listFolder,
  type Part,
  type Tree,
  Workspace,
} from '../../lib/repo';
import { isInFolder } from '../../lib/repo/layout/files';
import { CATALOG } from '../catalog';

/** The outermost package at or above the path, if there is one. */
export function rootPackageOf(tree: Tree, { path, isFolder }: GivenPath): string | undefined {
  return enclosingPackages(tree, isFolder ? path : dirname(path)).at(-1);
}

/** One for each pipeline entry that strips, and one with the default settings for all other objects. */
function callsByKptfiles(workspace: Workspace, { step }: Call): Call[] {
  const kptfiles = workspace.items.filter((item) => item.isKptfile);
  const pipelines = kptfiles.map(
    (kptfile) => new Pipeline(workspace, CATALOG, posix.dirname(workspace.pathOf(kptfile))),
  );
  const entries = pipelines.flatMap((pipeline) =>
    pipeline.entries.filter((entry) => entry.step?.name === step.name).map((entry) => ({ pipeline, entry })),
  );
  const isIn = ({ folder }: Pipeline, item: Resource): boolean => isInFolder(workspace.pathOf(item), folder);
  const calls = entries.map(({ pipeline, entry }): Call => {
    const isSelected = inputFilterOf(entry.node) ?? (() => true);
    const inputFilter: Matcher = (item) => isIn(pipeline, item) && isSelected(item);
    return { step, config: pipeline.configOf(entry), place: pipeline.placeOf(entry.field), inputFilter };
  });
  const isInNoPipeline: Matcher = (item) => !entries.some(({ pipeline }) => isIn(pipeline, item));
  // An overlay may have no item of its own.
  return calls.length === 0 || workspace.items.some(isInNoPipeline)
    ? [...calls, { step, config: undefined, inputFilter: isInNoPipeline }]
    : calls;
}

/** Part of a package is read with all the rest, which has its settings and may have the owners. */
export function handOverJob(checkout: Checkout, part: Part, rootPackage: string | undefined, call: Call): Job {
  const root = rootPackage ?? part.root;
  return {
    root,
    open: () => new Workspace(checkout, rootPackage === undefined ? part.list() : listFolder(checkout.tree, root)),
    async run(runner) {
      const { source: workspace } = runner;
      for (const each of call.config ? [call] : callsByKptfiles(workspace, call)) {
        itemsAfter(
          await runner.run({ place: { file: root }, ...each, caller: { holds: part.holds } }, workspace.items),
        );
      }
      return workspace.items;
    },
  };
}
