/** Reads one entry of a Kptfile's `mutators` or `validators`. */
import { type FieldSelector, type Matcher, selectionMatcher } from '../krm';
import { entriesOf, getIn, itemsOf, type Node, textIn, textOf } from '../yaml';

/** A comment, or a word: parts in quotes, escaped characters and plain ones, up to a space. Anything else is a fault. */
const TOKEN = /#[^\n]*|(?<word>(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s"'\\])+)|(?<fault>\S)/gs;
const PART_OF_WORD = /"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/gs;
const OWN_PROGRAM = /(?:^|\/)truce-([^/]+)$/;
/** With any registry before it, and any tag or digest after it. */
const OWN_IMAGE = /(?:^|\/)krm-truce\/([^/:@]+)(?:[:@][^/]*)?$/;

function unquoted(word: string): string {
  return word.replace(PART_OF_WORD, (_, double?: string, single?: string, escaped?: string) => {
    return double?.replace(/\\(.)/gs, '$1') ?? single ?? escaped ?? '';
  });
}

/**
 * Splits an `exec` as kpt does, without a shell: `$HOME`, `*` and `>` are plain text, and a word that starts with `#`
 * ends the line. Undefined if a quote is not closed.
 */
export function commandWords(exec: string): string[] | undefined {
  const tokens = [...exec.matchAll(TOKEN)].map(({ groups }) => groups ?? {});
  if (tokens.some(({ fault }) => fault)) return undefined;
  return tokens.flatMap(({ word }) => (word === undefined ? [] : unquoted(word)));
}

/** With the entry's `tag` in place of the image's own. */
export function imageOf(step: Node): string | undefined {
  const [image, tag] = [textIn(step, 'image')?.trim(), textIn(step, 'tag')];
  return image !== undefined && tag ? `${image.replace(/[:@][^/]*$/, '')}:${tag}` : image;
}

/** An image of kpt's catalogue without its registry, as in `set-labels:v0.2`. Any other stays as it is. */
export function catalogueName(image: string): string {
  return image.replace(/^(gcr\.io\/kpt-fn|ghcr\.io\/kptdev\/krm-functions-catalog)\//, '');
}

/** The name in a program `truce-<name>` or an image `krm-truce/<name>`. There need be no such function. */
export function functionNamedBy(step: Node): string | undefined {
  const exec = textIn(step, 'exec');
  if (exec === undefined) return OWN_IMAGE.exec(textIn(step, 'image') ?? '')?.[1];
  return OWN_PROGRAM.exec(commandWords(exec)?.[0] ?? '')?.[1];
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
