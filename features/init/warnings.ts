/** Turns what a render and a plan would say into warnings about the future. None of it fails `init`. */
import { join } from 'node:path';
import type { messages as inventoryMessages } from '../../functions/generate-inventory/messages';
import type { messages as stripMessages } from '../../functions/strip-retained-fields/messages';
import { isError, type Result, type sharedMessages, shellCommand, some } from '../../lib/krm';
import { holdsInventory } from '../../lib/kube/inventory/inventory';
import { getIn, itemsOf, textIn } from '../../lib/yaml';
import {
  KPTFILE,
  listFolder,
  readConfigFile,
  shortPath,
  type Tree,
  type Twin,
  unlessUnreadable,
  type Workspace,
} from '../../lib/repo';
import type { messages as runMessages } from '../../lib/engine/pipeline/messages';
import { AFTER_RENDER, messages } from './messages';

/** So that the compiler notices when a code that is named here leaves its table. */
type RenderCode = keyof (typeof sharedMessages.table &
  typeof runMessages.table &
  typeof inventoryMessages.table &
  typeof stripMessages.table);

const NEEDS_NAMESPACE: RenderCode = 'no-inventory-namespace';

/** The render's own warnings that no plan gives, and that should not wait for the render. */
const FORETOLD: ReadonlySet<string> = new Set<RenderCode>([
  // About the settings that have just been given.
  'identity-in-pipeline',
  'include-matches-nothing',
  'path-near-miss',
  // About a running system.
  'field-is-required',
  'hand-over-first',
  'field-is-needed',
  'inventory-in-subpackage',
  'applier-replaces',
  'removed-with-advice',
  'prunes-data',
]);

/** It names the steps, since without --steps the command would add all the usual ones. */
export function initCommand(folder: string, steps: readonly string[], ...more: string[]): string {
  return shellCommand(['truce', 'init', folder.replace(/^-/, './-'), '--steps', steps.join(','), ...more]);
}

function commandToSet(root: string, setting: string): string {
  const name = 'generate-inventory';
  return initCommand(shortPath(root), [name], '--set', `${name}.${setting}=${setting.toUpperCase()}`);
}

/** The place and the object stay those of the finding. */
function reworded(finding: Result, { severity, code, message }: Result): Result {
  return { ...finding, severity, code, message };
}

export function twinWarning(root: string, { setting, ...twin }: Twin): Result {
  const details = { ...twin, file: join(root, KPTFILE), command: commandToSet(root, setting) };
  return messages.result('inventory-is-taken', details);
}

/** For a folder that has only now become a root package, around packages that were roots themselves. */
function enclosedInventories(workspace: Workspace): Result[] {
  const kptfile = shortPath(workspace.absolute(KPTFILE));
  return workspace.items
    .filter((item) => holdsInventory(item) && workspace.packageOf(workspace.pathOf(item)) !== '.')
    .map((item) => messages.result('becomes-subpackage', { kptfile, ...workspace.placeOf(item) }));
}

/** For a folder that is about to become a package, in the tree as it was. */
function revealedPaths(tree: Tree, root: string): Result[] {
  const { hidden } = listFolder(tree, root);
  const details = { file: join(root, KPTFILE), paths: some(hidden.map((path) => shortPath(join(root, path)))) };
  return hidden.length === 0 ? [] : [messages.result('reveals-hidden', details)];
}

function hasExecStep(tree: Tree, folder: string): boolean {
  const file = join(folder, KPTFILE);
  const kptfile = tree.stat(file) && unlessUnreadable(() => readConfigFile(tree, file));
  const entries = ['mutators', 'validators'].flatMap((list) => itemsOf(getIn(kptfile, ['pipeline', list])));
  return entries.some((entry) => textIn(entry, 'exec') !== undefined);
}

/** kpt runs `exec` steps only with --allow-exec, so a package's first such step breaks the scripts that render it. */
function firstExecStep(before: Tree, { root, subpackages, tree: after }: Workspace): Result[] {
  const folders = [root, ...[...subpackages].map((folder) => join(root, folder))];
  const needsFlag = (tree: Tree): boolean => folders.some((folder) => hasExecStep(tree, folder));
  if (needsFlag(before) || !needsFlag(after)) return [];
  return [messages.result('needs-allow-exec', { file: join(root, KPTFILE) })];
}

/** What the new Kptfiles do by being there. Nobody has had kpt render a folder that was no package. */
export function kptfileWarnings(oldTree: Tree, workspace: Workspace): Result[] {
  if (oldTree.stat(workspace.absolute(KPTFILE))) return firstExecStep(oldTree, workspace);
  return [...revealedPaths(oldTree, workspace.root), ...enclosedInventories(workspace)];
}

/** For a finding of a render that has run to its end. */
export function renderWarnings(root: string, finding: Result): Result[] {
  const { code, message } = finding;
  if (code === NEEDS_NAMESPACE) {
    const command = commandToSet(root, 'namespace');
    return [reworded(finding, messages.result('inventory-needs-namespace', { command }))];
  }
  if (isError(finding)) return [reworded(finding, messages.result('render-will-fail', { cause: message }))];
  return FORETOLD.has(code) ? [{ ...finding, message: `the next render will warn: ${message}` }] : [];
}

/** For a risk in the plan from today's files to the rendered ones. A warning keeps its code, and so its cure. */
export function planWarning(risk: Result): Result {
  if (isError(risk)) return reworded(risk, messages.result('apply-will-fail', { risk: risk.message }));
  // Without the new names, which a diff of the render shows, all renames are one finding.
  if (risk.code === 'likely-rename') return reworded(risk, messages.result('render-renames'));
  return { ...risk, message: `${AFTER_RENDER} ${risk.message}` };
}

/** For the error that has stopped a render. */
export function noForecast(root: string, error: Result): Result {
  return reworded(error, messages.result('no-forecast', { name: shortPath(root), cause: error.message }));
}
