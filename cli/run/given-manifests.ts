/** Manifests that a command only reads: folders and files, or what a program has printed on stdin. */
import { dirname } from 'node:path';
import type { Result } from '../../lib/krm';
import { type Manifests, manifestsOf } from '../../lib/kube/layout/arrivals';
import { isInFolder } from '../../lib/kube/layout/files';
import { Layout } from '../../lib/kube/layout/layout';
import { listFolder, listSingleFiles } from '../files/listing';
import { commonFolder, slashed } from '../files/paths';
import { readPrinted, STDIN_PATH } from '../files/printed';
import { type Finding, toFinding } from '../output/finding';
import { distinctInputs } from './evaluation';
import type { Visible } from './hiding';
import { hiddenBelow, templateNotes } from './left-alone';
import type { Surroundings } from './surroundings';
import { Workspace } from './workspace';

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

/** As for `truce eval`, each folder is read by itself, and all the single files together. */
export function manifestsAt(
  surroundings: Surroundings,
  { paths: given, note }: Visible,
  { verbose = false } = {},
): GivenManifests {
  const { tree } = surroundings;
  const { folders, files } = distinctInputs(given);
  const parts = folders.map((folder) => ({
    listing: listFolder(tree, folder),
    holds: (path: string) => isInFolder(path, slashed(folder)),
  }));
  if (files.length > 0) {
    const paths = new Set(files.map(slashed));
    const root = commonFolder(files.map((file) => dirname(file)));
    parts.push({ listing: listSingleFiles(tree, root, files), holds: (path) => paths.has(path) });
  }
  const read = parts.map(({ listing, holds }) => ({ workspace: new Workspace(surroundings, listing), holds }));
  const workspaces = read.map(({ workspace }) => workspace);
  for (const workspace of workspaces) workspace.report(templateNotes(workspace));
  const notes = [...note, ...(verbose ? workspaces.flatMap(hiddenBelow) : [])].map((result) => toFinding(result));
  return {
    groups: read.map(({ workspace: { layout, items }, holds }) => manifestsOf(layout, items, holds)),
    findings: [...notes, ...workspaces.flatMap(({ findings }) => findings)],
    locate(result) {
      const { resource, field } = result;
      const places = resource ? workspaces.map((workspace) => workspace.placeOf(resource, field)) : [];
      return toFinding(
        result,
        places.find(({ file }) => file !== undefined),
      );
    },
  };
}
