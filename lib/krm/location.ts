/** Works out from an orchestrator's annotations where each item of a ResourceList lives. */
import { posix } from 'node:path';
import { getIn, type Node, textIn } from '../yaml';
import { INDEX, LEGACY_INDEX, LEGACY_PATH, PACKAGE_PATH, PATH } from './annotations';
import { ANNOTATIONS, type Location } from './resource';

function slashed(path: string | undefined): string | undefined {
  return path?.includes('\\') ? path.replaceAll('\\', '/') : path;
}

/** The nearest of the folders that holds the path, or `.`. */
export function enclosingPackage(path: string, packages: ReadonlySet<string>): string {
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
    if (packages.has(path.slice(0, end))) return path.slice(0, end);
  }
  return '.';
}

/**
 * `kpt fn render` gives paths from each item's own package, and that package's folder on the host. Other callers give
 * paths from the root, where the Kptfiles show the packages.
 */
export function locateItems(items: readonly Node[]): Location[] {
  const claims = items.map((item) => {
    const annotations = getIn(item, ANNOTATIONS);
    return {
      path: slashed(textIn(annotations, PATH) ?? textIn(annotations, LEGACY_PATH)),
      index: Number(textIn(annotations, INDEX) ?? textIn(annotations, LEGACY_INDEX)),
      host: slashed(textIn(annotations, PACKAGE_PATH)),
    };
  });
  const hosts = [...new Set(claims.map(({ host }) => host))].filter((host) => host !== undefined);
  const [root = '/'] = hosts.sort((a, b) => a.length - b.length);
  const folders = new Map(hosts.map((host) => [host, posix.relative(`/${root}`, `/${host}`) || '.']));
  const packages = new Set(claims.flatMap(({ path }) => (path?.endsWith('/Kptfile') ? posix.dirname(path) : [])));

  return claims.map(({ path, index, host }) => {
    const folder = host === undefined ? undefined : folders.get(host);
    return {
      path: path !== undefined && folder !== undefined && folder !== '.' ? `${folder}/${path}` : path,
      index: Number.isInteger(index) && index >= 0 && index < 2 ** 31 ? index : undefined,
      package: folder ?? enclosingPackage(path ?? '', packages),
    };
  });
}
