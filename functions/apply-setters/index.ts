import { settings as schema } from '../../generated/apply-setters';
import { namesIn, SETTER_MARK, type Setters, valueFor } from '../../lib/kube/setters';
import { defineFunction, type KrmFunction, type MarkedField, type Resource } from '../../lib/sdk';
import { count, some, suggestion } from '../../lib/text/wording';
import { messages, type Run } from './messages';

/** As in the original function, a value that is no text counts as empty. */
function readSetters({ settings, report }: Run): Setters {
  const entries = Object.entries(settings);
  for (const [name, value] of entries) {
    if (typeof value === 'object' && value !== null) report('setter-not-text', { name });
  }
  return new Map(entries.map(([name, value]) => [name, typeof value === 'string' ? value : '']));
}

function fillList(
  { report }: Run,
  setters: Setters,
  resource: Resource,
  { path: field, note: pattern, fill }: MarkedField,
): void {
  const [name = ''] = namesIn(pattern);
  if (pattern !== `\${${name}}`) report('setter-list-pattern', { resource, field, pattern });
  else if (!fill(setters.get(name) ?? '')) report('setter-not-a-list', { resource, field, name });
}

function fillScalar({ report }: Run, setters: Setters, resource: Resource, marked: MarkedField): void {
  const { path: field, note: pattern, text = '', fill } = marked;
  const value = valueFor(pattern, setters, text);
  const references = namesIn(value).map((name) => `\${${name}}`);
  if (references.length > 0) report('setter-missing', { resource, field, references: references.join(' ') });
  else if (valueFor(pattern, setters, value) !== value) report('setter-unstable', { resource, field, pattern });
  else fill(value);
}

interface Version {
  /** The original function knows nothing of `krm-truce/skip`. */
  readonly heedsSkip?: boolean;
  readonly needsMatch?: boolean;
}

/** Blueprints often have setters to spare, so only one that is nearly a name in `unset` calls for action. */
function reportUnused({ report }: Run, unused: readonly string[], unset: readonly string[]): void {
  const spare: string[] = [];
  for (const name of unused) {
    const hint = suggestion(name, unset);
    if (hint === '') spare.push(`"${name}"`);
    else report('setter-unused', { name, suggestion: hint });
  }
  if (spare.length > 0) report('setter-unneeded', { names: some(spare) });
}

function applySetters(run: Run, { heedsSkip, needsMatch }: Version): void {
  const { input, report } = run;
  const setters = readSetters(run);
  const isLeftAlone = heedsSkip ? run.isExcluded : run.isSpared;
  const marked = new Set<string>();
  let fields = 0;
  for (const resource of input) {
    resource.forEachMarked(SETTER_MARK, (field) => {
      const names = namesIn(field.note);
      for (const name of names) marked.add(name);
      if (isLeftAlone(resource) || !names.some((name) => setters.has(name))) return;
      if (field.text === undefined) fillList(run, setters, resource, field);
      else fillScalar(run, setters, resource, field);
      fields++;
    });
  }

  const unused = [...setters.keys()].filter((name) => !marked.has(name));
  const unset = [...marked].filter((name) => !setters.has(name));
  if (needsMatch && unused.length === setters.size) report('no-setter-used');
  else reportUnused(run, unused, unset);
  report('setters-applied', { fields: count(fields, 'field') });
}

function define(version: Version): KrmFunction {
  return defineFunction({
    name: 'apply-setters',
    settings: schema,
    messages,
    stage: 'foreign',
    followsMarks: true,
    run: (run) => {
      applySetters(run, version);
    },
  });
}

export default define({ heedsSkip: true });

const V01 = define({ needsMatch: true });
const V02 = define({});

/** The images of kpt's catalogue whose behaviour is known, and what runs in their place. */
export const STAND_INS = new Map([
  ...['v0.1', 'v0.1.1'].map((tag) => [`apply-setters:${tag}`, V01] as const),
  ...['v0.2', 'v0.2.0', 'v0.2.1'].map((tag) => [`apply-setters:${tag}`, V02] as const),
]);
