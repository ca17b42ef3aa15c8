/** Lists the files that kpt would read. */
import { dirname, join, resolve, sep } from 'node:path';
import type { Result } from '../../lib/krm';
import { MANIFEST_EXTENSION } from '../../lib/kube/layout/files';
import { isTemporary } from './claim';
import { enclosingPackages, type FolderFilter, KPTFILE, searchFilter } from './discover';
import { type Hides, krmignore } from './krmignore';
import { messages } from './messages';
import { isUndecodable } from './names';
import { pathFrom } from './paths';
import type { Tree } from './tree';

export interface Listing {
  readonly root: string;
  /** From the root, with `/` between names. */
  readonly files: string[];
  /** A warning for each file that looks like a manifest and is not read. */
  readonly passedOver: Result[];
  /** The links that may lead to a folder. kpt follows none of them either, so they need no warning. */
  readonly folderLinks: string[];
  /** The manifests and folders that `.krmignore` hides. */
  readonly ignored: string[];
  /** The folders below the root that hold a Kptfile. */
  readonly subpackages: string[];
  /** The folders that hold temporary files of another run, which may have been killed. */
  readonly littered: Set<string>;
}

function emptyListing(root: string): Listing {
  return { root, files: [], passedOver: [], folderLinks: [], ignored: [], subpackages: [], littered: new Set() };
}

const IN_ANY_CASE = new RegExp(MANIFEST_EXTENSION, 'i');

const SKIPS_NOTHING: FolderFilter = () => false;

function leadsToFile(tree: Tree, link: string): boolean {
  const target = tree.stat(link)?.linkTarget ?? '';
  return tree.stat(resolve(dirname(link), target))?.kind === 'file';
}

/** `kpt fn render` finds subpackages even in ignored folders, which `kpt fn eval` and `kpt live apply` do not. */
export function listFolder(tree: Tree, root: string, { hiddenSubpackages = false } = {}): Listing {
  const listing = emptyListing(root);

  /** `prefix` is the folder's path from the root, ending in `/`. */
  function visit(folder: string, prefix: string, outerHides: Hides, outerSkips: FolderFilter): void {
    const entries = tree.list(folder);
    const isSubpackage = prefix !== '' && entries.some(({ name, kind }) => name === KPTFILE && kind !== 'folder');
    if (isSubpackage) listing.subpackages.push(prefix.slice(0, -1));
    const hides = isSubpackage ? krmignore(tree, folder) : outerHides;
    const skips = isSubpackage ? SKIPS_NOTHING : outerSkips;

    for (const { name, kind } of entries) {
      const file = folder + sep + name;
      if (isUndecodable(tree, file)) {
        const mayHoldObjects = kind === 'folder' ? !skips(file) : IN_ANY_CASE.test(name);
        if (!mayHoldObjects) continue;
        // A package's inventory would lack those objects.
        const code = skips === SKIPS_NOTHING ? 'name-not-utf8' : 'name-passed-over';
        if (hides(kind === 'folder' ? file + sep : file)) listing.ignored.push(prefix + name);
        else listing.passedOver.push(messages.result(code, { file }));
      } else if (kind === 'folder') {
        if (name === '.git' || skips(file)) continue;
        if (!hiddenSubpackages && hides(file + sep)) listing.ignored.push(prefix + name);
        else visit(file, `${prefix}${name}/`, hides, skips);
      } else if (name === KPTFILE || MANIFEST_EXTENSION.test(name)) {
        if (name !== KPTFILE && hides(file)) listing.ignored.push(prefix + name);
        else if (kind === 'file') listing.files.push(prefix + name);
        else if (kind === 'link') listing.passedOver.push(messages.result('symbolic-link', { file }));
      } else if (IN_ANY_CASE.test(name) && !hides(file)) {
        listing.passedOver.push(messages.result('upper-case-extension', { file }));
      } else if (kind === 'link') {
        if (!leadsToFile(tree, file) && !hides(file) && !hides(file + sep)) listing.folderLinks.push(file);
      } else if (isTemporary(name)) {
        listing.littered.add(folder);
      }
    }
  }

  const [holder] = enclosingPackages(tree, root);
  visit(root, '', krmignore(tree, holder ?? root), holder === undefined ? searchFilter(tree, root) : SKIPS_NOTHING);
  return listing;
}

/** Files that the user has named one by one, all of them inside `root`. */
export function listSingleFiles(tree: Tree, root: string, files: readonly string[]): Listing {
  const listing = emptyListing(root);
  for (const file of files) {
    const kind = tree.stat(file)?.kind;
    if (kind !== 'file' && kind !== 'link') throw messages.failure('not-a-regular-file', { file });
    const [holder = dirname(file)] = enclosingPackages(tree, dirname(file));
    const isHidden = krmignore(tree, holder)(file);
    if (isHidden) listing.passedOver.push(messages.result('ignored-file', { file }));
    else if (kind === 'link') listing.passedOver.push(messages.result('symbolic-link', { file }));
    else listing.files.push(pathFrom(root, file));
  }
  return listing;
}

/** The folder's Kptfile alone, if it has one. */
export function listKptfile(tree: Tree, root: string): Listing {
  const file = join(root, KPTFILE);
  const stat = tree.stat(file);
  if (stat && stat.kind !== 'file') throw messages.failure('not-a-regular-file', { file });
  return { ...emptyListing(root), files: stat ? [KPTFILE] : [] };
}
