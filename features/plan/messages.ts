/** What a plan finds beyond the comparison itself: in its arguments, the files, and the rest of the repository. */
import { error, Messages, warning } from '../../lib/krm';

export const messages = new Messages({
  'plan-usage': error('--before takes the old and the new version, and no --base: truce plan --before OLD NEW'),
  'stdin-twice': error('only one of the two versions can come from stdin; give the other as a file, or as <(command).'),
  'nothing-to-plan': error(
    'there is no package in or above {paths}, now or at the base. For manifests without a Kptfile, use "truce plan --before OLD NEW".',
  ),
  'several-repositories': error('this is in another git repository than the first path; plan each on its own.'),
  'not-a-manifest': error(
    '{source} holds something that is no Kubernetes object, at line {lineNumber}. Did its command fail?',
  ),
  'no-longer-parses': error('this file had objects and no longer parses, so they would look pruned. Correct it.'),
  'inventory-taken': error(
    'the package {other} has this inventory too, so applying this one would prune the objects of that. For a copy, run "truce eval generate-inventory DIR -- identity=new name=NAME".',
  ),

  'needs-render': warning(
    'a render would change {files}, and the plan shows the package as it is. Run "truce render", and plan again.',
  ),
  'render-fails': warning('the plan shows this package as it is, but its render fails: {reason}'),
  'base-unreadable': warning('at the base this could not be read, so its objects count as new: {reason}'),
  'empty-version': warning('{source} holds no objects. If its command failed, this plan is wrong.'),
  'not-planned': warning(
    'the plan compares the manifests of packages, and does not show what is built or deployed from {files}. Compare that with "truce plan --before OLD NEW".',
  ),
  'change-out-of-sight': warning(
    'this has changed, but it is a submodule or is not checked out, so the plan does not cover it.',
  ),
});
