/** The order of a pipeline in which a second render changes nothing. Steps of one stage may come in any order. */
const STAGES = ['foreign', 'retention', 'propagation', 'opt-in', 'inventory', 'labels', 'status'] as const;

export type Stage = (typeof STAGES)[number];

export function byStage(a: { readonly stage: Stage }, b: { readonly stage: Stage }): number {
  return STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage);
}
