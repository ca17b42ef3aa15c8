/** Reads what somebody else's function has printed, and refuses what does not look whole. */
import { isUtf8 } from 'node:buffer';
import {
  entriesOf,
  getIn,
  isAbsent,
  itemsOf,
  lineOf,
  Mapping,
  type Node,
  type Path,
  Sequence,
  Stream,
  textIn,
  YamlError,
} from '../../yaml';
import { OutputFault } from './messages';

export interface Response {
  readonly stream: Stream;
  readonly items: readonly Node[];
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
  if (!isList || !(list instanceof Mapping)) return { stream, items: documents, results: [], isOpenEnded: !isJson };

  const items = list.get('items');
  if (!isAbsent(items) && !(items instanceof Sequence)) throw new OutputFault('The items of its output are no list.');
  // Early functions wrapped their results in a map.
  const results = getIn(list, ['results', 'items']) ?? list.get('results');
  const isOpenEnded = !isJson && list.keys.at(-1) === 'items' && itemsOf(items).length > 0;
  return { stream, items: itemsOf(items), results: itemsOf(results), isOpenEnded };
}

/** For a message. */
export function describeItem(item: Node): string {
  return `the item in line ${lineOf(item, []) ?? 1} of its output`;
}

function pathOfLastValue(node: Node): Path {
  const last = [...itemsOf(node).entries(), ...entriesOf(node)].at(-1);
  return last ? [last[0], ...pathOfLastValue(last[1])] : [];
}

/**
 * YAML that is cut short mostly still parses. So this looks for a last line without its end, and for a last item that
 * lacks its last value while all the items after it are missing too.
 * @param sent What the last item was when it was sent, unless it is new or was the last then too.
 */
export function looksCutShort({ stream, items, isOpenEnded }: Response, sent: Node | undefined): boolean {
  if (!isOpenEnded) return false;
  if (stream.source.unterminated) return true;
  const path = sent ? pathOfLastValue(sent) : [];
  return sent !== undefined && !isAbsent(getIn(sent, path)) && isAbsent(getIn(items.at(-1), path));
}
