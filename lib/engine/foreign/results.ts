/** What somebody else's function says, as findings of ours. */
import { posix } from 'node:path';
import { describeId, groupBy, once, type Resource, type Result } from '../../krm';
import { secretTextsOf } from '../../kube/secrets';
import { getIn, type Node, type Path, textIn } from '../../yaml';
import { messages } from './messages';

const LINES_SHOWN = 20;
const CHARACTERS_SHOWN = 2000;

/** A key in quotes, a position, or a plain key, as in `metadata.labels['a.b/c']` and `spec.ports[0]`. */
const STEP_OF_PATH = /\['(?<quoted>[^']*)'\]|\[(?<position>\d+)\]|[^.[\]]+/g;

function parsePath(text: string): Path {
  return [...text.matchAll(STEP_OF_PATH)].map(({ 0: plain, groups }) =>
    groups?.position === undefined ? (groups?.quoted ?? plain) : Number(groups.position),
  );
}

/** Only the exit code fails a step, so an error without it is a warning, and a result without a severity is its reason. */
function codeFor(severity: string | undefined, hasFailed: boolean): 'step-error' | 'step-warning' | 'step-info' {
  if (severity === undefined && hasFailed) return 'step-error';
  if (severity === 'error') return hasFailed ? 'step-error' : 'step-warning';
  // `warn` is the older word.
  return severity === 'warning' || severity === 'warn' ? 'step-warning' : 'step-info';
}

export class Remarks {
  private readonly secrets = once(() => {
    const documents = [...this.items.map(({ node }) => node), ...(this.config ? [this.config] : [])];
    return [...new Set(documents.flatMap(secretTextsOf))].sort((a, b) => b.length - a.length);
  });
  private readonly byId = once(() => groupBy(this.items, describeId));

  constructor(
    private readonly items: readonly Resource[],
    private readonly config: Node | undefined,
  ) {}

  /** On one line, and without the secrets that the function was sent. Of a long text, the end. */
  shown(text: string): string {
    if (text.trim() === '') return '';
    const hidden = this.secrets().reduce((rest, secret) => rest.replaceAll(secret, '…'), text);
    const lines = hidden.split(/\r?\n/).flatMap((line) => line.trim() || []);
    const end = lines.slice(-LINES_SHOWN).join(' | ').slice(-CHARACTERS_SHOWN);
    return end === lines.join(' | ') ? end : `… ${end}`;
  }

  resultFor(result: Node, hasFailed: boolean): Result {
    const reference = getIn(result, ['resourceRef']);
    // The older form has the name under `metadata`.
    const part = (key: string): string => textIn(reference, key) ?? textIn(reference, 'metadata', key) ?? '';
    const id = describeId({ kind: part('kind'), namespace: part('namespace'), name: part('name') });
    const path = textIn(result, 'file', 'path');
    const namesakes = this.byId().get(id);
    const resource = namesakes?.find(({ location }) => location.path === path) ?? namesakes?.[0];
    const field = textIn(result, 'field', 'path');
    // The function's own code is what its `silence` setting takes.
    const ownCode = textIn(result, 'tags', 'code');
    const message = `${textIn(result, 'message') ?? 'no message'}${ownCode ? ` (${ownCode})` : ''}`;

    const code = codeFor(textIn(result, 'severity'), hasFailed);
    if (resource)
      return messages.result(code, {
        resource,
        field: field ? parsePath(field) : undefined,
        said: this.shown(message),
      });
    const subject = [id, field].filter(Boolean).join(' ');
    const file = path && !posix.isAbsolute(path) && !posix.normalize(path).startsWith('..') ? path : undefined;
    const said = this.shown(subject === '' ? message : `${subject}: ${message}`);
    // Information about nothing in particular is the step's summary.
    const isSummary = code === 'step-info' && subject === '' && !file;
    return { ...messages.result(code, { file, said }), isSummary };
  }
}
