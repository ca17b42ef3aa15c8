/** What can be wrong with files and stdin, whichever command reads or writes them. */
import {
  error,
  fileInTheWay,
  info,
  inputEmpty,
  internalError,
  invalidSetting,
  invalidYaml,
  Messages,
  notAManifest,
  notCheckedOut,
  oneCode,
  summary,
  tooLarge,
  usage,
  warning,
} from '../krm';
import { CLUSTER } from '../kube/keys';

const notARegularFile = oneCode('not-a-regular-file', 'error', {
  cause: 'A Kptfile, a `.krmignore`, a config or a named file is a pipe or a device, or its path has a symbolic link.',
  cure: 'Put an ordinary file or folder there.',
});

const twinInventory = oneCode('twin-inventory', 'error', {
  cause: "A new or copied inventory has another package's name or id, and a cluster has room for only one of them.",
  cure: 'Set `name` or `id` on the step, give [a copy](../functions/generate-inventory/README.md#copies-of-a-package) a new identity, or [say that their clusters differ](truce.md#audit).',
});

export const messages = new Messages({
  'file-error': error({
    text: 'cannot {verb} it: {reason}.',
    cause: 'The operating system refused to read or write a path.',
    cure: 'Check permissions and disk space.',
  }),
  'file-too-large': tooLarge('the file is larger than the limit of {limit}.'),
  'invalid-yaml': invalidYaml('not valid YAML: {reason}. {remedy}'),
  'not-one-config': invalidSetting('a config file must hold exactly one object.'),
  'stdin-not-alone': usage('"-" takes the manifests from a pipe, and goes with no other path.'),
  'objects-run-together': error({
    text: 'several objects have no "---" between them, so only the last would count. Put that line between the outputs.',
    cause: 'The outputs of several kubectl calls were joined into one document.',
    cure: 'Put a line `---` between them, or ask for all of them in one call.',
  }),
  'not-a-regular-file': notARegularFile('it is not a regular file, and truce follows no links.'),
  'folder-in-use': error({
    text: 'something is there already. Choose another name, or an empty folder.',
    cause: '`truce new` overwrites nothing.',
    cure: 'Choose another name.',
  }),
  'unknown-engine': error({
    text: '{variable} cannot be "{given}"; use one of {engines}.',
    cause: 'The variable that chooses the container engine names none that kpt knows.',
    cure: 'Correct it, or unset it to use Docker.',
  }),
  'path-leaves-package': error({
    text: 'the path "{path}" leads out of the package.',
    cause: 'A path would reach outside the package.',
    cure: 'Use a relative path inside it, with `/` between names.',
  }),
  'link-in-path': notARegularFile('"{name}" is a symbolic link, and truce follows none.'),
  'file-in-path': fileInTheWay('"{name}" is not a folder.'),
  'read-only-file': error({
    text: 'the file is read-only, so nothing in its package is written.',
    cause: 'A file that has to change is read-only.',
    cure: 'Make it writable, or exclude its objects.',
  }),
  'no-repository': error({
    text: '--staged, --since or a plan needs a git repository, and this folder is in none.',
    cause: '`--staged`, `--since` or `plan` was run outside a git repository.',
    cure: 'Name paths instead; for a plan, use `--before`.',
  }),
  'git-failed': error({
    text: 'git cannot list the files: {reason}',
    cause: 'git is missing, or reported an error.',
    cure: 'Mend what git says; in a shallow clone, fetch the commit.',
  }),
  'unknown-revision': error({
    text: 'git knows no revision "{ref}"; correct the name, or fetch it.',
    cause: 'git does not know the base.',
    cure: 'Correct the name, or fetch it.',
  }),
  'shallow-clone': error({
    text: 'this shallow clone lacks the history of "{revision}". Fetch it with: {command}',
    cause: 'The clone lacks the base, or the history that leads to it.',
    cure: 'Run the command in the message, or clone with the whole history.',
  }),
  'no-merge-base': error({
    text: '{ref} and HEAD have no commit in common. To compare with its tip, give its commit id.',
    cause: 'The branch shares no history with `HEAD`.',
    cure: 'Give the id of the commit to compare with.',
  }),
  'partial-clone': error({
    text: 'git lacks files that have to be read, as in a partial clone, and truce fetches nothing. Fetch them with: git fetch --refetch --no-filter',
    cause: 'The clone lacks old contents of files.',
    cure: 'Run the command in the message, or clone without `--filter`.',
  }),
  'changed-since-read': error({
    text: 'the file has changed since truce read it, and is left as it is; run it again.',
    cause: 'Something else changed a file while `truce` was running.',
    cure: 'Run it again.',
  }),
  'another-run': error({
    text: '"{claim}" says that another truce is writing in this folder. Wait and run it again, or delete that file if there is none.',
    cause: 'Another `truce` is writing in the folder.',
    cure: 'Run it again. If the other was killed on another machine or in a container, delete the named file, or wait five minutes.',
  }),
  'cannot-keep-owner': error({
    text: 'a new file could not keep the owner and group of this one ({owner}), so nothing in its package is written. Use chown or chgrp.',
    cause: 'Rewriting a file would change its owner or group.',
    cure: 'Run `truce` as root, or `chown` the file to your user and group.',
  }),
  'partly-written': error({
    text: 'only {written} of {total} changes were made, and the output names each. Mend the other error and run it again.',
    cause: 'Writing failed after the listed files had been changed.',
    cure: 'Mend the preceding error, and run it again.',
  }),
  'name-not-utf8': error({
    text: 'a name on this path is not UTF-8, so truce cannot read what is there; rename it.',
    cause: 'A name in a package, or in a path that you gave, is not UTF-8.',
    cure: 'Rename it, or hide it in `.krmignore` with `*` for those bytes.',
  }),
  'not-as-pushed': error({
    text: 'this file is not as it is in {pushed}, so truce cannot tell whether the push is up to date. Commit the change, or check out what you push.',
    cause: 'A file on disk differs from the pushed commit, so the push cannot be checked. The exit code is 1.',
    cure: 'Commit or stash the change, or check out the branch that you push.',
  }),
  'untracked-file': error({
    text: 'truce maintains this file and git does not track it, so a commit would lack it. Add it with "git add", or ignore it.',
    cause:
      'A commit would lack an inventory or a propagated copy. The package is still rendered, and the exit code is 1.',
    cure: '`git add` the file, or ignore it.',
  }),

  'fix-not-staged': error({
    text: 'this file is rendered on the disk, but not in the commit. Add it with "git add".',
    cause: '`--staged` judges what git would commit, and that lacks a fix. The exit code is 1.',
    cure: '`git add` the file, and commit again. With `git commit FILE`, name this one too.',
  }),
  'unstaged-edits': error({
    text: 'the staged version of this file needs a change, and the one on the disk differs, so nothing is written. Add the file with "git add".',
    cause:
      '`--staged` judges what git would commit. A file that needs a change there has edits that are not staged. The exit code is 1.',
    cure: '`git add` the file. To keep its edits out of the commit, move it out of the repository, run `git restore FILE`, and move it back after the commit.',
  }),
  'not-checked-out': notCheckedOut(
    'this file needs a change, but the sparse checkout leaves it out. Add its folder with "git sparse-checkout add".',
  ),
  'symbolic-link': warning({
    text: 'this is a symbolic link. kpt follows it but truce does not, so its objects are not seen or listed in an inventory.',
    cause: 'kpt reads a linked file and `truce` does not, so their inventories differ.',
    cure: 'Put the file itself there, or name the link in `.krmignore`.',
  }),
  'upper-case-extension': warning({
    text: 'kpt and truce read only lower-case file extensions; rename the file.',
    cause: 'A file ends in `.YAML` or the like, and is not read.',
    cure: 'Rename it.',
  }),
  'ignored-file': warning({
    text: '{ignorer} ignores this, so it is left alone.',
    cause: 'You named a file that `.krmignore` ignores, or one that git ignores along with the folder around it.',
    cure: 'Leave it out, or stop ignoring it. What git ignores is taken if you name it alone.',
  }),
  'not-in-commit': warning({
    text: 'git would commit nothing of this, so --staged leaves it alone.',
    cause: 'You named a path that is untracked or that git ignores, and `--staged` reads only the index.',
    cure: '`git add` it, or leave `--staged` out.',
  }),
  'copy-not-updated': warning({
    text: 'git ignores the source of this copy, {source}, so truce does not keep it up to date. Delete it, or update it yourself.',
    cause:
      'git ignores both a propagated copy and its source. The copy stays as it is, whatever becomes of the source.',
    cure: 'Delete the copy, or update it yourself. `kpt fn render` reads ignored files, and so updates it too.',
  }),
  'name-passed-over': warning({
    text: 'a name on this path is not UTF-8, so what is there is passed over; rename it.',
    cause: 'A name outside any package is not UTF-8, so it is skipped.',
    cure: 'Rename it.',
  }),

  hidden: info('left alone what .truceignore hides: {paths}.'),

  'package-too-large': tooLarge('the manifests here are together larger than the limit of {limit}; split the package.'),
  'file-in-the-way': fileInTheWay('a function has an object for this file, and cannot put it there. {remedy}'),
  'twin-inventory': twinInventory(
    `{own} would get the inventory {inventory}, which {other} has. Set {setting} on its step, or name different clusters in ${CLUSTER}.`,
  ),
  'inventory-of-copy': twinInventory(
    `this is also the inventory of {other}. On the copy, run "truce eval generate-inventory DIR -- identity=new name=NAME", or set ${CLUSTER} on both.`,
  ),
  'edit-not-verified': internalError(
    'the edited text would not mean what was intended, so nothing is written. Please report this fault in truce, with the file.',
  ),
  'almost-an-object': warning({
    text: 'this document has no {key}, so it is not treated as an object; add one if it is.',
    cause: 'A document has no usable `apiVersion` or `kind`.',
    cure: 'Add or correct it.',
  }),
  'likely-template': warning({
    text: 'this looks like a template and does not parse, so it is left alone. Name it in .krmignore to say so.',
    cause: 'A file would parse but for its `{{ … }}` or `{% … %}`, so it is left alone.',
    cure: 'Name it in `.krmignore`.',
  }),
  'chart-templates': summary("left alone {files}: a chart's templates are never edited."),
  'left-alone': info('left alone: {reason}.'),

  'no-live-objects': inputEmpty('the input is empty; did kubectl fail?'),
  'not-live-objects': notAManifest(
    'the input holds something that is no Kubernetes object; give kubectl "-o yaml" or "-o json".',
  ),

  'stream-is-resource-list': error({
    text: 'this is a ResourceList, but "-" takes plain manifests. Pipe it into the function\'s own program, such as {program}.',
    cause: '`truce eval NAME -` got a ResourceList.',
    cure: 'Pipe it into `truce-NAME`.',
  }),

  'stream-without-objects': warning({
    text: 'no document here is a Kubernetes object, so all is passed on as it is. Give each object a document of its own, or put them in a List.',
    cause: '`truce eval NAME -` got something else than objects, such as a JSON array.',
    cure: 'Give each object a document of its own, or put them in a List.',
  }),
  'unparsed-in-package': invalidYaml(
    'this file is {role} and does not parse, but the step needs every object of the package. Correct it, or name it in .krmignore.',
  ),
});
