/** Tells credentials by their names, and inside strings. Ask `secrets.ts`, which knows where to look for them. */

const KINDS_OF_KEY =
  'api|access|account|app|auth|client|encryption|hmac|integration|jwt|license|master|private|secret|shared|signing|ssh|tls';

/** These may be the end of a longer word, as in `PGPASSWORD`. */
const WORD_ENDINGS = [
  'pass_?(word|wd|phrase|code)s?',
  'tokens?',
  'secrets?',
  'credentials?',
  'authorization',
  `(${KINDS_OF_KEY})_?keys?`,
  'secretkeybase',
  'docker_?config_?json',
];

/** These count only as words of their own: `DB_PASS` and `dbPass`, but not `bypass`. */
const SHORT_WORDS = 'pass|pwd|pw|psk|creds|dsn';

const CREDENTIAL = new RegExp(`(${WORD_ENDINGS.join('|')}|(^|_)(${SHORT_WORDS}))(value|data|string|hash|base|b)?(_|$)`);

/** `OPENAI_KEY` and `server.key`. In camel case, as in `topologyKey`, a key is mostly that of a map. */
const ANY_KEY = /(?<!public|pub|topology|label|partition)[_.]key$/i;

/** Words for where a credential is kept, or how it is used. */
const ABOUT = [
  'names?|namespaces?|refs?|references?|selector|from|generator|class|store|provider|source',
  'files?|filename|paths?|dir|directory|url|uri|endpoint',
  'type|kind|mode|method|format|policy|description|audiences?|enabled|optional',
  'seconds|ttl|timeout|expiration|expiry|lifetime|duration|interval|length|limit|count',
].join('|');

const ENDS_WITH_ABOUT = new RegExp(`_(${ABOUT})$`);
const FIELD_OF_REFERENCE = new RegExp(
  `^(${ABOUT}|items|group|api_group|api_version|uid|default_mode|expiration_seconds|mount_path|value_from)$|_refs?$|^secret_name$`,
);

/** Fields and options that hold the name of a Secret. A variable such as `DB_CONFIG_SECRET` may hold anything. */
const NAME_OF_SECRET =
  /^existing\w*Secret|(Pull|Tls|TLS|Ssl|SSL|Certs?|Certificate|Credentials?|Password|Config|Env|From)Secrets?$|(^|-)(pull|tls|ssl|certs?|certificate|credentials?|password|config|env)(-s|S)ecrets?$|PULL_SECRETS?$/;

/** The domain before a label or an annotation says whose it is, and not what it holds. */
const DOMAIN = /^[a-z\d-]+(\.[a-z\d-]+)+\//;

/** `dbPassword2`, `DB_PASSWORD` and `--db-password` all give `db_password`. */
function wordsOf(name: string): string {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return words.join('_').toLowerCase();
}

/** The telling word may stand anywhere, as in `DB_PASSWORD_PROD`, unless the last one makes it `DB_PASSWORD_FILE`. */
export function namesCredential(fullName: string): boolean {
  const name = fullName.replace(DOMAIN, '');
  const words = wordsOf(name);
  return (CREDENTIAL.test(words) || ANY_KEY.test(name)) && !ENDS_WITH_ABOUT.test(words) && !NAME_OF_SECRET.test(name);
}

/** For a key in a map with a credential's name: `secret: {secretName: a}`, but not `passwords: {admin: x}`. */
export function describesCredential(key: string): boolean {
  return FIELD_OF_REFERENCE.test(wordsOf(key));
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
  // tokens: {admin: x}, on one line or two, by the first key of the map
  String.raw`(?<![\w.-])(?<name>\w[\w.-]*)["']?:(?:[ \t]*\{\s*|[ \t]*\r?\n[ \t]+)["']?(?<key>[\w.-]+)["']?:[ \t]*(?![{[])`,
  // <token>x</token>
  String.raw`<(?<name>[\w.-]+)>(?!<)`,
].map((start) => new RegExp(start + VALUE, 'gm'));

const PASSWORDS_IN_ADDRESSES = [
  /:\/\/[^\s:/@]*:(?<value>[^\s/@]+)@/g,
  // user:x@tcp(host)/database, as Go's MySQL driver takes it
  /\w:(?<value>[^\s:]{1,200})@(?:(?:tcp[46]?|unix)\(|\/\w)/g,
];
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;

/** Whether a command line, an address or an embedded file has a credential somewhere in it. */
export function embedsCredential(text: string): boolean {
  for (const pattern of [...ASSIGNMENTS, ...PASSWORDS_IN_ADDRESSES]) {
    for (const { groups: { name, key = '', value = '' } = {} } of text.matchAll(pattern)) {
      if (describesCredential(key)) continue;
      if ((name === undefined || namesCredential(name)) && mayBeCredential(value)) return true;
    }
  }
  return PRIVATE_KEY.test(text);
}
