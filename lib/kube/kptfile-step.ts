/** Reads one entry of a Kptfile's `mutators` or `validators`. */
import { type FieldSelector, type Matcher, selectionMatcher } from '../krm';
import { entriesOf, getIn, itemsOf, type Node, textIn, textOf } from '../yaml';

/** As a shell splits words: quoted parts, escaped characters and plain ones, up to the first space. */
const FIRST_WORD = /^\s*(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\])*/;
const OWN_PROGRAM = /(?:^|\/)truce-([^/]+)$/;
/** With any registry before it, and any tag or digest after it. */
const OWN_IMAGE = /(?:^|\/)krm-truce\/([^/:@]+)(?:[:@][^/]*)?$/;

/** The name in a program `truce-<name>` or an image `krm-truce/<name>`. There need be no such function. */
export function functionNamedBy(step: Node): string | undefined {
  const exec = textIn(step, 'exec');
  if (exec === undefined) return OWN_IMAGE.exec(textIn(step, 'image') ?? '')?.[1];
  const [firstWord = ''] = FIRST_WORD.exec(exec) ?? [];
  return OWN_PROGRAM.exec(firstWord.replace(/["']/g, '').trim())?.[1];
}

function strings(map: Node | undefined): Record<string, string> {
  return Object.fromEntries(entriesOf(map).map(([key, value]) => [key, textOf(value) ?? '']));
}

function selectorsIn(step: Node, key: 'selectors' | 'exclude'): FieldSelector[] {
  return itemsOf(getIn(step, [key])).map((selector) => ({
    ...strings(selector),
    labels: strings(getIn(selector, ['labels'])),
    annotations: strings(getIn(selector, ['annotations'])),
  }));
}

function hasCondition({ labels = {}, annotations = {}, ...fields }: FieldSelector): boolean {
  return Object.values(fields).some(Boolean) || Object.keys({ ...labels, ...annotations }).length > 0;
}

/**
 * Which objects kpt hands to the step. Undefined if it has neither `selectors` nor `exclude`. An entry without a
 * condition selects everything, but excludes nothing.
 */
export function inputFilterOf(step: Node): Matcher | undefined {
  const selectors = selectorsIn(step, 'selectors');
  const exclude = selectorsIn(step, 'exclude');
  if (selectors.length + exclude.length === 0) return undefined;
  return selectionMatcher({
    include: selectors.length > 0 ? selectors : undefined,
    exclude: exclude.filter(hasCondition),
  });
}
