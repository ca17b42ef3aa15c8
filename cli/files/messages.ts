/** What can be wrong with files, whichever command reads or writes them. */
import { error, Messages, warning } from '../../lib/krm';

export const messages = new Messages({
  'file-error': error('cannot {verb} it: {reason}.'),
  'file-too-large': error('the file is larger than the limit of {limit}.'),
  'not-utf8': error('{reason}.'),
  'invalid-yaml': error('not valid YAML: {reason}. {remedy}.'),
  'not-one-config': error('a config file must hold exactly one object.'),
  'not-a-regular-file': error('it is not a regular file, and truce follows no links.'),
  'path-leaves-package': error('the path "{path}" leads out of the package.'),
  'link-in-path': error('"{name}" is a symbolic link, and truce follows none.'),
  'file-in-path': error('"{name}" is not a folder.'),
  'read-only-file': error('the file is read-only, so nothing in its package is written.'),
  'no-repository': error('--staged or --since needs a git repository, and the current folder is in none.'),
  'git-failed': error('git cannot list the files: {reason}'),

  'symbolic-link': warning(
    'this is a symbolic link. kpt follows it but truce does not, so its objects are not seen or listed in an inventory.',
  ),
  'upper-case-extension': warning('kpt and truce read only lower-case file extensions; rename the file.'),
  'ignored-file': warning('.krmignore hides this file, so it is left alone.'),
});
