/** What else lies in an object's folder. A function's items leave out what is hidden, a template or built elsewhere. */
import { posix } from 'node:path';
import { groupBy, memoized, type Resource } from '../../krm';
import { idKey } from '../../kube/object-id';
import { areKeptApart } from '../../kube/sync-selectors';
import type { Layout } from './layout';
import { roleByPath } from './roles';

interface Folder {
  readonly byIdentity: ReadonlyMap<string, readonly Resource[]>;
  readonly unparsedTexts: readonly string[];
}

function lookInto(layout: Layout, folder: string): Folder {
  const paths = layout.files.below(folder).filter((path) => posix.dirname(path) === folder);
  const withObjects = paths.filter((path) => roleByPath(layout.kustomizations, path)?.holdsObjects ?? true);
  const objects = withObjects.flatMap((path) => layout.objectsIn(path) ?? []);
  const unparsed = withObjects.filter((path) => !layout.objectsIn(path));
  return {
    byIdentity: groupBy(objects, idKey),
    unparsedTexts: unparsed.map((path) => layout.files.read(path)?.text ?? ''),
  };
}

/** Tells whether the evidence is in another folder than the target, and may have a twin of the target beside it. */
export function twinTest(layout: Layout): (evidence: Resource, target: Resource) => boolean {
  const contentsOf = memoized((folder: string) => lookInto(layout, folder));
  const folderOf = (object: Resource): string => posix.dirname(layout.pathOf(object) ?? '');
  return (evidence, target) => {
    const folder = folderOf(evidence);
    if (folder === folderOf(target)) return false;
    const contents = contentsOf(folder);
    const namesakes = contents.byIdentity.get(idKey(target)) ?? [];
    return (
      namesakes.some((other) => !areKeptApart(other, target)) ||
      contents.unparsedTexts.some((text) => text.includes(`kind: ${target.kind}`))
    );
  };
}
