/** What `truce init` says about the Kptfiles that it sets up, and about their next render. */
import { answer, error, info, Messages, notCheckedOut, oneCode, usage, warning } from '../../lib/krm';
import { likelyRename } from '../plan/compare/messages';

/** Goes before each risk that a plan finds in the forecast. */
export const AFTER_RENDER = 'after the next render,';

/** Why a step that the user has not named is left out. */
export const OBJECTIONS = {
  otherApplier: (syncer: string): string => `${syncer} applies these manifests, and has no use for kpt's inventory.`,
  movesObjects: 'Cloud resources that exist would move to another controller.',
  untried: 'The trial render failed, so it is not known what would change on the cluster.',
  changesSync: 'A RootSync or RepoSync that exists would stop recording the status of its objects.',
};

const setByHand = oneCode('set-by-hand', 'error', {
  cause: '`--set` is for a step that the pipeline has twice, or whose `configPath` may serve other steps too.',
  cure: 'Put the setting on the step that you mean, or into its file.',
});

export const messages = new Messages({
  'no-steps': usage('--steps names no function; "truce list" shows them all.'),
  'folder-not-checked-out': notCheckedOut(
    'the sparse checkout leaves the folder "{path}" out. Add it with "git sparse-checkout add".',
  ),
  'ignored-subpackage': error({
    text: 'git ignores this folder, so a render of the package {holder} would run no step in it. Stop ignoring it, or move it out of the package.',
    cause: '`truce init` got a folder that git ignores, inside a package that git does not.',
    cure: 'Stop ignoring the folder, or move it out of the package.',
  }),
  'not-a-folder': error({
    text: 'there is no folder "{path}". Name the one that holds the manifests, or create it first.',
    cause: '`truce init` got a path that does not exist, a file, or an empty word.',
    cure: 'Name the folder that holds the manifests, or create it first.',
  }),
  'not-meant-as-folder': usage(
    'there is no folder "{path}", and it looks like a step or a setting. Use --steps NAME,NAME with no spaces and --set STEP.KEY=VALUE.',
  ),
  'settings-in-file': setByHand(
    '{step} takes its settings from {configPath}, so this Kptfile is left as it is. Set {keys} in that file.',
  ),
  'step-is-repeated': setByHand(
    '{step} is in this pipeline {amount} times, so the Kptfile is left as it is. Set {keys} by hand on the step that you mean.',
  ),

  'needs-allow-exec': warning({
    text: '"kpt fn render" now needs --allow-exec for this package, since it has exec steps. "truce render" does not.',
    cause: 'kpt runs the new `exec` steps only when allowed to.',
    cure: 'Add `--allow-exec` wherever `kpt fn render` runs on the package, and install krm-truce there.',
  }),
  'update-drops-steps': warning({
    text: '"kpt pkg update" cannot merge this pipeline, and will drop the new steps. Move the package into a parent folder, and give init that.',
    cause: 'A fetched pipeline repeats a function or names only some steps, so an update replaces it as a whole.',
    cure: 'Keep your steps in a [parent package](start/kpt.md#fetched-packages), or add them again after each update.',
  }),
  'overrides-subpackage': warning({
    text: '{step} also runs on subpackages, and would change {objects} against the step in {kptfile}. Exclude the same on this step.',
    cause: "A parent's step would change an object that a subpackage's step excludes or sets differently.",
    cure: 'Exclude it in the parent too, with `--set STEP.exclude=Kind/name`, or name the step in its annotation `krm-truce/skip`.',
  }),
  'becomes-subpackage': warning({
    text: 'this package becomes a subpackage, and its new root would claim the same objects. If it is applied on its own, do without {kptfile}.',
    cause: 'The new package encloses one with an inventory, so both would claim its objects.',
    cure: 'If the inner one is applied on its own, delete the new Kptfile and run `truce init` on the folders below.',
  }),
  'reveals-hidden': warning({
    text: '.truceignore hides nothing inside a package, so the next render would also take {paths}. Name those in .krmignore.',
    cause: 'A new Kptfile lies above paths that `.truceignore` hides, and inside a package it hides nothing.',
    cure: 'Give `truce init` the other folders below it instead, or name those paths in `.krmignore`.',
  }),
  'inventory-needs-namespace': warning({
    text: "the next render will fail, because a skipped step leaves the new inventory's namespace unknown. Run: {command}",
    cause: "`truce render` cannot choose the inventory's namespace, because it skips an earlier step.",
    cure: 'Run the command in the message, with a namespace that exists on the cluster.',
  }),
  'inventory-is-taken': warning({
    text: 'the next render will fail: this package would get the inventory {inventory}, like {other}. Unless their clusters differ, run: {command}',
    cause: "The new inventory would be the same as another package's.",
    cure: 'Run the command in the message, or [name their clusters](truce.md#audit).',
  }),
  'render-will-fail': warning({
    text: 'the next render will fail: {cause}',
    cause: 'A step failed in a trial run.',
    cure: 'Run `truce render --diff` for the error, and mend it.',
  }),
  'apply-will-fail': warning({
    text: `${AFTER_RENDER} {risk}`,
    cause: 'A [plan](plan.md) of the next render has an error.',
    cure: 'Do as the message says, or leave the step out.',
  }),
  'render-renames': likelyRename(
    'the next render seems to rename this. An apply moves no data, and deletes the old object.',
  ),
  'no-forecast': warning({
    text: 'there is no forecast for {name}, because its render stops here: {cause}',
    cause: 'The package cannot be read, so the steps were not tried.',
    cure: 'Mend the file, and run `truce init` again.',
  }),

  'inventory-left-out': answer(
    info('{step} is left out: this is a subpackage, which the inventory of its root covers.'),
  ),
  'steps-left-out': answer(info('{reason} So init left {steps} out of {folders}; to overrule that, run: {command}')),
  forecast: answer(info('{step} would {effects}.')),
});
