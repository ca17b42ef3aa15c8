/** What a plan finds beyond the comparison itself: in its arguments, the files, and the rest of the repository. */
import { error, inputEmpty, invalidYaml, Messages, notAManifest, usage, warning } from '../../lib/krm';

export const messages = new Messages({
  'plan-usage': usage(
    '--before takes the old and the new version, and no --base or --staged: truce plan --before OLD NEW',
  ),
  'stdin-twice': usage('only one of the two versions can come from stdin; give the other as a file, or as <(command).'),
  'nothing-to-plan': error({
    text: 'no syncer, kustomization or Kptfile applies anything in {paths}. For plain manifests, use "truce plan --before OLD NEW".',
    cause: 'The paths belong to no [unit](plan.md#units).',
    cure: 'Use `--before` for plain manifests.',
  }),
  'several-repositories': error({
    text: 'this is in another git repository than the first path; plan each on its own.',
    cause: 'The paths are in different git repositories.',
    cure: 'Plan each on its own.',
  }),
  'not-a-manifest': notAManifest(
    '{source} holds something that is no Kubernetes object, at line {lineNumber}. Did its command fail?',
  ),
  'no-longer-parses': invalidYaml('this file had objects and no longer parses, so they would look pruned. Correct it.'),
  'empty-version': inputEmpty(
    '{source} holds nothing, so its command has probably failed. For a version with no objects, give /dev/null.',
  ),
  'build-broken': error({
    text: '{what} does not build, so nothing of it would be applied: {reason}',
    cause: 'After the change, the build of a unit fails.',
    cure: 'Mend what the message names.',
  }),
  'program-missing': error({
    text: '{what} cannot be built: {reason}',
    cause: 'A changed unit needs kustomize or Helm, which is not on `PATH`.',
    cure: 'Install it.',
  }),
  'inventory-taken': error({
    text: 'this has the inventory of {other}, and would prune its objects. For a copy, run "truce eval generate-inventory DIR -- identity=new name=NAME".',
    cause: 'A new or changed inventory is that of another package, as after copying a folder.',
    cure: 'Give the copy a new identity, with the command in the message.',
  }),

  'needs-render': warning({
    text: 'a render would change {files}, and the plan shows the package as it is. Run "truce render", and plan again.',
    cause: "The package's steps would still change its files.",
    cure: 'Run `truce render`.',
  }),
  'render-fails': warning({
    text: 'the plan shows this package as it is, but its render fails: {reason}',
    cause: "The package's pipeline fails.",
    cure: 'Run `truce render`, and mend what it reports.',
  }),
  'base-unreadable': warning({
    text: 'at the base this could not be read, so its objects count as new and no prune of them is seen: {reason}',
    cause: 'A file did not parse, or a unit did not build, at the base, so its objects are shown as new.',
    cure: 'Give `--base` the last commit that was applied.',
  }),
  'dependency-removed': warning({
    text: 'this is removed, so {dependents} will wait for it and apply nothing more. Take it out of their dependsOn.',
    cause: 'A unit goes or is renamed, and others still depend on it.',
    cure: 'Take it out of their `dependsOn`.',
  }),
  'not-planned': warning({
    text: 'the plan does not show {what}: {reason}.',
    cause: 'A changed unit cannot be built here, or a changed manifest belongs to no unit.',
    cure: 'For a remote base or chart, add `--allow-network`. Otherwise compare your own builds with `--before`.',
  }),
  'change-out-of-sight': warning({
    text: 'this has changed, but it is a submodule, so the plan does not cover it.',
    cause: 'A submodule has changed, or a file that a sparse checkout leaves out.',
    cure: 'Run the plan inside the submodule, or check the file out.',
  }),
});
