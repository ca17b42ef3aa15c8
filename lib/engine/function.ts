/** The kind of step that is a function in this process: it has settings, targets and a table of messages. */
import {
  anyOf,
  isError,
  type Matcher,
  type Resource,
  type Result,
  resultOf,
  selectionMatcher,
  type Settings,
  unmatched,
} from '../krm';
import { type ByCode, reporter, type Table } from '../krm/message-table';
import { messages as shared } from '../krm/messages';
import { checkSilenced, type Codes } from '../krm/silence';
import { isSkipped } from '../krm/skip';
import type { Node } from '../yaml';
import { andThen, type Eventual, orElse } from './eventual';
import { ItemSet } from './item-set';
import type { Declarations, SharedSettings, Step, StepInput, StepOutput } from './step';

/** What types/sdk.d.ts describes, and what our own functions need to know of the repository besides. */
export interface Context<Config, T extends Table> extends Omit<StepInput, 'objects' | 'config'> {
  readonly settings: Config;
  /** The objects of the package, for reading. */
  readonly items: readonly Resource[];
  /** Those, and what only looks like an object: patches, generator data, chart templates and the like. */
  readonly input: readonly Resource[];
  /** What the function may change. */
  readonly targets: readonly Resource[];
  /** Whether an object would be a target, if it were among the items. */
  readonly isSelected: Matcher;
  /** Whether `exclude`, the skip annotation or its file protects an object, whatever `include` says. */
  readonly isExcluded: Matcher;
  /** Whether the user has narrowed the function away from it, with `include`, `exclude` or the skip annotation. */
  readonly isRuledOut: Matcher;
  /** Any error fails the run and undoes its edits. */
  readonly report: ByCode<T, void>;
  readonly add: ItemSet['add'];
  readonly drop: (resource: Resource) => void;
}

export interface Behaviour<Config, T extends Table> extends Partial<Declarations> {
  readonly messages?: T;
  /** Which items can be targets at all. By default, the deployable ones. */
  readonly accepts?: Matcher;
  /** Whether these settings make it a validator. */
  readonly onlyChecks?: (settings: Config) => boolean;
  readonly run: (context: Context<Config, T>) => Eventual<void>;
}

/** A config that has been read. It has no values if it has errors. */
export interface ReadSettings<Config> {
  readonly values?: { readonly own: Config; readonly shared: SharedSettings };
  readonly errors: readonly Result[];
}

export interface Interface<Config> {
  /** Its `validate` checks at least the settings that every function has. */
  readonly settings: Settings<SharedSettings>;
  readonly help: () => string;
  /** All that its users may silence. */
  readonly codes: Codes;
  readonly read: (config: Node | undefined) => Eventual<ReadSettings<Config>>;
}

export interface KrmFunction extends Step, Omit<Interface<unknown>, 'read'> {}

export function functionStep<Config, T extends Table>(
  behaviour: Behaviour<Config, T>,
  face: Interface<Config>,
): KrmFunction {
  const { messages = {} as T, accepts = (resource: Resource) => resource.isDeployable } = behaviour;
  const { name } = face.settings;

  function execute(
    input: StepInput,
    settings: Config,
    selection: SharedSettings,
    results: Result[],
  ): Eventual<StepOutput> {
    const { items, objects, layout, isSpared } = input;
    const selected = selectionMatcher(selection);
    const excluded = anyOf(selection.exclude ?? []);
    const isExcluded: Matcher = (item) => excluded(item) || isSkipped(item, name);
    const isLeftAlone: Matcher = (item) => isSpared(item) || isExcluded(item);
    const mayBeTarget: Matcher = (item) => accepts(item) && layout.holdsObjects(item) && !isSpared(item);
    const isSelected: Matcher = (item) => mayBeTarget(item) && selected(item) && !isSkipped(item, name);
    for (const selector of unmatched(selection.include ?? [], items)) {
      results.push(shared.result('include-matches-nothing', { selector: JSON.stringify(selector) }));
    }

    const set = new ItemSet(items, objects, isLeftAlone);
    const done = behaviour.run({
      ...input,
      settings,
      items: objects,
      input: items,
      targets: items.filter(isSelected),
      isSelected,
      isExcluded: isLeftAlone,
      isRuledOut: (item) => !selected(item) || isSkipped(item, name),
      report: reporter(messages, results),
      add: set.add,
      drop: set.drop,
    });
    return andThen(done, () => {
      const failure = behaviour.onlyChecks?.(settings) ? 'validation' : 'findings';
      return {
        items: set.items,
        isExcluded,
        results,
        settings: selection,
        failure: results.some(isError) ? failure : undefined,
      };
    });
  }

  function run(input: StepInput): Eventual<StepOutput> {
    const results: Result[] = [];
    let settings: SharedSettings | undefined;
    const failed = (): StepOutput => ({ items: input.items, results, settings, failure: 'input' });
    const start = ({ values, errors }: ReadSettings<Config>): Eventual<StepOutput> => {
      settings = values?.shared;
      results.push(...errors, ...checkSilenced(settings?.silence ?? [], face.codes));
      return values && !results.some(isError) ? execute(input, values.own, values.shared, results) : failed();
    };
    return orElse(
      () => andThen(face.read(input.config), start),
      (thrown) => {
        results.push(resultOf(thrown));
        return failed();
      },
    );
  }

  return { stage: 'foreign', ...behaviour, ...face, name, run };
}
