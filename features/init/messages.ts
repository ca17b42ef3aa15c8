/** What `truce init` says about the Kptfiles that it sets up, and about their next render. */
import { answer, error, info, Messages, warning } from '../../lib/krm';
import { SKIP } from '../../lib/krm/annotations';

/** Goes before each risk that a plan finds in the forecast. */
export const AFTER_RENDER = 'after the next render,';

export const messages = new Messages({
  'no-steps': error('--steps names no function; "truce list" shows them all.'),
  'not-a-folder': error('"{path}" is not a folder, so it cannot hold a package.'),
  'not-meant-as-folder': error(
    'there is no folder "{path}", and it looks like a step or a setting. Use --steps NAME,NAME with no spaces and --set STEP.KEY=VALUE, or write ./{path} to create that folder.',
  ),
  'settings-in-file': error(
    '{step} takes its settings from {configPath}, so this Kptfile is left as it is. Set {keys} in that file.',
  ),
  'step-is-repeated': error(
    '{step} is in this pipeline {amount} times, so the Kptfile is left as it is. Set {keys} by hand on the step that you mean.',
  ),

  'needs-allow-exec': warning(
    'kpt will refuse to render this package without --allow-exec, since it now has exec steps. Add that flag wherever "kpt fn render" runs on it, or use "truce render".',
  ),
  'overrides-subpackage': warning(
    `{step} also runs on subpackages, and would change {objects} against the step in {kptfile}. Exclude {them} on this step too, or name the step in the annotation ${SKIP}.`,
  ),
  'becomes-subpackage': warning(
    'the package with this inventory becomes a subpackage, and applying its new root would claim the same objects. If it is applied on its own, do without {kptfile} and give init the folders below it.',
  ),
  'reveals-hidden': warning(
    '.truceignore hides nothing inside a package, so the next render would also take {paths}. Give init the other folders below this one instead, or name those paths in .krmignore.',
  ),
  'inventory-needs-namespace': warning(
    "the next render will fail: an earlier step that only kpt can run may change the objects' namespaces, so the new inventory needs one named. Run: {command}",
  ),
  'inventory-is-taken': warning(
    "the next render will fail: this package would get the inventory {inventory}, like {other}, and applying either would prune the other's objects. Unless they go to different clusters, run: {command}",
  ),
  'render-will-fail': warning('the next render will fail: {cause}'),
  'apply-will-fail': warning(`${AFTER_RENDER} {risk}`),
  'no-forecast': warning('there is no forecast for {name}, because its render stops here: {cause}'),

  'inventory-left-out': info('{step} is left out: this is a subpackage, which the inventory of its root covers.'),
  forecast: answer(info('{step} would {effects}.')),
});
