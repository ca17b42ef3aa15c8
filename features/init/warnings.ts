/** Turns what a render and a plan would say into warnings about the future. None of it fails `init`. */
import { join } from 'node:path';
import generateInventory from '../../functions/generate-inventory';
import type { messages as inventoryMessages } from '../../functions/generate-inventory/messages';
import type { messages as stripMessages } from '../../functions/strip-retained-fields/messages';
import { isError, type Result, shellCommand, some } from '../../lib/krm';
import type { messages as sharedMessages } from '../../lib/krm/messages';
import { holdsInventory } from '../../lib/kube/inventory/inventory';
import { KPTFILE } from '../../lib/repo/packages/kptfile';
import { listFolder } from '../../lib/repo/packages/listing';
import { shortPath } from '../../lib/repo/tree/paths';
import type { Tree } from '../../lib/repo/tree/tree';
import { type Finding, toFinding } from '../../cli/output/finding';
import type { Twin } from '../../lib/repo/inventories';
import type { messages as runMessages } from '../../lib/engine/pipeline/messages';
import type { Workspace } from '../../lib/repo/workspace';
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
  'field-is-needed',
  'inventory-in-subpackage',
  'applier-replaces',
  'removed-with-advice',
  'prunes-data',
]);

/** It names the step, since without --steps the command would add all the usual ones. */
function commandToSet(root: string, setting: string): string {
  const { name } = generateInventory.settings;
  const folder = shortPath(root).replace(/^-/, './-');
  const assignment = `${name}.${setting}=${setting.toUpperCase()}`;
  return shellCommand(['truce', 'init', folder, '--steps', name, '--set', assignment]);
}

/** The place and the object stay those of the finding. */
function reworded(finding: Finding, { severity, code, message }: Result): Finding {
  return { ...finding, severity, code, message };
}

export function twinWarning(root: string, { setting, ...twin }: Twin): Finding {
  const details = { ...twin, file: join(root, KPTFILE), command: commandToSet(root, setting) };
  return toFinding(messages.result('inventory-is-taken', details));
}

/** For a folder that has only now become a root package, around packages that were roots themselves. */
export function enclosedInventories(workspace: Workspace): Finding[] {
  const details = { kptfile: shortPath(workspace.absolute(KPTFILE)) };
  return workspace.items
    .filter((item) => holdsInventory(item) && workspace.packageOf(workspace.pathOf(item)) !== '.')
    .map((item) => toFinding(messages.result('becomes-subpackage', details), workspace.placeOf(item)));
}

/** For a folder that is about to become a package, in the tree as it was. */
export function revealedPaths(tree: Tree, root: string): Finding[] {
  const hidden = tree.stat(root) ? listFolder(tree, root).hidden : [];
  const details = { file: join(root, KPTFILE), paths: some(hidden.map((path) => shortPath(join(root, path)))) };
  return hidden.length === 0 ? [] : [toFinding(messages.result('reveals-hidden', details))];
}

/** For a finding of a render that has run to its end. */
export function renderWarnings(root: string, finding: Finding): Finding[] {
  const { code, message } = finding;
  if (code === NEEDS_NAMESPACE) {
    const command = commandToSet(root, 'namespace');
    return [reworded(finding, messages.result('inventory-needs-namespace', { command }))];
  }
  if (isError(finding)) return [reworded(finding, messages.result('render-will-fail', { cause: message }))];
  return FORETOLD.has(code) ? [{ ...finding, message: `the next render will warn: ${message}` }] : [];
}

/** For a risk in the plan from today's files to the rendered ones. A warning keeps its code, and so its cure. */
export function planWarning(risk: Result): Finding {
  const finding = toFinding(risk);
  if (isError(risk)) return reworded(finding, messages.result('apply-will-fail', { risk: risk.message }));
  return { ...finding, message: `${AFTER_RENDER} ${risk.message}` };
}

/** For the error that has stopped a render. */
export function noForecast(root: string, error: Finding): Finding {
  return reworded(error, messages.result('no-forecast', { name: shortPath(root), cause: error.message }));
}
