/** Lists the files that kpt would read in a folder. */
import { lstatSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type Ignore from 'ignore';
import { enclosingPackages, KPTFILE, readFolder, searchFilter } from './discover';
import { onFile, Problem } from './finding';

export interface Listing {
  /** From the root, with `/` between names. */
  readonly files: string[];
  /** Files that look like manifests and are not read, each with the reason. */
  readonly passedOver: [path: string, reason: string][];
  /** The folders below the root that hold a Kptfile. */
  readonly subpackages: string[];
}

export const LINK =
  'this is a symbolic link. kpt follows it but truce does not, so its objects are not seen or listed in an inventory.';

/** Takes an absolute path, with a separator at the end for a folder. */
export type Hides = (path: string) => boolean;

/** kpt reads a `.krmignore` only at the top of a package, and it does not reach into subpackages. */
export function krmignore(folder: string): Hides {
  const file = join(folder, '.krmignore');
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return () => false;
  if (!stats.isFile())
    throw new Problem('it is not a regular file; truce follows no links, so put the patterns here.', { file });
  const ignore = require('ignore') as typeof Ignore;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(
    onFile('read', file, () => readFileSync(file, 'utf8')),
  );
  return (path) => patterns.ignores(relative(folder, path).replaceAll(sep, '/') + (path.endsWith(sep) ? '/' : ''));
}

function isManifestName(name: string): boolean {
  return name === KPTFILE || /\.(ya?ml|json)$/.test(name);
}

/** `kpt fn render` finds subpackages even in ignored folders, which `kpt fn eval` and `kpt live apply` do not. */
export function listFiles(root: string, hiddenSubpackages: boolean): Listing {
  const listing: Listing = { files: [], passedOver: [], subpackages: [] };
  const [holder] = enclosingPackages(root);

  function visit(folder: string, prefix: string, outer: Hides, skips: Hides | undefined): void {
    const entries = readFolder(folder);
    const isSubpackage = prefix !== '' && entries.some((entry) => entry.name === KPTFILE && !entry.isDirectory());
    if (isSubpackage) listing.subpackages.push(prefix.slice(0, -1));
    const hides = isSubpackage ? krmignore(folder) : outer;
    const stillSkips = isSubpackage ? undefined : skips;
    for (const entry of entries) {
      const path = folder + sep + entry.name;
      if (entry.isDirectory()) {
        const stays = entry.name === '.git' || stillSkips?.(path) === true || (!hiddenSubpackages && hides(path + sep));
        if (!stays) visit(path, `${prefix}${entry.name}/`, hides, stillSkips);
      } else if (isManifestName(entry.name) && (entry.name === KPTFILE || !hides(path))) {
        if (entry.isFile()) listing.files.push(prefix + entry.name);
        else if (entry.isSymbolicLink()) listing.passedOver.push([prefix + entry.name, LINK]);
      } else if (/\.(ya?ml|json)$/i.test(entry.name) && !hides(path)) {
        listing.passedOver.push([
          prefix + entry.name,
          'kpt and truce read only lower-case file extensions; rename the file.',
        ]);
      }
    }
  }

  visit(root, '', krmignore(holder ?? root), holder === undefined ? searchFilter(root) : undefined);
  return listing;
}
