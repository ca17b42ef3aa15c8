/** The one place where a step is run, whether its items come from files, a stream or a ResourceList. */
import { CODES } from '../../generated/codes';
import {
  type Caller,
  inReadingOrder,
  isError,
  itemWarnings,
  type Matcher,
  type Place,
  type Resource,
  type Result,
  resultOf,
} from '../krm';
import { Deployments } from '../repo/layout/deployments';
import { MANIFEST } from '../repo/layout/roles';
import type { Source } from '../repo/source';
import type { Node } from '../yaml';
import { andThen, type Eventual, orElse } from './eventual';
import { Guard } from './guard';
import { messages } from './messages';
import type { EditedObject } from './objections';
import type { Step, StepInput, StepOutput } from './step';

/** One use of a step, such as an entry of a pipeline. */
export interface Call {
  readonly step: Step;
  readonly config: Node | undefined;
  /** The package that it runs in, from the root. By default the root itself. */
  readonly folder?: string;
  /** Where to put the results that are about nothing in particular. */
  readonly place?: Place;
  /** The step is given only these items. */
  readonly inputFilter?: Matcher | undefined;
  /** Its edits are undone. */
  readonly isValidator?: boolean;
  /** What the one who calls knows beyond what the source says. */
  readonly caller?: Caller;
}

/** What a step has come to. After a failure, all is as it was before the step. */
export interface StepRun extends Pick<StepOutput, 'items' | 'failure' | 'settings'> {
  readonly call: Call;
  readonly added: readonly Resource[];
  readonly dropped: readonly Resource[];
  /** It compares the items with how the step found them, so ask before the next step runs. */
  readonly edits: () => EditedObject[];
}

/** The errors for what the step has declared that it needs, and does not get. */
function unmetNeeds({ name, rootOnly, needsWholePackage }: Step, caller: Caller): readonly Result[] {
  if (rootOnly && caller.isStream) {
    return [messages.result('partial-package', { name, remedy: 'Give it the folder, since a stream is not kept.' })];
  }
  if (!needsWholePackage) return [];
  const { partial: remedy, unparsed = [] } = caller;
  return remedy === undefined ? unparsed : [messages.result('partial-package', { name, remedy })];
}

function reviewedOutput(step: Step, input: StepInput, guard: Guard): Eventual<StepOutput> {
  const review = (output: StepOutput): StepOutput => {
    if (output.failure !== 'input') guard.review(output, input.deployments);
    return output;
  };
  return orElse(
    () => andThen(step.run(input), review),
    (thrown) => ({ items: input.items, results: [resultOf(thrown)], failure: 'input' }),
  );
}

export class Runner<S extends Source = Source> {
  /** All that has been said so far, each at its file and line. */
  readonly results: Result[] = [];
  /** Those who are told of each step, right after it. */
  readonly watchers: ((run: StepRun) => void)[];

  /** With a `parent`, it is for a part of that runner's work, and keeps the results of that part apart. */
  constructor(
    readonly source: S,
    parent?: Runner<S>,
  ) {
    this.watchers = parent?.watchers ?? [];
    if (parent) return;
    const { items, layout, problems, vocabulary = { functions: [], codes: CODES } } = source;
    const editable = items.filter((item) => layout.roleOf(item) === MANIFEST);
    this.report([...problems, ...layout.warnings, ...itemWarnings(editable, vocabulary)]);
  }

  /** Results about no object or file in particular are put at the call's place. */
  report(results: readonly Result[], { step, folder = '.', place }: Partial<Call> = {}): void {
    for (const result of this.source.locate(results, folder)) {
      const { file, line, column } = result.file === undefined && place ? place : result;
      this.results.push({ ...result, file, line, column, step: step?.name });
    }
  }

  /** Reports the step's results. What a failure means is for the one who calls to say. */
  run(call: Call, items: readonly Resource[]): Eventual<StepRun> {
    const input = call.inputFilter ? items.filter(call.inputFilter) : items;
    const guard = new Guard(call.step, this.source.layout, input);
    return andThen(this.guarded(call, input, guard), (output) => this.conclude(call, items, guard, output));
  }

  private conclude(call: Call, items: readonly Resource[], guard: Guard, output: StepOutput): StepRun {
    const { folder = '.', isValidator } = call;
    const { results, failure, settings } = output;
    if (failure || isValidator) guard.undo();

    const { added, dropped } = guard;
    this.source.adopt?.(added, folder);
    const marked = results.map((result) => ({ ...result, isSilencedByStep: settings?.silence?.includes(result.code) }));
    this.report(inReadingOrder(marked), call);
    const gone = new Set(dropped);
    const left = added.length + gone.size === 0 ? items : items.filter((item) => !gone.has(item)).concat(added);
    const run = { call, items: left, failure, settings, added, dropped, edits: () => guard.edits() };
    for (const watch of this.watchers) watch(run);
    return run;
  }

  private guarded(call: Call, items: readonly Resource[], guard: Guard): Eventual<StepOutput> {
    const { step, config, folder = '.', isValidator = false } = call;
    const { layout } = this.source;
    const ofSource = this.source.callerIn(folder);
    const caller = call.caller
      ? { ...ofSource, ...call.caller, partial: call.caller.partial ?? ofSource.partial }
      : ofSource;
    const unmet = unmetNeeds(step, caller);
    if (unmet.length > 0) return { items, results: unmet, failure: 'input' };

    const objects = items.filter((item) => layout.holdsObjects(item));
    const { isSpared, mayCopy } = guard;
    const attempt = (): Eventual<StepOutput> => {
      const deployments = new Deployments(layout, objects);
      return reviewedOutput(
        step,
        { items, objects, config, isValidator, caller, layout, deployments, isSpared, mayCopy },
        guard,
      );
    };
    const lastAttempt = andThen(attempt(), (first) => (guard.startOver() ? attempt() : first));
    return andThen(lastAttempt, (output) => {
      const ofGuard = guard.results(caller);
      const failure = output.failure ?? (ofGuard.some(isError) ? 'input' : undefined);
      return { ...output, results: [...ofGuard, ...output.results], failure };
    });
  }
}
