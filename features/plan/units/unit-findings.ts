/** The findings about a unit as a whole. */
import type { Unbuildable } from '../../../lib/appliers/site';
import { groupBy, type Place, type Result, some } from '../../../lib/krm';
import { idKey, type ObjectId } from '../../../lib/kube/object-id';
import { messages as risks } from '../compare/messages';
import { describeUnit } from '../compare/version';
import { messages } from '../messages';
import type { Naming } from './built-version';
import type { FoundUnit } from './found-unit';
import type { UnitPair } from './pairing';

const EVERYTHING = 'all of its objects, and any data in them';

function placeOf({ holder, file, root }: FoundUnit): Place {
  return { resource: holder, file: holder || root.form === 'kustomization' ? file : undefined };
}

function keyUnder({ root }: FoundUnit, holder: ObjectId): string {
  return `${root.path}\0${idKey(holder)}`;
}

export class UnitFindings {
  private readonly waiting: ReadonlyMap<string, readonly { readonly dependent: FoundUnit }[]>;

  constructor(
    remaining: readonly FoundUnit[],
    private readonly naming: (unit: FoundUnit) => Naming,
  ) {
    const waits = remaining.flatMap((dependent) =>
      dependent.unit.dependencies.map((id) => ({ dependent, key: keyUnder(dependent, id) })),
    );
    this.waiting = groupBy(waits, ({ key }) => key);
  }

  broken(found: FoundUnit, { message: reason }: Unbuildable): Result {
    return messages.result('build-broken', {
      file: placeOf(found).file,
      what: describeUnit(this.naming(found)),
      reason,
    });
  }

  brokenAtBase(found: FoundUnit, { message: reason }: Unbuildable): Result {
    return messages.result('base-unreadable', { file: placeOf(found).file, reason });
  }

  unbuilt(found: FoundUnit, { fault, message: reason }: Unbuildable): Result {
    const what = describeUnit(this.naming(found));
    const place = placeOf(found);
    if (fault === 'missing-program') return messages.result('program-missing', { file: place.file, what, reason });
    return messages.result('not-planned', { ...place, what: found.holder ? 'its objects' : what, reason });
  }

  /** For a deleted unit whose objects cannot be listed. */
  allGo(found: FoundUnit, { stays, replacedSince }: UnitPair): Result {
    const removal = stays ? 'if it is deleted after all, that' : 'removing it';
    const deed = replacedSince === undefined ? removal : `${replacedSince}, which`;
    const cure = `first ${found.unit.cures.deletion}, in a change of its own`;
    return risks.result('destroys-data', { ...placeOf(found), deed, contents: EVERYTHING, cure });
  }

  mayGoInMove(before: FoundUnit, after: FoundUnit): Result {
    const deed = 'if its old unit prunes it first, that';
    const cure = `first ${before.parent?.unit.cures.prune ?? ''}, in a change of its own`;
    return risks.result('destroys-data', { ...placeOf(after), deed, contents: EVERYTHING, cure });
  }

  /** For a unit whose holder leaves the cluster. */
  blocksDependents(found: FoundUnit): Result[] {
    const waiting = found.holder && this.waiting.get(keyUnder(found, found.holder));
    if (!waiting) return [];
    const dependents = some(waiting.map(({ dependent }) => this.naming(dependent).name));
    return [messages.result('dependency-removed', { ...placeOf(found), dependents })];
  }
}
