/** Makes a function's output the step's: edits of the objects that were sent, new objects, and moved ones. */
import { groupBy, type Matcher, once, Resource } from '../../krm';
import { idKey } from '../../kube/object-id';
import { commentsIn, detached, Mapping, mergeObject, Stream, withoutJsonSpelling } from '../../yaml';
import type { StepOutput } from '../step';
import { OutputFault } from './messages';
import type { Request, SentItem } from './request';
import type { Response } from './response';
import { ReturnedItem } from './returned-item';
import { requireWhole } from './whole-output';

/** Gives each item its origin: by its id, or else the one of that identity which has not come back with its id. */
function findOrigins(returned: readonly ReturnedItem[], sent: readonly SentItem[]): void {
  const byId = new Map<string | undefined, SentItem>(sent.map((item) => [item.id, item]));
  for (const item of returned) item.origin = byId.get(item.id);
  const found = new Set(returned.map(({ origin }) => origin));
  const missing = groupBy(
    sent.filter((item) => !found.has(item)),
    ({ resource }) => idKey(resource),
  );
  for (const item of returned) item.origin ??= missing.get(idKey(item.object))?.shift();
}

/** Of the items with one origin, one is that object and the others are clones. It is the one that is most like it. */
function successors(files: ReadonlyMap<ReturnedItem, string | undefined>): Set<ReturnedItem> {
  const chosen = [...groupBy(files.keys(), ({ origin }) => origin)].flatMap(([origin, items]) => {
    if (!origin) return [];
    if (items.length === 1) return items;
    const namesakes = items.filter(({ object }) => idKey(object) === idKey(origin.resource));
    const isInPlace = (item: ReturnedItem): boolean => files.get(item) === origin.resource.location.path;
    return namesakes.find(isInPlace) ?? namesakes[0] ?? items.find(isInPlace) ?? items[0];
  });
  return new Set(chosen);
}

function requireDistinctPlaces(files: ReadonlyMap<ReturnedItem, string | undefined>): void {
  const taken = new Set<string>();
  for (const [{ index }, file] of files) {
    if (file === undefined || index === undefined) continue;
    const place = `index ${index} of ${file}`;
    if (taken.has(place)) throw new OutputFault(`Two items of its output are at ${place}.`);
    taken.add(place);
  }
}

/** A quick look, without parsing: whether a `#` and the rest of its line are in the output more often than in the input. */
function mayHaveNewComments(input: string, output: string): boolean {
  const lineEnds = (text: string): Map<string, unknown[]> => groupBy(text.match(/#.*/g) ?? [], (end) => end);
  const before = lineEnds(input);
  return [...lineEnds(output)].some(([end, { length }]) => length > (before.get(end)?.length ?? 0));
}

/**
 * Gives the comments of an item that the function has written. Programs move comments about, even from one item to the
 * next, so one counts only if the whole output has it more often than the whole input.
 * @param cloned For each clone, its original, whose comments the output has once more without any being new.
 */
function newCommentsFinder(
  request: Request,
  response: Response,
  cloned: readonly SentItem[],
): (item: Mapping) => Set<string> {
  if (!mayHaveNewComments(request.text, response.stream.source.text)) return () => new Set();
  const gained = once(() => {
    const before = commentsIn([
      ...new Stream(request.text).documents,
      ...cloned.map(({ resource }) => detached(resource.node)),
    ]);
    return new Set(
      [...commentsIn(response.stream.documents)].flatMap(([text, amount]) =>
        amount > (before.get(text) ?? 0) ? text : [],
      ),
    );
  });
  return (item) => new Set([...commentsIn([item]).keys()].filter((text) => gained().has(text)));
}

function newObject(content: Mapping, path: string | undefined, holder: string): Resource {
  const respelt = withoutJsonSpelling(content);
  return new Resource(detached(respelt instanceof Mapping ? respelt : content), () => ({ path, package: holder }));
}

/** Throws an OutputFault, before any edit, for output that cannot be used. */
export function acceptOutput(
  request: Request,
  response: Response,
  mayCopy: Matcher,
  isStream: boolean,
): Pick<StepOutput, 'items' | 'moves'> {
  const returned = response.items.map((node) => new ReturnedItem(node));
  findOrigins(returned, request.items);
  requireWhole(request, response, returned);
  const files = new Map(returned.map((item) => [item, isStream ? undefined : item.file(request.placement)]));
  requireDistinctPlaces(files);

  const areSuccessors = successors(files);
  const cloned = returned.flatMap((item) => (areSuccessors.has(item) ? [] : (item.origin ?? [])));
  const newCommentsIn = newCommentsFinder(request, response, cloned);
  const items: Resource[] = [];
  const moves = new Map<Resource, Resource>();
  // The objects that are cloned have to stay as they were until all their clones are made.
  const merged = returned.map((item) => {
    const { content, origin } = item;
    return {
      item,
      node: origin ? mergeObject(origin.resource.node, content, { newComments: newCommentsIn(content) }) : content,
    };
  });
  for (const { item, node } of merged) {
    const origin = item.origin?.resource;
    const file = files.get(item);
    if (origin && areSuccessors.has(item) && file === origin.location.path) {
      origin.replace(node);
      items.push(origin);
    } else if (origin && areSuccessors.has(item)) {
      const moved = newObject(node, file, item.package(request.placement));
      moves.set(moved, origin);
      items.push(moved);
    } else if (!origin || mayCopy(origin)) {
      items.push(newObject(node, file, item.package(request.placement)));
    }
  }
  return { items, moves };
}
