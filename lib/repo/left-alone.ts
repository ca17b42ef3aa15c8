/** What there is to say about the files that no step edits. */
import { join, posix } from 'node:path';
import { count, groupBy, type Result } from '../krm';
import type { Files } from './layout/files';
import type { Layout } from './layout/layout';
import { chartOf, MANIFEST } from './layout/roles';
import { messages } from './messages';
import { hiddenNote } from './packages/truceignore';
import type { Listing } from './packages/walk';
import { type Contents, LIKELY_TEMPLATE } from './read/contents';
import { slashed } from './tree/paths';

/** A warning for each likely template, and one line for each chart. */
export function templateNotes({ root, files: paths }: Listing, contents: Contents, files: Files): Result[] {
  const likelyTemplates = contents.unparsed.filter(({ role }) => role === LIKELY_TEMPLATE);
  const notes = likelyTemplates.map(({ place }) => messages.result('likely-template', place));
  const prefix = posix.join(slashed(root), '/');
  for (const [chart, inChart] of groupBy(paths, (path) => chartOf(files, prefix + path))) {
    if (chart === undefined) continue;
    const file = posix.join(chart, 'templates');
    notes.push(messages.result('chart-templates', { file, files: count(inChart.length, 'file') }));
  }
  return notes;
}

/** Each file that is no plain manifest, with the reason. */
export function filesLeftAlone(listing: Listing, contents: Contents, layout: Layout): Result[] {
  const withRole = [...contents.manifests].flatMap(([path, { resources }]) => {
    const [first] = resources;
    const role = first && layout.roleOf(first);
    return role && role !== MANIFEST ? { path, role } : [];
  });
  const withoutObjects = contents.withoutObjects.map((path) => ({ path, role: contents.roleOf(path) }));
  const byRole = [...withRole, ...contents.unparsed, ...withoutObjects].map(({ path, role }) => ({
    path,
    reason: role ? `it is ${role.description}` : 'it holds no Kubernetes objects',
  }));
  const ignored = listing.ignored.map((path) => ({ path, reason: '.krmignore ignores it' }));
  const absolute = (path: string): string => join(listing.root, path);
  return [
    ...[...byRole, ...ignored].map(({ path, reason }) =>
      messages.result('left-alone', { file: absolute(path), reason }),
    ),
    ...hiddenNote(listing.hidden.map(absolute), { verbose: true }),
  ];
}
