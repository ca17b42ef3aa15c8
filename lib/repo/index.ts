/** What the engine, features and commands use. Functions see the repository only through `layout/`. */
export { type Build, type Care, type Finder, type Trace, Workshop } from './builds/workshop';
export { Checkout } from './checkout';
export { findBase } from './git/base';
export { Blobs } from './git/blobs';
export { isFolder, looksLikeSetting, onlyInGit, resolveGiven } from './git/given';
export { differencesInCommitsSince, isFileMode } from './git/listings';
export { everHadLine } from './git/history';
export { Revision, revisionOfHook, treeBeforeChange } from './git/revision';
export { SnapshotView } from './git/snapshot-view';
export { View } from './git/view';
export { affectedFiles } from './packages/affected';
export { addedTest, differenceFromPush, notAsPushed, touchedFiles } from './git/touched';
export type { Twin } from './inventories';
export { messages } from './messages';
export { findNamedPackages, findPackages, type Search } from './packages/discover';
export { listKptfile, listSingleFiles } from './packages/listing';
export { findParts, type Part, type Parts } from './packages/parts';
export { listFolder } from './packages/walk';
export { containerOf, isPullProgress, PULL_POLICIES, type PullPolicy } from './programs/container';
export { type Ending, LIMITS, type Limits, type Program, runProgram } from './programs/run';
export { LIKELY_TEMPLATE } from './read/contents';
export { PipedStream } from './read/piped';
export {
  isHelmOutput,
  type PrintedObjects,
  printedFile,
  readLiveObjects,
  readPrinted,
  requireOnlyPipe,
  STDIN_NAME,
  STDIN_PATH,
} from './read/printed';
export { type ParsedFiles, readConfigFile, readIfKrm } from './read/read';
export type { TextSource } from './source';
export { existsInside } from './tree/confine';
export { disk, type GivenPath } from './tree/disk';
export { enclosingPackages, foldersUp, KPTFILE, repositoryRoot } from './tree/folders';
export { LayeredTree, type Substitute } from './tree/layered-tree';
export { Links } from './tree/links';
export { isInside, pathFrom, shortPath, slashed } from './tree/paths';
export { isPipe } from './tree/pipes';
export { TRUCEIGNORE } from './packages/truceignore';
export { isUndecodable, type Tree, unlessUnreadable } from './tree/tree';
export { Workspace } from './workspace';
export { type FileAction, actionOf, type Change } from './write/change';
export { createFolder } from './write/new-folder';
export { PartlyWritten, removeLeftovers, writeChanges } from './write/write';
export { canPutBack, kindOfStdin, parentSharesStdin, putBack } from './shared-stdin';
