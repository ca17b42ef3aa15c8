/** What keeps a run from losing a file, and from overlooking one. */
import { error, Messages, warning } from '../../lib/krm';

export const messages = new Messages({
  'changed-since-read': error('the file has changed since truce read it, and is left as it is; run it again.'),
  'another-run': error('another truce is writing in this folder, as "{claim}" shows; run it again when that is done.'),
  'cannot-keep-owner': error(
    'you may not give a new file the owner and group of this one ({owner}), so nothing in its package is written.',
  ),
  'partly-written': error(
    'only {written} of {total} changes were made, and the output names each. Mend the other error and run it again.',
  ),
  'name-not-utf8': error('a name on this path is not UTF-8, so truce cannot read what is there; rename it.'),
  'untracked-file': error(
    'truce maintains this file and git does not track it, so a commit would lack it. Add it with "git add", or ignore it.',
  ),

  'name-passed-over': warning('a name on this path is not UTF-8, so what is there is passed over; rename it.'),
});
