/** What there is to say about the files that no function edits. */
import { posix } from 'node:path';
import { count, groupBy, type Result } from '../../krm';
import { chartOf, MANIFEST } from '../layout/roles';
import { hiddenNote } from '../../../cli/run/hiding';
import { messages } from '../messages';
import { describeUnparsed } from './contents';
import type { Workspace } from '../workspace';

/** A warning for each likely template, and one line for each chart. */
export function templateNotes(workspace: Workspace): Result[] {
  const { reading, layout, listing } = workspace;
  const likelyTemplates = reading.unparsed.filter(({ role }) => !role);
  const notes = likelyTemplates.map(({ fault: { file, line, column } }) =>
    messages.result('likely-template', { file, line, column }),
  );
  const filesByChart = groupBy(listing.files, (path) => chartOf(layout.files, workspace.inLayout(path)));
  for (const [chart, paths] of filesByChart) {
    if (chart === undefined) continue;
    const file = posix.join(chart, 'templates');
    notes.push(messages.result('chart-templates', { file, files: count(paths.length, 'file') }));
  }
  return notes;
}

/** One line that names all that `.truceignore` hides below the workspace's root. */
export function hiddenBelow(workspace: Workspace): Result[] {
  const paths = workspace.listing.hidden.map((path) => workspace.absolute(path));
  return hiddenNote(paths, { verbose: true });
}

/** Each file that is no plain manifest, with the reason. */
export function filesLeftAlone(workspace: Workspace): Result[] {
  const { reading, layout, listing } = workspace;
  const withRole = [...reading.manifests].flatMap(([path, { resources }]) => {
    const [first] = resources;
    const role = first && layout.roleOf(first);
    return role && role !== MANIFEST && !layout.isHidden(first) ? { path, reason: `it is ${role.description}` } : [];
  });
  const unparsed = reading.unparsed.map(({ path, role }) => ({ path, reason: `it is ${describeUnparsed(role)}` }));
  const withoutObjects = reading.withoutObjects.map((path) => {
    const role = reading.roleOf(path);
    return { path, reason: role ? `it is ${role.description}` : 'it holds no Kubernetes objects' };
  });
  const ignored = listing.ignored.map((path) => ({ path, reason: '.krmignore ignores it' }));
  const leftAlone = [...withRole, ...unparsed, ...withoutObjects, ...ignored].map(({ path, reason }) =>
    messages.result('left-alone', { file: workspace.absolute(path), reason }),
  );
  return [...leftAlone, ...hiddenBelow(workspace)];
}
