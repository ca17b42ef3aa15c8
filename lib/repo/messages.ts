/** What can be wrong with files and stdin, whichever command reads or writes them. */
import { error, info, Messages, warning } from '../krm';

export const messages = new Messages({
  'file-error': error('cannot {verb} it: {reason}.'),
  'file-too-large': error('the file is larger than the limit of {limit}.'),
  'not-utf8': error('{reason}.'),
  'invalid-yaml': error('not valid YAML: {reason}. {remedy}.'),
  'not-one-config': error('a config file must hold exactly one object.'),
  'stdin-not-alone': error('"-" takes the manifests from a pipe, and goes with no other path.'),
  'objects-run-together': error(
    'several objects follow each other with no "---" between them, so only the last would count. Put that line between the outputs, or ask for all of them in one call.',
  ),
  'not-a-regular-file': error('it is not a regular file, and truce follows no links.'),
  'path-leaves-package': error('the path "{path}" leads out of the package.'),
  'link-in-path': error('"{name}" is a symbolic link, and truce follows none.'),
  'file-in-path': error('"{name}" is not a folder.'),
  'read-only-file': error('the file is read-only, so nothing in its package is written.'),
  'no-repository': error('--staged, --since or a plan needs a git repository, and this folder is in none.'),
  'git-failed': error('git cannot list the files: {reason}'),
  'unknown-revision': error('git knows no revision "{ref}"; correct the name, or fetch it.'),
  'shallow-clone': error('this shallow clone lacks {what}. Fetch it with: {command}'),
  'no-merge-base': error('{ref} and HEAD have no commit in common. To compare with its tip, give its commit id.'),
  'partial-clone': error(
    'git lacks files of the base, as in a partial clone, and truce fetches nothing. Fetch them with: git fetch --refetch --no-filter',
  ),
  'changed-since-read': error('the file has changed since truce read it, and is left as it is; run it again.'),
  'another-run': error(
    '"{claim}" says that another truce is writing in this folder. Wait and run it again, or delete that file if there is none.',
  ),
  'cannot-keep-owner': error(
    'you may not give a new file the owner and group of this one ({owner}), so nothing in its package is written. Give it yours, with chown or chgrp.',
  ),
  'partly-written': error(
    'only {written} of {total} changes were made, and the output names each. Mend the other error and run it again.',
  ),
  'name-not-utf8': error('a name on this path is not UTF-8, so truce cannot read what is there; rename it.'),
  'not-as-pushed': error(
    'this file is not as it is in {pushed}, so truce cannot tell whether the push is up to date. Commit the change, or check out what you push.',
  ),
  'untracked-file': error(
    'truce maintains this file and git does not track it, so a commit would lack it. Add it with "git add", or ignore it.',
  ),

  'symbolic-link': warning(
    'this is a symbolic link. kpt follows it but truce does not, so its objects are not seen or listed in an inventory.',
  ),
  'upper-case-extension': warning('kpt and truce read only lower-case file extensions; rename the file.'),
  'ignored-file': warning('.krmignore ignores this file, so it is left alone.'),
  'name-passed-over': warning('a name on this path is not UTF-8, so what is there is passed over; rename it.'),

  hidden: info('left alone what .truceignore hides: {paths}.'),
});
