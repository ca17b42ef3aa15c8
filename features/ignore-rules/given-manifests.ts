/** The manifests that the rules are for, which are only read: folders and files, or what a program has printed. */
import { Runner } from '../../lib/engine';
import type { Resource, Result } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { NO_FILE, type Origin, originOf } from '../../lib/kube/secrets';
import { type Checkout, type Parts, readPrinted, STDIN_PATH, Workspace } from '../../lib/repo';
import { type Manifests, manifestsOf } from '../../lib/repo/layout/arrivals';
import { Layout } from '../../lib/repo/layout/layout';

export interface GivenManifests {
  readonly groups: readonly Manifests[];
  /** What came up while they were read. After an error, objects are missing. */
  readonly problems: readonly Result[];
  readonly originOf: (variant: Variant) => Origin;
  /** Gives a result about one of the objects its file and line, or drops it if that file is hidden. */
  readonly locate: (result: Result) => readonly Result[];
}

export function printedManifests(): GivenManifests {
  const { resources } = readPrinted(STDIN_PATH);
  const groups = [manifestsOf(Layout.ofItems(resources), resources, () => false)];
  return { groups, problems: [], originOf: () => NO_FILE, locate: (result) => [result] };
}

export function manifestsIn(
  checkout: Checkout,
  { parts, notes }: Parts,
  options: { verbose: boolean },
): GivenManifests {
  const read = parts.map(({ list, holds }) => ({ workspace: new Workspace(checkout, list()), holds }));
  const workspaces = read.map(({ workspace }) => workspace);
  const isInIgnoredFile = (resource: Resource): boolean => workspaces.some((each) => each.isGitIgnored(resource));
  const problems = workspaces.flatMap((each) => [...new Runner(each).results, ...each.locate(each.notes(options))]);
  return {
    groups: read.map(({ workspace: { layout, items }, holds }) => manifestsOf(layout, items, holds)),
    problems: [...notes, ...problems],
    originOf: (variant) => originOf(variant, isInIgnoredFile),
    locate(result) {
      const { resource } = result;
      const holder = resource && workspaces.find((each) => each.placeOf(resource).file !== undefined);
      return holder ? holder.locate([result]) : [result];
    },
  };
}
