/** The wire format between an orchestrator and a function. */
import { formatPath, isAbsent, itemsOf, Mapping, type Node, Sequence, type Stream, textIn, toNode } from '../yaml';
import { once } from './collections';
import { Document } from './document';
import { parseInput } from './input';
import { messages } from './messages';
import { withoutOrchestratorKeys } from './orchestrators/anchored-annotations';
import {
  closesAfterNewMetadata,
  endsWithComment,
  insertBeforeLast,
  withItemsLast,
} from './orchestrators/closing-comments';
import { locateItems, withPathAnnotations } from './orchestrators/location';
import { Orchestrator } from './orchestrators/orchestrator';
import { NOWHERE, type Resource } from './resource';
import type { Result } from './result';
import { printable } from '../text/wording';

const API_VERSIONS = ['config.kubernetes.io/v1', 'config.kubernetes.io/v1alpha1'];

function findList({ documents }: Stream): Mapping {
  const [list, ...others] = documents.filter((document) => !isAbsent(document));
  if (!list) throw messages.failure('input-empty');
  const kind = textIn(list, 'kind');
  if (!(list instanceof Mapping) || kind !== 'ResourceList') {
    throw messages.failure('not-a-resource-list', {
      reason: kind === undefined ? 'it has no kind' : `it is a ${kind}`,
    });
  }

  const invalid = (fault: string): Error => messages.failure('invalid-resource-list', { fault });
  const apiVersion = textIn(list, 'apiVersion') ?? '';
  const items = list.get('items');
  if (!API_VERSIONS.includes(apiVersion)) {
    throw invalid(`it has apiVersion "${apiVersion}" instead of ${API_VERSIONS.join(' or ')}`);
  }
  if (others.length > 0) throw invalid('it is one of several documents');
  if (!isAbsent(items) && !(items instanceof Sequence)) throw invalid('its items are not a list');
  return list;
}

function resultNode({ code, severity, message, resource, field, file }: Result): Node {
  const { path = file, index } = resource?.location ?? NOWHERE;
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
    tags: { code },
  });
}

/** The map with these items under the key, as an edit of the list that is there. */
function withList(map: Mapping, key: string, items: readonly Node[]): Mapping {
  const old = map.get(key);
  return map.with(key, Sequence.of(items, old instanceof Sequence ? old : undefined));
}

function withResults(list: Mapping, results: readonly Result[]): Mapping {
  if (results.length === 0) return list;
  const append = (map: Mapping, key: string): Mapping =>
    withList(map, key, itemsOf(map.get(key)).concat(results.map(resultNode)));
  // Early functions wrapped their results in a map.
  const earlier = list.get('results');
  return earlier instanceof Mapping ? list.with('results', append(earlier, 'items')) : append(list, 'results');
}

export class ResourceList {
  readonly items: readonly Resource[];
  readonly config: Node | undefined;
  readonly orchestrator: Orchestrator;
  private readonly stream: Stream;
  private readonly list: Mapping;
  private readonly documents: readonly Document[];

  /** Throws an InputError for text that is no ResourceList. */
  constructor(text: string) {
    this.stream = parseInput(text);
    this.list = findList(this.stream);
    this.config = this.list.get('functionConfig');
    const nodes = itemsOf(this.list.get('items'));
    const locations = once(() => locateItems(nodes));
    this.documents = nodes.map((node, position) => new Document(node, () => locations()[position] ?? NOWHERE));
    this.items = this.documents.flatMap(({ resources }) => resources);
    this.orchestrator = new Orchestrator(nodes, this.config);
  }

  /** The input text, changed to hold these items and with the results added. */
  print(items: readonly Resource[], results: readonly Result[]): string {
    const wanted = new Set(items);
    const remaining = this.documents.flatMap((document) => document.edited(wanted) ?? []);
    const edited = this.editedList(remaining, this.newNodes(items), results);

    const atRiskOfDoubling = remaining.filter(closesAfterNewMetadata);
    const kptRestoresThem = atRiskOfDoubling.length > 0 && this.orchestrator.isKpt;
    const documents = this.stream.documents.map((document) => (document === this.list ? edited : document));
    return this.stream.print(documents, {
      expand: withoutOrchestratorKeys,
      withoutClosingComments: kptRestoresThem ? atRiskOfDoubling : [],
    }).text;
  }

  /** The items that the input did not have. kustomize writes no files, so it needs no paths for them. */
  private newNodes(items: readonly Resource[]): Node[] {
    if (items === this.items) return [];
    const read = new Set(this.items);
    const added = items.filter((item) => !read.has(item));
    return this.orchestrator.kustomize ? added.map(({ node }) => node) : withPathAnnotations(added, this.items);
  }

  private editedList(remaining: readonly Node[], added: readonly Node[], results: readonly Result[]): Mapping {
    const { list } = this;
    if (this.documents.length + added.length === 0) return withResults(list, results);
    if (!endsWithComment(list)) return withResults(withList(list, 'items', remaining.concat(added)), results);
    return withItemsLast(withResults(withList(list, 'items', insertBeforeLast(remaining, added)), results));
  }
}
