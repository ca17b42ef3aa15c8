import { Mapping, type Node, Sequence, textOf } from '../yaml';
import { type Location, Resource } from './resource';

function listItems(node: Mapping): Sequence | undefined {
  const items = node.get('items');
  return items instanceof Sequence && textOf(node.get('kind'))?.endsWith('List') ? items : undefined;
}

/** A document of a file, or an item of a ResourceList: one object, a List of them, or something else altogether. */
export class Document {
  readonly resources: readonly Resource[];
  private readonly members: readonly Document[] | undefined;

  constructor(
    private readonly node: Node,
    location: Location,
    inList = false,
  ) {
    const isMap = node instanceof Mapping;
    this.members = isMap ? listItems(node)?.items.map((item) => new Document(item, location, true)) : undefined;
    this.resources =
      this.members?.flatMap(({ resources }) => resources) ?? (isMap ? [new Resource(node, location, inList)] : []);
  }

  /** The document with its resources as they are now; undefined if it was an object that is not among `kept`. */
  edited(kept: ReadonlySet<Resource>): Node | undefined {
    const { node, members } = this;
    if (!(node instanceof Mapping)) return node;
    const list = members && listItems(node);
    if (!list) return this.resources.find((resource) => kept.has(resource))?.node;
    const items = members.flatMap((member) => member.edited(kept) ?? []);
    const same = items.length === list.size && items.every((item, position) => item === list.items[position]);
    return same ? node : node.with('items', Sequence.of(items, list));
  }
}
