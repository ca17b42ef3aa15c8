/** For what no syncer or Kptfile claims. Any applier may take it, so each one's markers count, and none for certain. */
import type { Resource } from '../krm';
import { describeProtection } from '../kube/inventory/pruning';
import type { Applier, Handling, Keeping } from './applier';
import { APPLIERS } from './index';
import { kpt } from './kpt';
import type { Rules } from './unit';

const CANDIDATES = [...APPLIERS, kpt];

/** The first answer, with the names of all the appliers that give one. */
function ask<T>(question: (applier: Applier) => T | undefined): { answer: T; names: string } | undefined {
  const answering = CANDIDATES.filter((applier) => question(applier) !== undefined);
  const answer = answering[0] && question(answering[0]);
  return answer && { answer, names: answering.map(({ name }) => name).join(' and ') };
}

function keeps(object: Resource): Keeping | undefined {
  const found = ask((applier) => applier.keeps?.(object));
  return found && { reason: `${found.answer.reason}; it is kept only by ${found.names}`, isCertain: false };
}

function handlingOf(before: Resource, after: Resource): Handling | undefined {
  const found = ask((applier) => applier.handlingOf?.(after) ?? applier.handlingOf?.(before));
  return found && { way: found.answer.way, reason: `${found.answer.reason} (for ${found.names})` };
}

const annotations = CANDIDATES.flatMap(({ name, protection }) =>
  protection ? `${describeProtection(protection)} (for ${name})` : [],
);
const CURE = `apply it with the annotation ${annotations.join(' or ')}`;

export const UNKNOWN_RULES: Rules = {
  applier: undefined,
  keeps,
  orphans: undefined,
  outlives: keeps,
  handlingOf,
  methodOf: () => 'unknown',
  cures: { prune: CURE, deletion: CURE },
};
