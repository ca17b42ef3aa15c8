/** What reading and writing entries has in common for all syncers. */
import { describeId, some } from '../../lib/krm';
import { getIn, itemsOf, type Node, textOf } from '../../lib/yaml';
import type { ObjectId } from '../../lib/kube/object-id';
import type { SyncerReport } from './messages';

/** The strings in one of an entry's lists. */
export function textsIn(entry: Node, key: string): string[] {
  return itemsOf(getIn(entry, [key])).flatMap((item) => textOf(item) ?? []);
}

/** For the objects whose entries name a list element by its position. */
export function warnOfPositions(objects: readonly ObjectId[], report: SyncerReport): void {
  if (objects.length > 0) report('entries-by-position', { objects: some([...new Set(objects.map(describeId))]) });
}
