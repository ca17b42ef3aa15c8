/** What keeps a plan from being made, or from being the whole truth. */
import { error, Messages, warning } from '../../../lib/krm';

const COMPARE_BUILDS = 'Compare what is built from {them} with "truce plan --before OLD NEW".';

export const messages = new Messages({
  'plan-usage': error('--before takes the old and the new version, and no --base: truce plan --before OLD NEW'),
  'stdin-twice': error('only one of the two versions can come from stdin; give the other as a file, or as <(command).'),
  'nothing-to-plan': error(
    'no package is at, below or around {paths}, now or at the base. For manifests without a Kptfile, use "truce plan --before OLD NEW".',
  ),
  'several-repositories': error('this is in another git repository than the first path; plan each on its own.'),
  'not-a-manifest': error(
    '{source} holds something that is no Kubernetes object, at line {lineNumber}. Did its command fail?',
  ),
  'no-longer-parses': error('this file had objects and no longer parses, so they would look pruned. Correct it.'),

  'needs-render': warning(
    'a render would change {files}, and the plan shows the package as it is. Run "truce render", and plan again.',
  ),
  'render-fails': warning('the plan shows this package as it is, but its render fails: {reason}'),
  'base-unreadable': warning('at the base this could not be read, so its objects count as new: {reason}'),
  'empty-version': warning('{source} holds no objects. If its command failed, this plan is wrong.'),
  'not-planned': warning(`the plan does not cover {files}, which no package applies as {theyAre}. ${COMPARE_BUILDS}`),
  'submodule-not-planned': warning(
    'the plan does not cover the changes in this submodule; run "truce plan" inside it.',
  ),
});
