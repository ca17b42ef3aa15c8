/** Manifests that a command only reads: folders and files, or what a program has printed on stdin. */
import type { Result } from '../../lib/krm';
import { type Manifests, manifestsOf } from '../../lib/repo/layout/arrivals';
import { Layout } from '../../lib/repo/layout/layout';
import { readPrinted, STDIN_PATH } from '../../lib/repo/read/printed';
import { type Finding, toFinding } from '../../cli/output/finding';
import type { Visible } from '../../cli/run/hiding';
import { distinctInputs, partsOf } from '../../lib/repo/packages/inputs';
import { hiddenBelow, templateNotes } from '../../lib/repo/read/left-alone';
import type { Checkout } from '../../lib/repo/checkout';
import { Workspace } from '../../lib/repo/workspace';

export interface GivenManifests {
  readonly groups: readonly Manifests[];
  /** What came up while they were read. After an error, objects are missing. */
  readonly findings: readonly Finding[];
  /** Gives a result about one of the objects its file and line. */
  readonly locate: (result: Result) => Finding;
}

export function printedManifests(): GivenManifests {
  const { resources } = readPrinted(STDIN_PATH);
  return {
    groups: [manifestsOf(Layout.ofItems(resources), resources, () => false)],
    findings: [],
    locate: (result) => toFinding(result),
  };
}

export function manifestsAt(
  checkout: Checkout,
  { paths: given, note }: Visible,
  { verbose }: { readonly verbose: boolean },
): GivenManifests {
  const parts = partsOf(checkout.tree, distinctInputs(given));
  const read = parts.map(({ list, holds }) => ({ workspace: new Workspace(checkout, list()), holds }));
  const workspaces = read.map(({ workspace }) => workspace);
  for (const workspace of workspaces) workspace.report(templateNotes(workspace));
  const notes = [...note, ...(verbose ? workspaces.flatMap(hiddenBelow) : [])].map((result) => toFinding(result));
  return {
    groups: read.map(({ workspace: { layout, items }, holds }) => manifestsOf(layout, items, holds)),
    findings: [...notes, ...workspaces.flatMap(({ findings }) => findings)],
    locate(result) {
      const { resource, field } = result;
      const places = resource ? workspaces.map((workspace) => workspace.placeOf(resource, field)) : [];
      const place = places.find(({ file }) => file !== undefined);
      return toFinding(result, place);
    },
  };
}
