/** Listings of files that are named, and need no walk. */
import { dirname, join } from 'node:path';
import { enclosingPackages, KPTFILE } from '../tree/folders';
import { krmignore } from './ignore-file';
import { messages } from '../messages';
import { pathFrom } from '../tree/paths';
import type { Tree } from '../tree/tree';
import { hiddenAround } from './truceignore';
import { emptyListing, type Listing } from './walk';

/** Files that the user has named one by one, all of them inside `root`. */
export function listSingleFiles(tree: Tree, root: string, files: readonly string[]): Listing {
  const listing = emptyListing(root);
  const isHidden = hiddenAround(tree, root);
  const evidence: string[] = [];
  for (const file of files) {
    const kind = tree.stat(file)?.kind;
    const [holder] = enclosingPackages(tree, dirname(file));
    const isKrmignored = (): boolean => krmignore(tree, holder ?? dirname(file))(file);
    if (isHidden(file)) {
      if (holder === undefined && kind === 'file' && !isKrmignored()) evidence.push(pathFrom(root, file));
    } else if (kind === undefined && tree.tracking?.isStaged) continue;
    else if (kind !== 'file' && kind !== 'link') throw messages.failure('not-a-regular-file', { file });
    else if (isKrmignored()) listing.passedOver.push(messages.result('ignored-file', { file, ignorer: '.krmignore' }));
    else if (kind === 'link') listing.passedOver.push(messages.result('symbolic-link', { file }));
    else listing.files.push(pathFrom(root, file));
  }
  return { ...listing, hiddenLooseFiles: () => evidence };
}

/** The folder's Kptfile alone, if it has one. */
export function listKptfile(tree: Tree, root: string): Listing {
  const file = join(root, KPTFILE);
  const stat = tree.stat(file);
  if (stat && stat.kind !== 'file') throw messages.failure('not-a-regular-file', { file });
  return { ...emptyListing(root), files: stat ? [KPTFILE] : [] };
}
