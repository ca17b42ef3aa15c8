/** The built-in kind of step: a function with settings, targets and a table of messages. */
import { CODES } from '../../generated/codes';
import {
  anyOf,
  isError,
  type Matcher,
  readConfig,
  Resource,
  type Result,
  resultOf,
  selectionMatcher,
  unmatched,
} from '../krm';
import type { ByCode, Messages, Table } from '../krm/message-table';
import { messages as shared } from '../krm/messages';
import { type Settings, takesAnyKey } from '../krm/schema';
import { checkSilenced } from '../krm/silence';
import { isSkipped } from '../krm/skip';
import { type Fields, Mapping, type Node, toMapping } from '../yaml';
import type { Declarations, SharedSettings, Step, StepInput, StepOutput } from './step';

export interface Context<Config, T extends Table> extends Omit<StepInput, 'objects' | 'config'> {
  readonly config: Config;
  /** The config as it was given, for a function whose keys are of the user's choosing. */
  readonly functionConfig: Node | undefined;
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
  /** Any error fails the run and undoes its edits. */
  readonly report: ByCode<T, void>;
  /** Adds an object to the root package, in the file at `path`. */
  readonly add: (object: Mapping | Fields, path: string) => Resource;
  readonly drop: (resource: Resource) => void;
}

export interface Definition<Config, T extends Table> extends Declarations {
  readonly settings: Settings<Config>;
  readonly messages: Messages<T>;
  /** Which items can be targets at all. By default, the deployable ones. */
  readonly accepts?: Matcher;
  /** Whether these settings make it a validator. */
  readonly onlyChecks?: (config: Config) => boolean;
  readonly run: (context: Context<Config, T>) => void;
}

export interface KrmFunction extends Step {
  readonly settings: Settings<SharedSettings>;
}

export function defineFunction<Config extends SharedSettings, T extends Table>(
  definition: Definition<Config, T>,
): KrmFunction {
  const { settings, messages, accepts = (resource: Resource) => resource.isDeployable } = definition;
  const { name } = settings;

  function execute(input: StepInput, config: Config, results: Result[]): Pick<StepOutput, 'items' | 'isExcluded'> {
    const { items, objects, layout, isSpared } = input;
    const selected = selectionMatcher(config);
    const excluded = anyOf(config.exclude ?? []);
    const isExcluded: Matcher = (item) => excluded(item) || isSkipped(item, name);
    const mayBeTarget: Matcher = (item) => accepts(item) && layout.holdsObjects(item) && !isSpared(item);
    const isSelected: Matcher = (item) => mayBeTarget(item) && selected(item) && !isSkipped(item, name);
    for (const selector of unmatched(config.include ?? [], items)) {
      results.push(shared.result('include-matches-nothing', { selector: JSON.stringify(selector) }));
    }

    const added: Resource[] = [];
    const dropped = new Set<Resource>();
    definition.run({
      ...input,
      config,
      functionConfig: input.config,
      items: objects,
      input: items,
      targets: items.filter(isSelected),
      isSelected,
      isExcluded: (resource) => isSpared(resource) || isExcluded(resource),
      report: messages.reportTo(results),
      drop: (resource) => dropped.add(resource),
      add(object, path) {
        const node = object instanceof Mapping ? object : toMapping(object);
        const resource = new Resource(node, () => ({ path, package: '.' }));
        added.push(resource);
        return resource;
      },
    });
    const isSameSet = added.length + dropped.size === 0;
    return { items: isSameSet ? items : items.concat(added).filter((item) => !dropped.has(item)), isExcluded };
  }

  function run(input: StepInput): StepOutput {
    const results: Result[] = [];
    let config: Config | undefined;
    try {
      const read = readConfig(takesAnyKey(settings) ? undefined : input.config, settings);
      config = read.config;
      results.push(...read.errors, ...checkSilenced(config?.silence ?? [], CODES));
      if (config && !results.some(isError)) {
        const output = execute(input, config, results);
        const failure = definition.onlyChecks?.(config) ? 'validation' : 'findings';
        return { ...output, results, settings: config, failure: results.some(isError) ? failure : undefined };
      }
    } catch (error) {
      results.push(resultOf(error));
    }
    return { items: input.items, results, settings: config, failure: 'input' };
  }

  return { ...definition, name, run };
}
