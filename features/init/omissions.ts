/** The usual steps that a folder does not get, and the lines that say so. */
import type { KrmFunction } from '../../lib/engine';
import { groupBy, type Result, some } from '../../lib/krm';
import { shortPath } from '../../lib/repo';
import { messages } from './messages';
import { initCommand } from './warnings';

export interface Candidate {
  readonly folder: string;
  /** Whether its pipeline makes an inventory, whatever is left out. */
  readonly hasInventoryStep: boolean;
}

/** Gives a sentence that says why the folder should not get the step unasked, if there is a reason. */
export type Objector = (fn: KrmFunction, candidate: Candidate) => string | undefined;

export interface Omission {
  readonly folder: string;
  readonly step: string;
  readonly reason: string;
}

/** One line for all the folders that lack the same steps for the same reason. */
export function omissionLines(omissions: readonly Omission[]): Result[] {
  const perFolder = [...groupBy(omissions, ({ folder, reason }) => `${folder} ${reason}`).values()].map((alike) => ({
    ...alike[0],
    steps: alike.map(({ step }) => step),
  }));
  return [...groupBy(perFolder, ({ steps, reason }) => `${steps.join()} ${reason}`).values()].map((alike) => {
    const [{ folder, steps, reason }] = alike;
    const folders = some(alike.map((each) => `"${shortPath(each.folder)}"`));
    const command = initCommand(alike.length === 1 ? shortPath(folder) : 'DIR', steps);
    return messages.result('steps-left-out', { reason, steps: steps.join(' and '), folders, command });
  });
}
