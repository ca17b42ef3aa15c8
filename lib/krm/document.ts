import { child, Mapping, type Node, Sequence, textOf } from '../yaml';
import { type Location, Resource } from './resource';

function listItems(node: Node): Sequence | undefined {
  const items = child(node, 'items');
  return items instanceof Sequence && textOf(child(node, 'kind'))?.endsWith('List') ? items : undefined;
}

/** A document of a file, or an item of a ResourceList: one object, a List of them, or something else altogether. */
export class Document {
  private readonly resource: Resource | undefined;
  private readonly members: readonly Document[] | undefined;

  constructor(
    private readonly node: Node,
    locate?: () => Location,
    enclosingList?: Node,
  ) {
    this.members = listItems(node)?.items.map((item) => new Document(item, locate, enclosingList ?? node));
    this.resource = node instanceof Mapping && !this.members ? new Resource(node, locate, enclosingList) : undefined;
  }

  get resources(): Resource[] {
    return this.resource ? [this.resource] : (this.members?.flatMap(({ resources }) => resources) ?? []);
  }

  /** The document with its resources as they are now; undefined if it was an object that is not among `kept`. */
  edited(kept: ReadonlySet<Resource>): Node | undefined {
    const { node, members, resource } = this;
    if (resource) return kept.has(resource) ? resource.node : undefined;
    const list = listItems(node);
    if (!members || !list || !(node instanceof Mapping)) return node;
    const items = members.flatMap((member) => member.edited(kept) ?? []);
    const same = items.length === list.size && items.every((item, position) => item === list.items[position]);
    return same ? node : node.with('items', Sequence.of(items, list));
  }
}
