/** Tells credentials by their names, and inside strings. Ask `secrets.ts`, which knows where to look for them. */

const KINDS_OF_KEY =
  'api|access|account|app|auth|client|encryption|integration|license|master|private|secret|shared|signing';

const ENDINGS = [
  'pass(word|wd|phrase|code)s?',
  'tokens?',
  'secret',
  'credentials?',
  'authorization',
  `(${KINDS_OF_KEY})keys?`,
  'secretkeybase',
  'dockerconfigjson',
];

/** For a name in lower case and without separators, so that `PGPASSWORD`, `api_key` and `apiKey` all count. */
const CREDENTIAL = new RegExp(`(${ENDINGS.join('|')})(value|data|string|hash|base64|b64)?\\d*$`);

/** These count only as words of their own: `DB_PASS` and `dbPass`, but not `bypass`. */
const SHORT_WORD = /(^|[^a-z])(pass|pwd|pw|psk)$/i;
const SHORT_WORD_IN_CAMEL_CASE = /[a-z](Pass|Pwd|Pw|Psk)$/;

/** Names that end like a credential's, but hold the name of a Secret, or a server's address. */
const REFERENCE =
  /existing|(pull|tls|ssl|certs?|certificate|credentials?|password|config|env|from)secret(key)?$|(proxy|fastcgi|uwsgi|grpc)pass$/;

export function namesCredential(name: string): boolean {
  const joined = name.toLowerCase().replace(/[^a-z\d]/g, '');
  const endsLikeOne = CREDENTIAL.test(joined) || SHORT_WORD.test(name) || SHORT_WORD_IN_CAMEL_CASE.test(name);
  return endsLikeOne && !REFERENCE.test(joined);
}

/** Nothing, a switch, or something that is filled in later: `$(NAME)`, `${NAME}`, `$NAME` or `{{ name }}`. */
const NO_VALUE = /^(|true|false|yes|no|on|off|null|\{\}|\[\]|\$\([^()]*\)|\$\{[\w.]+\}|\{\{.*\}\})$/i;
const SHELL_VARIABLE = /^\$[A-Z][A-Z_\d]*$/;

/** Whether a text that stands under a credential's name could be one. */
export function mayBeCredential(value: string): boolean {
  const trimmed = value.trim();
  return !NO_VALUE.test(trimmed) && !SHELL_VARIABLE.test(trimmed);
}

/** The value is only looked ahead at, since it may hold the next assignment, as in `OPTS=--token=x`. */
const VALUE = String.raw`(?=\\?["']?(?<value>\{\{.{0,200}?\}\}|\$\([^()]{0,200}\)|[^\s"'\\,;&]{1,200}))`;

const ASSIGNMENTS = [
  // --token=x, ?token=x, token = "x"
  String.raw`(?<![\w.-])(?<name>[\w.-]+)[ \t]*=(?!=)[ \t]*`,
  // --token x
  String.raw`(?<![\w.-])(?<name>--[\w.-]+)[ \t]+(?!-)`,
  // token: x, but not in the middle of a sentence, nor before a map whose own keys say what they are
  String.raw`(?:^[ \t#/-]*|[{,][ \t]*|["'])(?<name>\w[\w.-]*)(?:\\?["'][ \t]*:[ \t]*|:[ \t]+)(?!\{(?!\{)|#|\[\])`,
  // <token>x</token>
  String.raw`<(?<name>[\w.-]+)>(?!<)`,
].map((start) => new RegExp(start + VALUE, 'gm'));

const PASSWORD_IN_URL = /:\/\/[^\s:/@]*:(?<value>[^\s/@]+)@/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;

/** Whether a command line, an address or an embedded file has a credential somewhere in it. */
export function embedsCredential(text: string): boolean {
  for (const pattern of [...ASSIGNMENTS, PASSWORD_IN_URL]) {
    for (const { groups: { name, value = '' } = {} } of text.matchAll(pattern)) {
      if ((name === undefined || namesCredential(name)) && mayBeCredential(value)) return true;
    }
  }
  return PRIVATE_KEY.test(text);
}
