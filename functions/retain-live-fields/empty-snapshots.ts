/** `kubectl get … | truce snapshot > live-east.yaml` leaves an empty file when it fails, and only its name says what it was. */
import type { Run } from './messages';

const SNAPSHOT_FILE = /(^|\/)live(-[^/]+)?\.ya?ml$/;
const FILE_NAME = /\/[^/]*$/;

/** Finds none under kpt or kustomize, which send nothing of an empty file. */
export function emptySnapshotFiles({ items, layout, caller: { holds } }: Run): string[] {
  if (!holds) return [];
  const { files } = layout;
  const folders = items.flatMap(
    (item) => layout.rootPackageOf(item) ?? layout.pathOf(item)?.replace(FILE_NAME, '') ?? [],
  );
  const paths = new Set([...new Set(folders)].flatMap((folder) => files.below(folder)));
  const snapshots = [...paths].filter((path) => SNAPSHOT_FILE.test(path) && holds(path) && !files.isHidden(path));
  return snapshots.filter((path) => files.read(path)?.text?.trim() === '');
}
