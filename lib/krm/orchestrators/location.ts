/** The annotations that say which file an item of a ResourceList lives in. */
import { posix } from 'node:path';
import { getIn, type Node, setIn, textIn, toNode } from '../../yaml';
import { INDEX, LEGACY_INDEX, LEGACY_PATH, PACKAGE_PATH, PATH } from '../annotations';
import { groupBy, once } from '../collections';
import { enclosingPackage } from '../packages';
import { ANNOTATIONS, type Location, type Resource } from '../resource';

/** kpt refuses a result whose index is no 32-bit integer. */
const MAX_INDEX = 2 ** 31 - 1;

interface Stated {
  readonly path: string | undefined;
  readonly index: number | undefined;
  /** The absolute folder of the item's own package. */
  readonly hostFolder: string | undefined;
}

function slashed(path: string | undefined): string | undefined {
  return path?.includes('\\') ? path.replaceAll('\\', '/') : path;
}

function statedBy(item: Node): Stated {
  const annotations = getIn(item, ANNOTATIONS);
  const index = Number(textIn(annotations, INDEX) ?? textIn(annotations, LEGACY_INDEX));
  return {
    path: slashed(textIn(annotations, PATH) ?? textIn(annotations, LEGACY_PATH)),
    index: Number.isInteger(index) && index >= 0 && index <= MAX_INDEX ? index : undefined,
    hostFolder: slashed(textIn(annotations, PACKAGE_PATH)),
  };
}

/** Each package's folder from the root package, which is the outermost one. */
function packagesByHostFolder(stated: readonly Stated[]): Map<string | undefined, string> {
  const hostFolders = [...new Set(stated.flatMap(({ hostFolder }) => hostFolder ?? []))];
  const [root = '/'] = hostFolders.sort((a, b) => a.length - b.length);
  return new Map(hostFolders.map((folder) => [folder, posix.relative(`/${root}`, `/${folder}`) || '.']));
}

/**
 * `kpt fn render` gives paths from each item's own package, and that package's folder on the host. Other callers give
 * paths from the root, where the Kptfiles show the packages. Both become paths from the root:
 *
 *     path: app.yaml, package-path: /repo/shop/db      db/app.yaml, in the package db
 *     path: db/app.yaml, beside db/Kptfile             db/app.yaml, in the package db
 */
export function locateItems(items: readonly Node[]): Location[] {
  const stated = items.map(statedBy);
  const byHostFolder = packagesByHostFolder(stated);
  const withKptfile = new Set(stated.flatMap(({ path }) => (path?.endsWith('/Kptfile') ? posix.dirname(path) : [])));

  return stated.map(({ path, index, hostFolder }) => {
    const folder = byHostFolder.get(hostFolder);
    if (folder === undefined) return { path, index, package: enclosingPackage(path ?? '', withKptfile) };
    const isInSubpackage = path !== undefined && folder !== '.';
    return { path: isInSubpackage ? `${folder}/${path}` : path, index, package: folder };
  });
}

function annotated(node: Node, keys: readonly string[], value: string): Node {
  return keys.reduce((edited, key) => setIn(edited, [...ANNOTATIONS, key], toNode(value)), node);
}

/**
 * The new items, with the annotations that tell the orchestrator which file to put each in. kpt appends one item without
 * an index to a file, and refuses a second.
 */
export function withPathAnnotations(added: readonly Resource[], given: readonly Resource[]): Node[] {
  const indexes = new Map<Resource, number>();
  const givenByPath = once(() => groupBy(given, ({ location }) => location.path));
  for (const [path, items] of groupBy(added, ({ location }) => location.path)) {
    if (items.length === 1) continue;
    const last =
      givenByPath()
        .get(path)
        ?.reduce((highest, { location }) => Math.max(highest, location.index ?? 0), 0) ?? -1;
    for (const [position, item] of items.entries()) indexes.set(item, last + 1 + position);
  }
  return added.map((item) => {
    const [{ path }, index] = [item.location, indexes.get(item)];
    if (path === undefined) return item.node;
    const placed = annotated(item.node, [LEGACY_PATH, PATH], path);
    return index === undefined ? placed : annotated(placed, [LEGACY_INDEX, INDEX], String(index));
  });
}
