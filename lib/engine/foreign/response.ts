/** Reads what somebody else's function has printed, and refuses what does not look whole. */
import { isUtf8 } from 'node:buffer';
import { getIn, isAbsent, itemsOf, lineOf, Mapping, type Node, Sequence, Stream, textIn, YamlError } from '../../yaml';
import { OutputFault } from './messages';

export interface Response {
  readonly stream: Stream;
  readonly items: readonly Node[];
  /** False for a ResourceList without a list of items, which is not the same as one with an empty list. */
  readonly hasItemList: boolean;
  readonly results: readonly Node[];
  /** Whether nothing follows the last item, so that only the item itself can show that it is whole. */
  readonly isOpenEnded: boolean;
}

function parse(stdout: Buffer): Stream {
  if (!isUtf8(stdout)) throw new OutputFault('Its output is not UTF-8.');
  try {
    return new Stream(stdout.toString());
  } catch (error) {
    throw error instanceof YamlError ? new OutputFault(`Its output is not YAML: ${error.message}.`) : error;
  }
}

/** As kpt does, this takes plain documents for the items too. */
export function readResponse(stdout: Buffer): Response {
  const stream = parse(stdout);
  const documents = stream.filledDocuments;
  const [list] = documents;
  if (!list) throw new OutputFault('Its output is empty.');
  const isJson = stream.source.text.trimEnd().endsWith('}') && stream.source.text.trimStart().startsWith('{');
  const isList = documents.length === 1 && ['ResourceList', 'List'].includes(textIn(list, 'kind') ?? '');
  if (!isList || !(list instanceof Mapping))
    return { stream, items: documents, hasItemList: true, results: [], isOpenEnded: !isJson };

  const items = list.get('items');
  if (!isAbsent(items) && !(items instanceof Sequence)) throw new OutputFault('The items of its output are no list.');
  // Early functions wrapped their results in a map.
  const results = getIn(list, ['results', 'items']) ?? list.get('results');
  const isOpenEnded = !isJson && list.keys.at(-1) === 'items' && itemsOf(items).length > 0;
  return { stream, items: itemsOf(items), hasItemList: !isAbsent(items), results: itemsOf(results), isOpenEnded };
}

/** For a message. */
export function describeItem(item: Node): string {
  return `the item in line ${lineOf(item, []) ?? 1} of its output`;
}
