/** The wire format between an orchestrator and a function. */
import {
  formatPath,
  getIn,
  isAbsent,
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

export class ResourceList {
  readonly items: readonly Resource[];
  readonly config: Node | undefined;
  readonly caller: Caller;
  /** Whether the caller shows results. kustomize does not, and neither does a pipe from `kpt fn source`. */
  readonly showsResults: boolean;
  private readonly stream: Stream;
  private readonly root: Mapping;
  private readonly documents: readonly Document[];

  /** Throws a YamlError or an InputError for text that is no ResourceList. */
  constructor(text: string) {
    this.stream = new Stream(text);
    this.root = findRoot(this.stream);
    this.config = this.root.get('functionConfig');
    const nodes = itemsOf(this.root.get('items'));
    const locations = locateItems(nodes);
    this.documents = nodes.map((node, position) => new Document(node, locations[position] ?? NOWHERE));
    this.items = this.documents.flatMap(({ resources }) => resources);

    const someItemHas = (key: string): boolean => nodes.some((node) => getIn(getIn(node, ANNOTATIONS), [key]));
    const fromKpt = someItemHas(SEQUENCE_INDENT);
    this.showsResults = fromKpt && someItemHas(ID);
    this.caller = {
      kustomize:
        !fromKpt && (someItemHas(KUSTOMIZE_ID) || getIn(this.config, [...ANNOTATIONS, FUNCTION]) !== undefined),
      partial: FILTERED.some(someItemHas)
        ? "kpt's selectors filtered its input; remove them from this step"
        : undefined,
    };
  }

  /** The input text, changed to hold these items and with the results appended. */
  print(items: readonly Resource[], results: readonly Result[]): string {
    const kept = new Set(items);
    const nodes = this.documents.flatMap((document) => document.edited(kept) ?? []);
    for (const item of this.items) kept.delete(item);
    const list = extend(this.root.get('items'), nodes.concat([...kept].map((item) => this.withPath(item))));
    let root: Node = list.size === 0 && this.documents.length === 0 ? this.root : this.root.with('items', list);

    if (results.length > 0) {
      // Early functions wrapped their results in a map.
      const path = this.root.get('results') instanceof Mapping ? ['results', 'items'] : ['results'];
      const earlier = getIn(root, path);
      root = setIn(root, path, extend(earlier, itemsOf(earlier).concat(results.map(resultNode))));
    }
    const documents = this.stream.documents.map((document) => (document === this.root ? root : document));
    // kpt puts its annotations into an anchored `annotations` map, where a pod template's alias would pick them up.
    return this.stream.print(documents, (aliased) => omitKeys(aliased, isTransient)).text;
  }

  private withPath({ node, location: { path } }: Resource): Node {
    if (path === undefined || this.caller.kustomize) return node;
    return [LEGACY_PATH, PATH].reduce<Node>((item, key) => setIn(item, [...ANNOTATIONS, key], toNode(path)), node);
  }
}

function extend(basis: Node | undefined, items: readonly Node[]): Sequence {
  return Sequence.of(items, basis instanceof Sequence ? basis : undefined);
}
