/** The wire format between an orchestrator and a function. */
import {
  entriesOf,
  formatPath,
  getIn,
  isAbsent,
  isFollowedByComment,
  itemsOf,
  Mapping,
  type Node,
  omitKeys,
  Sequence,
  setIn,
  Stream,
  textIn,
  toNode,
} from '../yaml';
import { FILTERED, FUNCTION, ID, isTransient, KUSTOMIZE_ID, LEGACY_PATH, PATH, SEQUENCE_INDENT } from './annotations';
import { once } from './collections';
import { Document } from './document';
import { InputError } from './error';
import type { Caller } from './function';
import { locateItems } from './location';
import type { Result } from './report';
import { ANNOTATIONS, NOWHERE, type Resource } from './resource';
import { printable } from './wording';

const API_VERSIONS = ['config.kubernetes.io/v1', 'config.kubernetes.io/v1alpha1'];

function findRoot({ documents }: Stream): Mapping {
  const [root, ...others] = documents.filter((document) => !isAbsent(document));
  if (!root) throw new InputError('the input is empty; expected a ResourceList on stdin');
  const kind = textIn(root, 'kind');
  if (!(root instanceof Mapping) || kind !== 'ResourceList') {
    const found = kind === undefined ? 'has no kind' : `is a ${kind}`;
    throw new InputError(`the input is not a ResourceList: it ${found}. To run on plain files, use "truce eval"`);
  }
  const apiVersion = textIn(root, 'apiVersion') ?? '';
  if (!API_VERSIONS.includes(apiVersion)) {
    throw new InputError(`the ResourceList has apiVersion "${apiVersion}"; expected ${API_VERSIONS.join(' or ')}`);
  }
  if (others.length > 0) throw new InputError('the input holds several documents; expected one ResourceList');
  const items = root.get('items');
  if (!isAbsent(items) && !(items instanceof Sequence)) throw new InputError("the ResourceList's items are not a list");
  return root;
}

function resultNode({ severity, message, resource, field }: Result): Node {
  const { path, index } = resource?.location ?? NOWHERE;
  return toNode({
    message: printable(message),
    severity,
    resourceRef: resource && {
      apiVersion: resource.apiVersion,
      kind: resource.kind,
      name: resource.name,
      namespace: resource.namespace || undefined,
    },
    field: field && { path: formatPath(field) },
    file: path === undefined ? undefined : { path, index },
  });
}

/** Tells callers apart by their annotations, each time that it is asked. */
class WireCaller implements Caller {
  constructor(
    private readonly items: readonly Node[],
    private readonly config: Node | undefined,
  ) {}

  private someItemHas(key: string): boolean {
    const path = [...ANNOTATIONS, key];
    return this.items.some((item) => getIn(item, path));
  }

  get kustomize(): boolean {
    if (this.someItemHas(SEQUENCE_INDENT)) return false;
    return this.someItemHas(KUSTOMIZE_ID) || getIn(this.config, [...ANNOTATIONS, FUNCTION]) !== undefined;
  }

  get partial(): string | undefined {
    const filtered = FILTERED.some((key) => this.someItemHas(key));
    return filtered ? "kpt's selectors filtered its input; remove them from this step" : undefined;
  }

  /** kustomize hides results, and so does a pipe from `kpt fn source`. */
  get showsResults(): boolean {
    return this.someItemHas(SEQUENCE_INDENT) && this.someItemHas(ID);
  }
}

export class ResourceList {
  readonly items: readonly Resource[];
  readonly config: Node | undefined;
  readonly caller: WireCaller;
  private readonly stream: Stream;
  private readonly root: Mapping;
  private readonly documents: readonly Document[];

  /** Throws a YamlError or an InputError for text that is no ResourceList. */
  constructor(text: string) {
    this.stream = new Stream(text);
    this.root = findRoot(this.stream);
    this.config = this.root.get('functionConfig');
    const nodes = itemsOf(this.root.get('items'));
    const locations = once(() => locateItems(nodes));
    this.documents = nodes.map((node, position) => new Document(node, () => locations()[position] ?? NOWHERE));
    this.items = this.documents.flatMap(({ resources }) => resources);
    this.caller = new WireCaller(nodes, this.config);
  }

  /** The input text, changed to hold these items and with the results added. */
  print(items: readonly Resource[], results: readonly Result[]): string {
    const kept = new Set(items);
    const nodes = this.documents.map((document) => document.edited(kept)).filter((node) => node !== undefined);
    for (const item of this.items) kept.delete(item);
    const added = kept.size > 0 && !this.caller.kustomize ? [...kept].map(withPath) : [...kept].map(({ node }) => node);

    // kpt gives a comment that closes an item to the key before it, and then restores it where it was, which doubles
    // it. So one that ends the whole text still does, and one that a new key would catch is left to kpt to restore.
    const restored = nodes.filter(closesAfterNewMetadata);
    const keepsEnding = this.root.keys.at(-1) === 'items' && isFollowedByComment(this.root);
    const all = keepsEnding ? nodes.slice(0, -1).concat(added, nodes.slice(-1)) : nodes.concat(added);
    let root: Node =
      all.length + this.documents.length === 0
        ? this.root
        : this.root.with('items', extend(this.root.get('items'), all));
    if (results.length > 0) {
      // Early functions wrapped their results in a map.
      const path = this.root.get('results') instanceof Mapping ? ['results', 'items'] : ['results'];
      const earlier = getIn(root, path);
      root = setIn(root, path, extend(earlier, itemsOf(earlier).concat(results.map(resultNode))));
    }
    if (keepsEnding)
      root = Mapping.of(
        entriesOf(root).sort(([a], [b]) => Number(a === 'items') - Number(b === 'items')),
        this.root,
      );

    const documents = this.stream.documents.map((document) => (document === this.root ? root : document));
    return this.stream.print(documents, {
      // kpt puts its annotations into an anchored `annotations` map, where a pod template's alias would pick them up.
      expand: (aliased) => omitKeys(aliased, isTransient),
      withoutClosingComments: restored.length > 0 && this.caller.showsResults ? restored : [],
    }).text;
  }
}

/**
 * Whether a comment closes the item right after metadata that a function has added. kpt moves a new map behind its own
 * annotations for the steps that follow, which can only know it by its single key.
 */
function closesAfterNewMetadata(item: Node): boolean {
  if (!isFollowedByComment(item)) return false;
  const [field, metadata] = entriesOf(item).at(-1) ?? [];
  const [name, map] = entriesOf(metadata).at(-1) ?? [];
  if (field !== 'metadata' || !(map instanceof Mapping)) return false;
  return name === 'annotations' ? !isTransient(map.keys.at(-1) ?? '') : map.size === 1;
}

function withPath({ node, location: { path } }: Resource): Node {
  if (path === undefined) return node;
  return [LEGACY_PATH, PATH].reduce<Node>((item, key) => setIn(item, [...ANNOTATIONS, key], toNode(path)), node);
}

function extend(basis: Node | undefined, items: readonly Node[]): Sequence {
  return Sequence.of(items, basis instanceof Sequence ? basis : undefined);
}
