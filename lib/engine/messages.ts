/** What any function says about files that it must leave alone. */
import { error, Messages, warning } from '../krm';

export const messages = new Messages({
  'kpt-breaks-encryption': error(
    'kpt would write {holder} back with its keys sorted, and SOPS could then no longer decrypt it. Name it in .krmignore.',
  ),
  'untouchable-destination': error('{object} belongs in {holder}, which is {role}. Move that file away.'),

  'encrypted-file': warning(
    '{holder} is encrypted with SOPS, so this function cannot {wish}. Do that yourself with sops, or exclude its objects.',
  ),
  placeholders: warning(
    '{holder} holds placeholders such as {example}, so it is never edited or copied, though its objects count. Fill them in, or name the file in .krmignore.',
  ),
  'unclear-file': warning(
    '{holder} is {role}, so this function cannot {wish}. Do that by hand, or exclude its objects.',
  ),
  'overlay-depends': warning('left as it is, because {cause}. Make the change by hand, or exclude the object.'),
});
