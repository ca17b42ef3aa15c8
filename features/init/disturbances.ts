/** What a step of a trial render would do to a running system, so that it is not added unasked. */
import { configSync } from '../../lib/appliers/config-sync';
import type { KrmFunction, StepRun } from '../../lib/engine';
import type { Result } from '../../lib/krm';
import type { Workspace } from '../../lib/repo';
import type { messages as planMessages } from '../plan/compare/messages';
import { OBJECTIONS } from './messages';

const CONTROLLER_CHANGES: keyof typeof planMessages.table = 'controller-changes';

type Stage = KrmFunction['stage'];

export interface Disturbance {
  /** Of the step that causes it. */
  readonly stage: Stage;
  /** The file of the object, or the folder of a package about which nothing is known. */
  readonly path: string;
  readonly reason: string;
}

export function untried(folder: string, stages: readonly Stage[] = ['opt-in', 'status']): Disturbance[] {
  return stages.map((stage) => ({ stage, path: folder, reason: OBJECTIONS.untried }));
}

/** Has to be called right after the step. */
export function disturbancesOfStep(workspace: Workspace, { call, failure, edits }: StepRun): Disturbance[] {
  const { stage } = call.step;
  if (stage === 'opt-in' && failure) return untried(workspace.absolute(call.folder ?? '.'), [stage]);
  if (stage !== 'status') return [];
  // No apply updates an inventory's annotations, so only the edits to other objects reach a cluster.
  const syncs = edits().filter(({ resource }) => resource.group === configSync.group);
  return syncs.map(({ resource }) => ({
    stage,
    path: workspace.absolute(workspace.pathOf(resource)),
    reason: OBJECTIONS.changesSync,
  }));
}

export function disturbancesInPlan(root: string, risks: readonly Result[]): Disturbance[] {
  const moves = risks.filter(({ code }) => code === CONTROLLER_CHANGES);
  return moves.map(({ file = root }) => ({ stage: 'opt-in', path: file, reason: OBJECTIONS.movesObjects }));
}
