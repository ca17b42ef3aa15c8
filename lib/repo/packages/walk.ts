/** Goes through a folder, and sorts what it finds into a listing. */
import { sep } from 'node:path';
import type { Result } from '../../krm';
import { MANIFEST_EXTENSION } from '../layout/files';
import { messages } from '../messages';
import { enclosingPackages, KPTFILE } from '../tree/folders';
import { Links } from '../tree/links';
import { type FolderEntry, isUndecodable, type Tree, unlessUnreadable } from '../tree/tree';
import { isTemporary } from '../write/claim';
import { NEVER_SEARCHED } from './discover';
import { krmignore, MATCHES_NOTHING, type PathMatcher } from './ignore-file';
import { hiddenAround } from './truceignore';

export interface Listing {
  readonly root: string;
  /** Whether it is all of the root, and not files that were named. */
  readonly isFolder?: true;
  /** From the root, with `/` between names. */
  readonly files: string[];
  /** For each file or folder that may hold objects and is not read, a warning, or an error if a package needs them. */
  readonly passedOver: Result[];
  /** The links among those that are named like manifests, from the root. */
  readonly fileLinks: string[];
  /** The links that may lead to a folder. kpt follows none of them either, so they need no warning. */
  readonly folderLinks: string[];
  /** The manifests and folders that `.krmignore` ignores. */
  readonly ignored: string[];
  /** The manifests and folders that `.truceignore` hides, without what is in those folders. */
  readonly hidden: string[];
  /** The hidden manifests that are in no package. Only this looks into hidden folders. */
  readonly hiddenLooseFiles: () => readonly string[];
  /** Whether those count as members, and not only as evidence. */
  readonly asOnePackage?: boolean | undefined;
  /** The folders below the root that hold a Kptfile. */
  readonly subpackages: string[];
  /** The folders that hold temporary files of another run, which may have been killed. */
  readonly littered: Set<string>;
}

export interface ListOptions {
  /** `kpt fn render` finds subpackages even in ignored folders, which `kpt fn eval` and `kpt live apply` do not. */
  readonly ignoredSubpackages?: boolean;
  /** Whether the folder is taken as one package, so that the files that `.truceignore` hides are members of it. */
  readonly asOnePackage?: boolean;
}

export function emptyListing(root: string): Listing {
  const lists = { files: [], passedOver: [], fileLinks: [], folderLinks: [], ignored: [], hidden: [], subpackages: [] };
  return { root, ...lists, hiddenLooseFiles: () => [], littered: new Set() };
}

const IN_ANY_CASE = new RegExp(MANIFEST_EXTENSION, 'i');

/** What keeps files out, from some folder down. */
interface Filters {
  readonly isInPackage: boolean;
  /** By `.krmignore`. */
  readonly ignores: PathMatcher;
  /** By `.truceignore`. */
  readonly hides: PathMatcher;
}

/** An entry with its absolute path, and its `path` from the root. */
interface Found extends FolderEntry {
  readonly file: string;
  readonly path: string;
}

function inPackage(tree: Tree, folder: string): Filters {
  return { isInPackage: true, ignores: krmignore(tree, folder), hides: MATCHES_NOTHING };
}

function outsidePackages(tree: Tree, folder: string): Filters {
  const ignores = krmignore(tree, folder);
  return { isInPackage: false, ignores, hides: hiddenAround(tree, folder) };
}

function isKptfile({ name, kind }: FolderEntry): boolean {
  return name === KPTFILE && kind !== 'folder';
}

function isMatchedBy(matches: PathMatcher, { file, kind }: Found): boolean {
  return matches(kind === 'folder' ? file + sep : file);
}

function isSkipped({ name, kind }: Found, { isInPackage }: Filters): boolean {
  return kind === 'folder' && (isInPackage ? name === '.git' : NEVER_SEARCHED.includes(name));
}

function mayHoldObjects({ name, kind }: FolderEntry): boolean {
  return kind === 'folder' || IN_ANY_CASE.test(name);
}

class FolderWalk {
  private readonly listing: Listing;
  private readonly links: Links;
  private readonly hidden: Found[] = [];

  constructor(
    private readonly tree: Tree,
    root: string,
    private readonly options: ListOptions,
  ) {
    this.listing = emptyListing(root);
    this.links = new Links(tree);
  }

  list(): Listing {
    const { tree, listing, hidden } = this;
    const [holder] = enclosingPackages(tree, listing.root);
    const filters = holder === undefined ? outsidePackages(tree, listing.root) : inPackage(tree, holder);
    this.visit(listing.root, '', filters);
    return {
      ...listing,
      isFolder: true,
      asOnePackage: this.options.asOnePackage,
      hidden: hidden.filter(mayHoldObjects).map(({ path }) => path),
      hiddenLooseFiles: () => hidden.flatMap((found) => this.looseManifestsAt(found, filters)),
    };
  }

  /** `path` is the folder's from the root, and empty for the root itself. */
  private entriesOf(folder: string, path: string): Found[] {
    const prefix = path === '' ? '' : `${path}/`;
    return this.tree
      .list(folder)
      .map(({ name, kind }) => ({ name, kind, file: folder + sep + name, path: prefix + name }));
  }

  private visit(folder: string, path: string, outer: Filters): void {
    const entries = this.entriesOf(folder, path);
    const isSubpackage = path !== '' && entries.some(isKptfile);
    if (isSubpackage) this.listing.subpackages.push(path);
    const filters = isSubpackage ? inPackage(this.tree, folder) : outer;
    for (const found of entries.filter((each) => !isSkipped(each, filters))) {
      if (isMatchedBy(filters.hides, found)) this.hidden.push(found);
      else if (isUndecodable(this.tree, found.file)) this.addUndecodable(found, filters);
      else if (found.kind === 'folder') this.addFolder(found, filters);
      else if (found.name === KPTFILE || MANIFEST_EXTENSION.test(found.name)) this.addManifest(found, filters);
      else this.addOther(found, folder, filters);
    }
  }

  private addUndecodable(found: Found, { ignores, isInPackage }: Filters): void {
    if (!mayHoldObjects(found)) return;
    // A package's inventory would lack those objects.
    const code = isInPackage ? 'name-not-utf8' : 'name-passed-over';
    if (isMatchedBy(ignores, found)) this.listing.ignored.push(found.path);
    else this.listing.passedOver.push(messages.result(code, { file: found.file }));
  }

  private addFolder(found: Found, filters: Filters): void {
    if (!this.options.ignoredSubpackages && isMatchedBy(filters.ignores, found)) this.listing.ignored.push(found.path);
    else this.visit(found.file, found.path, filters);
  }

  private addManifest({ name, kind, file, path }: Found, { ignores }: Filters): void {
    if (name !== KPTFILE && ignores(file)) this.listing.ignored.push(path);
    else if (kind === 'file') this.listing.files.push(path);
    else if (kind === 'link') {
      this.listing.fileLinks.push(path);
      this.listing.passedOver.push(messages.result('symbolic-link', { file }));
    }
  }

  private addOther({ name, kind, file }: Found, folder: string, { ignores }: Filters): void {
    if (IN_ANY_CASE.test(name) && !ignores(file)) {
      this.listing.passedOver.push(messages.result('upper-case-extension', { file }));
    } else if (kind === 'link') {
      if (!this.links.leadsToFile(file) && !ignores(file) && !ignores(file + sep)) this.listing.folderLinks.push(file);
    } else if (isTemporary(name)) {
      this.listing.littered.add(folder);
    }
  }

  /** Of a hidden file or folder. Nothing there is worth a warning, and its packages are not entered. */
  private looseManifestsAt(found: Found, filters: Filters): string[] {
    const { name, kind, file, path } = found;
    if (isSkipped(found, filters) || isMatchedBy(filters.ignores, found)) return [];
    if (kind !== 'folder') return kind === 'file' && MANIFEST_EXTENSION.test(name) ? [path] : [];
    const entries = unlessUnreadable(() => this.entriesOf(file, path)) ?? [];
    return entries.some(isKptfile) ? [] : entries.flatMap((each) => this.looseManifestsAt(each, filters));
  }
}

/** Lists the files that kpt would read. */
export function listFolder(tree: Tree, root: string, options: ListOptions = {}): Listing {
  return new FolderWalk(tree, root, options).list();
}
