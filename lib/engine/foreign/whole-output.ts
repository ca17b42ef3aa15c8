/** YAML that is cut short mostly still parses, and would then delete what is missing. This looks for the signs of it. */
import { entriesOf, equal, getIn, isAbsent, itemsOf, type Node, type Path } from '../../yaml';
import { OutputFault } from './messages';
import type { Request, SentItem } from './request';
import type { Response } from './response';
import type { ReturnedItem } from './returned-item';

function pathOfLastValue(node: Node): Path {
  const last = [...itemsOf(node).entries(), ...entriesOf(node)].at(-1);
  return last ? [last[0], ...pathOfLastValue(last[1])] : [];
}

/** A cut in the middle of `metadata` takes the id and perhaps the namespace, by which an item is known. */
function likelyOrigin({ origin, object }: ReturnedItem, missing: readonly SentItem[]): SentItem | undefined {
  return origin ?? missing.find(({ resource }) => resource.kind === object.kind && resource.name === object.name);
}

function looksCutShort(
  { stream }: Response,
  returned: readonly ReturnedItem[],
  sent: readonly SentItem[],
  missing: readonly SentItem[],
): boolean {
  const last = returned.at(-1);
  const origin = last && likelyOrigin(last, missing);
  if (!last || !origin) return stream.source.unterminated;
  const path = pathOfLastValue(origin.resource.node);
  const [was, is] = [getIn(origin.resource.node, path), getIn(last.object.node, path)];
  const later = sent.slice(sent.indexOf(origin) + 1);
  const gone = new Set(missing);
  const endsEarly = later.length > 0 && later.every((item) => gone.has(item));
  // Shells drop the last line break of what they capture, so a last line without one may be whole.
  if (stream.source.unterminated) return endsEarly || !equal(was, is);
  const hasLostId = last.id === undefined && returned.slice(0, -1).every(({ id }) => id !== undefined);
  return (endsEarly || hasLostId) && !isAbsent(was) && isAbsent(is);
}

/** Throws an OutputFault unless the output can be taken for all that the function meant to print. */
export function requireWhole(request: Request, response: Response, returned: readonly ReturnedItem[]): void {
  const { items: sent, placement } = request;
  const origins = new Set(returned.map(({ origin }) => origin));
  const missing = sent.filter((item) => !origins.has(item));
  if (response.isOpenEnded && looksCutShort(response, returned, sent, missing)) {
    throw new OutputFault('Its output seems to be cut short; if it is whole, have it end with the line "results: []".');
  }
  for (const item of returned) item.requireIdentity();
  const mayDeleteAll = placement.hasSelectors === true && response.hasItemList;
  if (returned.length === 0 && sent.length > 0 && !mayDeleteAll) {
    throw new OutputFault('Its output has no items, which would delete them all.');
  }
  if (missing.some(({ resource }) => resource.location.path === 'Kptfile')) {
    throw new OutputFault("Its output lacks the package's Kptfile.");
  }
}
