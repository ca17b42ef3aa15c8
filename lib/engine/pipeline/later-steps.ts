/**
 * A step that is skipped may come after one that is run, and overrule it. The files then hold the later step's values,
 * and the earlier step alone would put its own back.
 */
import type { Place, Result } from '../../krm';
import { entriesOf, itemsOf, type Node, textIn, textOf } from '../../yaml';
import { changedFields } from '../objections';
import type { StepRun } from '../runner';
import { messages } from './messages';
import type { Pipeline, PipelineEntry } from './pipeline';
import { remedyFor } from './skipped';

export interface SkippedMutator {
  readonly pipeline: Pipeline;
  readonly entry: PipelineEntry;
}

/** A shorter word is part of too many values. */
const SHORTEST_TELLING_WORD = 3;

function textsIn(node: Node | undefined): string[] {
  const inner = [...itemsOf(node), ...entriesOf(node).map(([, value]) => value)];
  return [textOf(node) ?? [], ...inner.map(textsIn)].flat();
}

/** The words of its arguments and of its settings' values. */
function wordsOf({ pipeline, entry }: SkippedMutator): string[] {
  const settings = entriesOf(pipeline.configOfSkipped(entry)).filter(
    ([key]) => !['apiVersion', 'kind', 'metadata'].includes(key),
  );
  const texts = [textIn(entry.node, 'exec') ?? '', ...settings.flatMap(([, value]) => textsIn(value))];
  return texts.flatMap((text) => text.match(/\w[\w.-]*/g) ?? []);
}

function mayHaveWritten(words: readonly string[], value: string, replacement: string): boolean {
  const isLost = (word: string): boolean => value.includes(word) && !replacement.includes(word);
  return words.some((word) => word === value || (word.length >= SHORTEST_TELLING_WORD && isLost(word)));
}

/** Warns if the step has made changes. They are undone if one replaces a value that a later, skipped step names. */
export function settleWithSkipped(run: StepRun, later: readonly SkippedMutator[], place: Place): Result[] {
  const [first] = later;
  if (!first) return [];
  const edits = run.edits();
  if (edits.length === 0) return [];
  const changes = edits.flatMap(changedFields);
  const overruling = later.find((skipped) => {
    const words = wordsOf(skipped);
    return changes.some(({ before, after }) => mayHaveWritten(words, textsIn(before).join(), textsIn(after).join()));
  });
  if (overruling) for (const { resource, before } of edits) resource.replace(before);

  const { entry } = overruling ?? first;
  const outcome = overruling
    ? 'and leaves them out, since they would replace values that it names'
    : 'and makes them all the same';
  const details = { step: run.call.step.name, label: entry.label, outcome, remedy: remedyFor([entry]) };
  return [messages.result('skipped-step-follows', { ...place, ...details })];
}
