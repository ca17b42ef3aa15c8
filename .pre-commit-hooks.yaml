# always_run, because pre-commit skips a hook when a commit only deletes files; --staged finds those.
# Without stages a hook also runs after a checkout or a merge. pre-commit has these names for them since 3.2.
- id: truce-render
  name: truce render
  description: Runs the pipelines of the packages that the commit touches, and writes the result.
  entry: truce render --staged --fail-on-change
  language: node
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  files: (^|/)(Kptfile|\.krmignore)$|\.(ya?ml|json)$
  always_run: true
  require_serial: true
- id: truce-check
  name: truce check
  description: Fails if the pipelines of the packages that the commit touches would change anything.
  entry: truce render --staged --check
  language: node
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  files: (^|/)(Kptfile|\.krmignore)$|\.(ya?ml|json)$
  always_run: true
  require_serial: true
- id: truce-eval
  name: truce eval
  description: Runs the function named in args over the folders named there, and writes the result.
  entry: truce eval --staged --fail-on-change
  language: node
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true
- id: truce-audit
  name: truce audit
  description: Fails if the commit or push makes two packages claim the same inventory or object.
  entry: truce audit --staged
  language: node
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true
- id: truce-plan
  name: truce plan
  description: Shows what the commit or push would create, prune and break, and fails if an apply would.
  entry: truce plan --staged
  language: node
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  always_run: true
  verbose: true
