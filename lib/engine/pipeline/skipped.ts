/** What to say about the steps of a pipeline that are not run. */
import { dirname, join } from 'node:path';
import { byText, count, type Result } from '../../krm';
import { readConfigFile, type Tree, unlessUnreadable } from '../../repo';
import { entriesOf, getIn, itemsOf, type Node, textIn, textOf } from '../../yaml';
import { messages } from './messages';
import type { Pipeline, PipelineEntry } from './pipeline';
import { optionFor } from './step-kinds';

export function remedyFor(entries: readonly PipelineEntry[]): string {
  const options = [...new Set(entries.map(({ node }) => optionFor(node)))];
  const them = entries.length === 1 ? 'it' : 'them';
  return options.includes(undefined) ? `Only kpt can run ${them}.` : `Run ${them} with ${options.join(' and ')}.`;
}

export function skippedNote({ kptfile }: Pipeline, skipped: readonly PipelineEntry[], strict: boolean): Result[] {
  const [first] = skipped;
  if (!first) return [];
  const names = [...new Set(skipped.map(({ label }) => label))].join(', ');
  const details = { steps: count(skipped.length, 'step'), names, remedy: remedyFor(skipped) };
  return [
    messages.result(strict ? 'foreign-steps-strict' : 'foreign-steps', {
      resource: kptfile,
      field: first.field,
      ...details,
    }),
  ];
}

function documentAt(tree: Tree, file: string): Node | undefined {
  return tree.stat(file)?.kind === 'file' ? unlessUnreadable(() => readConfigFile(tree, file)) : undefined;
}

/** A function gets its settings as text, so `1.10` is not `1.1`. */
function asText(node: Node | undefined): unknown {
  const entries = entriesOf(node).sort(([a], [b]) => byText(a, b));
  return textOf(node) ?? [itemsOf(node).map(asText), entries.map(([key, value]) => [key, asText(value)])];
}

/** Equal for entries that ask for the same, with the same config. */
function signatureOf(entry: Node, tree: Tree, kptfile: string): string {
  const configPath = textIn(entry, 'configPath');
  const config = configPath ? documentAt(tree, join(dirname(kptfile), configPath)) : undefined;
  return JSON.stringify([asText(entry), asText(config)]);
}

/** A warning for each that an older version of the package did not have as it is now. A new package gives none. */
export function changedSinceSkipped(
  pipeline: Pipeline,
  skipped: readonly PipelineEntry[],
  before: Tree,
  now: Tree,
): Result[] {
  const { file, kptfile: resource } = pipeline;
  const old = documentAt(before, file);
  if (!old) return [];
  const oldEntries = ['mutators', 'validators'].flatMap((list) => itemsOf(getIn(old, ['pipeline', list])));
  const known = new Set(oldEntries.map((entry) => signatureOf(entry, before, file)));
  return skipped
    .filter(({ node }) => !known.has(signatureOf(node, now, file)))
    .map((entry) =>
      messages.result('skipped-step-changed', {
        resource,
        field: entry.field,
        label: entry.label,
        remedy: remedyFor([entry]),
      }),
    );
}
