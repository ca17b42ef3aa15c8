/** The ResourceList that somebody else's function gets. It is what kpt would send, in the items' own text. */
import { posix } from 'node:path';
import { ANNOTATIONS, configMapOf, type Resource } from '../../krm';
import {
  FILTERED,
  ID,
  INDEX,
  LEGACY_ID,
  LEGACY_INDEX,
  LEGACY_PATH,
  ORCHESTRATOR,
  PACKAGE_PATH,
  PATH,
} from '../../krm/annotations';
import { entriesOf, getIn, type Mapping, type Node, ownLines, setIn, textOf, toNode } from '../../yaml';

/** Where a step runs. A step of `truce eval` has none of this. */
export interface Placement {
  /** The absolute folder of its package. With it, each item's path is given from the item's own package. */
  readonly packageFolder?: string;
  /** The folder of its `configPath`, where new items without a path go. */
  readonly configFolder?: string;
  /** With `selectors` or `exclude`, it may mean to delete all that it gets. */
  readonly hasSelectors?: boolean;
}

export interface SentItem {
  readonly resource: Resource;
  readonly id: string;
  /** The folder that `path` is given from, itself from the step's package. */
  readonly base: string;
  /** Undefined for an item of a stream. */
  readonly path: string | undefined;
  readonly index: string;
}

export interface Request {
  readonly text: string;
  readonly items: readonly SentItem[];
  readonly placement: Placement;
}

function numbered(resources: readonly Resource[], { packageFolder }: Placement): SentItem[] {
  const counts = new Map<string | undefined, number>();
  return resources.map((resource, position) => {
    const { path, package: holder } = resource.location;
    const index = counts.get(path) ?? 0;
    counts.set(path, index + 1);
    const base = packageFolder === undefined ? '.' : holder;
    const fromBase = base === '.' ? path : path?.slice(base.length + 1);
    return { resource, id: String(position + 1), base, path: fromBase, index: String(index) };
  });
}

function annotated({ resource, id, base, path, index }: SentItem, placement: Placement, isPartial: boolean): Mapping {
  const annotations = {
    [LEGACY_INDEX]: index,
    [LEGACY_PATH]: path,
    [LEGACY_ID]: id,
    [INDEX]: index,
    [PATH]: path,
    [ID]: id,
    [PACKAGE_PATH]: placement.packageFolder && posix.join(placement.packageFolder, base),
    [FILTERED[0]]: isPartial ? id : undefined,
    [ORCHESTRATOR]: 'truce',
  };
  // Setting them on the resource itself gives a fault its file and line.
  const { node: before } = resource;
  resource.setAll(
    Object.entries(annotations).flatMap(([key, value]) =>
      value === undefined ? [] : { path: [...ANNOTATIONS, key], value: toNode(value) },
    ),
  );
  const { node } = resource;
  resource.replace(before);
  return node;
}

/** Settings that stand in a Kptfile or on the command line have no name yet, and their values may be of any type. */
function functionConfig(config: Node | undefined): Node | undefined {
  if (!config || getIn(config, ['metadata'])) return config;
  const data = getIn(config, ['data']);
  if (!data) return undefined;
  const asText = entriesOf(data).map(([key, value]) => [key, textOf(value) ?? ''] as const);
  return setIn(configMapOf(asText), ['metadata', 'name'], toNode('function-input'));
}

function indented(node: Node, firstIndent: string): string {
  const lines = ownLines(node).map((line, position) => (position === 0 ? firstIndent + line : line && `  ${line}`));
  return `${lines.join('\n')}\n`;
}

/** @param isPartial The items are not the whole package, which a function can then tell as it does under kpt. */
export function requestFor(
  resources: readonly Resource[],
  config: Node | undefined,
  placement: Placement,
  isPartial: boolean,
): Request {
  const items = numbered(resources, placement);
  const itemTexts = items.map((item) => indented(annotated(item, placement, isPartial), '- '));
  const settings = functionConfig(config);
  const text = [
    'apiVersion: config.kubernetes.io/v1\nkind: ResourceList\n',
    items.length === 0 ? 'items: []\n' : `items:\n${itemTexts.join('')}`,
    settings ? `functionConfig:\n${indented(settings, '  ')}` : '',
  ].join('');
  return { text, items, placement };
}
