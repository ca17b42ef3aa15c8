import { basename, dirname, join, resolve } from 'node:path';
import { memoized, once, type Resource } from '../krm';
import { LastCommit } from './git/last-commit';
import { View } from './git/view';
import { KUSTOMIZATION_NAMES } from './layout/files';
import { Kustomizations } from './kustomize/graph';
import type { GivenPath } from './tree/disk';
import { repositoryRoot } from './tree/folders';
import type { Listing } from './packages/walk';
import { slashed } from './tree/paths';
import type { ParsedFiles } from './read/read';
import { RepositoryFiles } from './repository-files';
import type { Tree } from './tree/tree';
import { Inventories } from './inventories';

interface Repository {
  readonly files: RepositoryFiles;
  readonly kustomizations: Kustomizations;
  readonly inventories: Inventories;
  readonly lastCommit: () => LastCommit | undefined;
}

/** What the jobs of one command share: the tree, and what is known of each git repository that they are in. */
export class Checkout {
  /** Takes its top, or undefined for the given paths that are in none. */
  private readonly repositoryAt = memoized((top: string | undefined): Repository => {
    const files = new RepositoryFiles(this.tree, top && slashed(top), this.given, [], this.parsed);
    const { tracking } = this.tree;
    return {
      files,
      kustomizations: new Kustomizations(files),
      inventories: new Inventories(this.tree, files),
      lastCommit: once(() =>
        top !== undefined && tracking instanceof View ? new LastCommit(tracking, top) : undefined,
      ),
    };
  });

  constructor(
    readonly tree: Tree,
    private readonly given: readonly GivenPath[],
    readonly parsed?: ParsedFiles,
  ) {}

  private repositoryOf(folder: string): Repository {
    return this.repositoryAt(repositoryRoot(this.tree, folder));
  }

  filesAround(folder: string): RepositoryFiles {
    return this.repositoryOf(folder).files;
  }

  inventoriesAround(folder: string): Inventories {
    return this.repositoryOf(folder).inventories;
  }

  /** What git's last commit has of the object. Undefined outside a repository, and for a file that git ignores. */
  lastCommitted(object: Resource, path: string | undefined): Resource[] | undefined {
    const file = path && resolve(path);
    if (!file || this.tree.tracking?.isIgnored(file)) return undefined;
    return this.repositoryOf(dirname(file)).lastCommit()?.versionsOf(object, file);
  }

  /** The repository's, and any of the listing's own that git does not list. */
  kustomizationsAround({ root, files: paths }: Pick<Listing, 'root' | 'files'>): Kustomizations {
    const { files, kustomizations } = this.repositoryOf(root);
    const own = paths
      .filter((path) => KUSTOMIZATION_NAMES.includes(basename(path)))
      .map((path) => slashed(join(root, path)));
    const unlisted = own.filter((path) => !files.kustomizationPaths().includes(path));
    return unlisted.length === 0
      ? kustomizations
      : new Kustomizations(new RepositoryFiles(this.tree, files.top, this.given, unlisted));
  }
}
