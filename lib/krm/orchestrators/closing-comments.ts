/**
 * A comment that closes a file, such as `# [END web]`, reaches a function on the line after its item. When kpt reads
 * the output it gives that comment to the key before it, and then also restores the comment where it first was. If a
 * function has put anything new next to the comment, the file ends up with it twice. Two workarounds prevent that.
 */
import { entriesOf, isFollowedByComment, Mapping, type Node } from '../../yaml';
import { isTransient } from '../annotations';

/**
 * Whether the comment ends the whole ResourceList. It has to stay there, so whatever is new goes above the last item:
 *
 *     input             plainly appended      what we write
 *     items:            items:                results: …
 *     - kind: Pod       - kind: Pod           items:
 *     # [END web]       # [END web]           - kind: ResourceGroup
 *                       - kind: ResourceGroup - kind: Pod
 *                       results: …            # [END web]
 */
export function endsWithComment(list: Mapping): boolean {
  return list.keys.at(-1) === 'items' && isFollowedByComment(list);
}

export function insertBeforeLast(items: readonly Node[], added: readonly Node[]): Node[] {
  return items.slice(0, -1).concat(added, items.slice(-1));
}

export function withItemsLast(list: Mapping): Mapping {
  const isItems = (key: string): number => Number(key === 'items');
  const entries = list.entries().sort(([a], [b]) => isItems(a) - isItems(b));
  return Mapping.of(entries, list);
}

/**
 * Whether the comment would follow metadata that a function has added. Under kpt it is then left out, and kpt puts it
 * back, once:
 *
 *     input               what we write        the file afterwards
 *     - metadata:         - metadata:          metadata:
 *         name: a             name: a            name: a
 *       # [END a]             labels:            labels:
 *                               owner: kpt         owner: kpt
 *                                              # [END a]
 *
 * The later steps of a pipeline have to do the same. kpt hands them the new map behind its own annotations, where they
 * can only know it by its single key.
 */
export function closesAfterNewMetadata(item: Node): boolean {
  if (!isFollowedByComment(item)) return false;
  const [lastField, metadata] = entriesOf(item).at(-1) ?? [];
  const [lastMetadataKey, map] = entriesOf(metadata).at(-1) ?? [];
  if (lastField !== 'metadata' || !(map instanceof Mapping)) return false;
  if (lastMetadataKey !== 'annotations') return map.size === 1;
  // kpt appends its own annotations, so a key after them is a function's.
  return !isTransient(map.keys.at(-1) ?? '');
}
