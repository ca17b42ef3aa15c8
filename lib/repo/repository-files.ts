/** The files around a workspace, for telling what its own files are and where they go. Nothing here is ever written. */
import { basename, dirname, join, resolve } from 'node:path';
import { Document, groupBy, memoized, once } from '../krm';
import { literally } from '../kube/regular-expression';
import { TextShortlist } from './kustomize/shortlist';
import { type Content, type Files, KUSTOMIZATION_NAMES, MANIFEST_EXTENSION } from './layout/files';
import { NEVER_SEARCHED } from './packages/discover';
import { listFolder } from './packages/walk';
import type { GivenPath } from './tree/disk';
import { foldersUp } from './tree/folders';
import { Links } from './tree/links';
import { shortPath, slashed } from './tree/paths';
import { type ParsedFiles, readYaml, Unreadable } from './read/read';
import { type EntryKind, type Stat, type Tree, unlessUnreadable } from './tree/tree';
import { hiddenIn } from './packages/truceignore';

const YAML_EXTENSIONS = ['.yaml', '.yml'];

/** Paths are absolute. */
export class RepositoryFiles implements Files {
  private readonly links: Links;
  private readonly hides = once(() => hiddenIn(this.tree, this.top && resolve(this.top)));

  readonly kustomizationPaths = once(() => {
    const paths = new Set([...this.endingIn(KUSTOMIZATION_NAMES), ...this.unlisted]);
    return [...paths].filter((path) => KUSTOMIZATION_NAMES.includes(basename(path)));
  });

  /** Only git knows where the links are. */
  readonly shortlist = once(() => {
    const { top, tree } = this;
    const paths = this.kustomizationPaths();
    const irregular =
      top === undefined || this.unlisted.length > 0 ? undefined : tree.tracking?.irregularIn(resolve(top));
    if (top === undefined || !irregular) return undefined;
    const isDetour = (path: string): boolean => (this.stat(path)?.kind ?? 'file') !== 'file';
    const detours = [...irregular, ...(tree.substituted ?? [])].filter(isDetour).map(slashed);
    return new TextShortlist(tree, top, paths, detours);
  });

  constructor(
    private readonly tree: Tree,
    readonly top: string | undefined,
    /** What there is to search outside a git repository. */
    private readonly given: readonly GivenPath[],
    /** Kustomizations that git does not list, because it ignores them or they are in a submodule. */
    private readonly unlisted: readonly string[] = [],
    private readonly parsed?: ParsedFiles,
  ) {
    this.links = new Links(tree);
  }

  get guessedTops(): string[] {
    return this.given.filter(({ isFolder }) => isFolder).map(({ path }) => slashed(path));
  }

  private stat(path: string): Stat | undefined {
    return unlessUnreadable(() => this.tree.stat(path));
  }

  private filesBelow(folder: string): { path: string; kind: EntryKind }[] {
    return (unlessUnreadable(() => this.tree.list(folder)) ?? []).flatMap(({ name, kind }) => {
      if (kind !== 'folder') return { path: slashed(join(folder, name)), kind };
      return NEVER_SEARCHED.includes(name) ? [] : this.filesBelow(join(folder, name));
    });
  }

  private readonly belowGivenPaths = once(() =>
    this.given.flatMap(({ path, isFolder }) =>
      isFolder ? this.filesBelow(path) : { path: slashed(path), kind: 'file' },
    ),
  );

  /** Outside a repository: what is below the given folders, and the kustomizations beside and above each given path. */
  private readonly aroundGivenPaths = once(() => {
    const below = this.belowGivenPaths().map(({ path }) => path);
    const above = new Set(this.given.flatMap(({ path }) => foldersUp(this.tree, dirname(path))));
    const kustomizations = [...above].flatMap((folder) =>
      KUSTOMIZATION_NAMES.map((name) => slashed(join(folder, name))),
    );
    return [...new Set([...below, ...kustomizations.filter((path) => this.exists(path))])];
  });

  /** The files of the repository whose names end in one of these. */
  endingIn(endings: readonly string[]): string[] {
    const { top } = this;
    const ending = new RegExp(`(${endings.map(literally).join('|')})$`);
    const hasEnding = (path: string): boolean => ending.test(path);
    if (top === undefined) return this.aroundGivenPaths().filter(hasEnding);
    const { tracking, substituted = [] } = this.tree;
    return [...new Set((tracking?.filesIn(resolve(top)) ?? []).concat(substituted).filter(hasEnding))].map(slashed);
  }

  below(folder: string): string[] {
    return this.filesBelow(folder).flatMap(({ path }) => (MANIFEST_EXTENSION.test(path) ? path : []));
  }

  private mayBeLinks(): readonly string[] {
    const { top, tree } = this;
    if (top === undefined) return this.belowGivenPaths().flatMap(({ path, kind }) => (kind === 'link' ? path : []));
    const inView = tree.tracking?.irregularIn(resolve(top)) ?? tree.tracking?.filesIn(resolve(top)) ?? [];
    return [...new Set([...inView, ...(tree.substituted ?? [])])];
  }

  readonly linksByTarget = once(() => {
    const links = this.mayBeLinks().filter((path) => MANIFEST_EXTENSION.test(path) && this.stat(path)?.kind === 'link');
    return groupBy(links.map(slashed), (link) => slashed(this.links.realPath(link)));
  });

  readonly takenFrom = memoized((folder: string) => {
    const {
      files = [],
      fileLinks = [],
      hidden = [],
    } = unlessUnreadable(() => listFolder(this.tree, resolve(folder))) ?? {};
    return [...files, ...fileLinks, ...hidden]
      .filter((path) => MANIFEST_EXTENSION.test(path))
      .map((path) => slashed(join(folder, path)));
  });

  mayHoldGroups(groups: readonly string[]): string[] {
    // With the start of a version, so that an annotation under the group's name does not count.
    return this.mentioning(groups.map((group) => `${group}/v`));
  }

  mayDefine(kind: string): string[] {
    return this.mayHoldCrds().filter((path) => unlessUnreadable(() => this.tree.read(path))?.includes(kind));
  }

  private readonly mayHoldCrds = once(() =>
    this.mentioning(['CustomResourceDefinition'], [...YAML_EXTENSIONS, '.json']),
  );

  /** The files whose text holds one of these words. */
  mentioning(words: readonly string[], endings = YAML_EXTENSIONS): string[] {
    // git rules most files out faster than they can be read here. It does not see the substitutes.
    const ruledOut = this.top === undefined ? undefined : this.tree.tracking?.filesWithout(this.top, words, endings);
    const substituted = new Set(this.tree.substituted);
    return this.endingIn(endings).filter((path) => {
      if (ruledOut?.has(path) && !substituted.has(path)) return false;
      const bytes = this.stat(path)?.kind === 'file' ? unlessUnreadable(() => this.tree.read(path)) : undefined;
      return words.some((word) => bytes?.includes(word));
    });
  }

  exists(path: string): boolean {
    return this.stat(path) !== undefined;
  }

  readonly read = memoized((path: string) => unlessUnreadable(() => this.parse(path)));

  private parse(path: string): Content | undefined {
    const file = this.links.realPath(path);
    if (this.stat(file)?.kind !== 'file') return undefined;
    try {
      const { text, stream } = readYaml(this.tree, file, this.parsed);
      const resources = stream.documents.flatMap(
        (node, index) => new Document(node, () => ({ path, index, package: '.' })).resources,
      );
      return { documents: stream.filledDocuments, resources, text };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { documents: undefined, resources: [], text: error.text };
    }
  }

  /** kustomize follows links, so a linked patch or base is the file that the link leads to. */
  resolve(folder: string, written: string): string {
    return slashed(this.links.realPath(resolve(folder, written)));
  }

  isHidden(path: string): boolean {
    return this.hides()(path);
  }

  show(path: string): string {
    return shortPath(path);
  }
}
