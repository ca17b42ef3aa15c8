import { Messages, warning } from '../../krm';

export const messages = new Messages({
  placeholders: warning({
    text: 'its file holds placeholders such as {example}, so it is never edited or copied. Fill them in, or name the file in .krmignore.',
    cause:
      "A file parses, but has an unquoted `{{NAME}}` or braces in an object's name. Its objects still count as evidence and as members.",
    cure: 'Fill them in first, or name the file in `.krmignore`.',
  }),
});
