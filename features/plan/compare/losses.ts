/** The data that a change destroys. */
import { describeId, formatTypeName, groupBy, type Result } from '../../../lib/krm';
import { holdsData, lossOf } from '../../../lib/kube/data/loss';
import { fingerprint } from '../../../lib/yaml';
import { type Action, type Comparison, isChange, objectsThat } from './actions';
import { messages } from './messages';
import { type Applied, at, isPackage, type Pair } from './version';

/** How the action deletes the old object, if it does or may. */
function deedOf(action: Action): string | undefined {
  if (action.verb === 'create' || action.verb === 'update') return undefined;
  if (action.verb === 'recreate') return 'making it anew';
  if (action.keeping?.isCertain) return undefined;
  // Under kpt a move is done in steps, and its own warning gives those.
  if (action.verb === 'move') return isPackage(action.before.version) ? undefined : 'pruning it from its old unit';
  return action.verb === 'keep' ? 'if it is pruned after all, that' : 'pruning it';
}

/** What keeps the object itself. */
function cureFor({ verb, after }: Action, object: Applied, pair: Pair): string {
  const { cures } = (pair.after ?? object.version).rules;
  const isForced = verb === 'recreate' && after.version === pair.after;
  if (isForced) return 'undo the change, or take away what forces it';
  return `first ${pair.after ? cures.prune : cures.deletion}, in a change of its own`;
}

export function lostData({ pair, actions }: Comparison): Result[] {
  return actions.flatMap((action) => {
    const { before, after } = action;
    const deed = deedOf(action);
    if (deed === undefined || before?.version !== pair.before || !before) return [];
    const loss = lossOf(before.resource);
    if (!loss) return [];
    // An object that moves is meant to live on, and its operator's setting would save only its data.
    const safeguard = isChange(action) && action.isBetweenUnits ? undefined : loss.safeguard;
    const cure = safeguard ? `first ${safeguard.cure}, in a change of its own` : cureFor(action, before, pair);
    return messages.result('destroys-data', { ...at(after ?? before), deed, contents: loss.contents, cure });
  });
}

/** What suggests that a new object stands in for a pruned one, the strongest sign first. */
const LIKENESSES: readonly ((object: Applied) => string)[] = [
  (object) => `${formatTypeName(object)} ${object.name}`,
  (object) => `${formatTypeName(object)} ${fingerprint(object.resource.node.filter((key) => key !== 'metadata'))}`,
  formatTypeName,
];

export function likelyRenames(comparison: Comparison): Result[] {
  const pruned = new Set(objectsThat('prune', comparison).filter(({ resource }) => holdsData(resource)));
  if (pruned.size === 0) return [];
  const created = new Set(objectsThat('create', comparison).filter(({ resource }) => holdsData(resource)));
  const results: Result[] = [];
  for (const likeness of LIKENESSES) {
    const createdAlike = groupBy(created, likeness);
    for (const [key, [object, twin]] of groupBy(pruned, likeness)) {
      const [successor, rival] = createdAlike.get(key) ?? [];
      if (!successor || rival || twin) continue;
      results.push(messages.result('likely-rename', { ...at(object), successor: describeId(successor) }));
      pruned.delete(object);
      created.delete(successor);
    }
  }
  return results;
}
