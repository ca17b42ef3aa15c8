/** What features and commands use. A function imports `./function` alone, which reaches neither the disk nor git. */
export { carryOut, needsWriting } from './carry-out';
export { refusingCopies } from './copied-package';
export { evaluationJob, streamJob } from './evaluation';
export { allowsAny, type Consent } from './foreign/consent';
export type { KrmFunction } from './function';
export { distinct, type Job, JobFailed, type JobOutcome, workOut } from './job';
export { Catalog } from './pipeline/catalog';
export { Pipeline, type PipelineEntry } from './pipeline/pipeline';
export { renderJob } from './pipeline/render';
export { builtInStepFor, foreignStepFor } from './pipeline/step-kinds';
export { type Call, Runner, type StepRun } from './runner';
export { outcomesOf } from './side-by-side';
export { byStage, type SharedSettings } from './step';
export { reportingUntracked } from './tracking';
