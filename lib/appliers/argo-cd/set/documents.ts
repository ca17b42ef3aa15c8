/** Parameters that are written as YAML or JSON text. */
import { isAbsent, itemsOf, type Node, Sequence, Stream, toJson } from '../../../yaml';
import { Unbuildable } from '../../site';
import { isMap } from './go-template/values';
import type { Parameters } from './parameters';

/** `where` is what a reason calls the place of the node. */
export function parametersOf(node: Node, where: string): Parameters {
  const parameters = toJson(node);
  if (isMap(parameters)) return parameters;
  throw new Unbuildable('broken', `${where} holds something that is no map`);
}

/** The text holds one map or a list of them. An empty text is an empty map. */
export function parametersIn(text: string, where: string): Parameters[] {
  const stream = Stream.tryToRead(text);
  if (!stream) throw new Unbuildable('broken', `${where} does not parse`);
  const [document] = stream.filledDocuments;
  if (!document || isAbsent(document)) return [{}];
  return (document instanceof Sequence ? itemsOf(document) : [document]).map((each) => parametersOf(each, where));
}
