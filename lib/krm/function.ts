/** What a function is, and the contract that every run of one keeps. */
import { type Fields, Mapping, type Node, toMapping } from '../yaml';
import { readConfig } from './config';
import type { ByCode, Messages, Table } from './message-table';
import { messages as shared, resultOf } from './messages';
import { Resource } from './resource';
import { inReadingOrder, isError, type Result } from './result';
import type { Settings } from './schema';
import { anyOf, type Matcher, type Selection, selectionMatcher, unmatched } from './selector';
import { checkSilenced, silenceForStep } from './silence';
import { isSkipped } from './skip';

/** What is known about how the items got here. */
export interface Caller {
  /** Why the items are only part of the package, if they are. */
  readonly partial?: string | undefined;
  /** A file or folder of the package that may hold objects and was not read, if there is one. */
  readonly blindSpot?: string | undefined;
  /** Whether kustomize runs the function, and so writes no files. */
  readonly kustomize?: boolean;
  /** Whether kpt itself runs the function, and writes the files afterwards. */
  readonly isKpt?: boolean;
  /** An earlier mutator of the pipeline that was not run. */
  readonly skippedMutator?: string | undefined;
}

export interface Context<Config, T extends Table> {
  readonly config: Config;
  /** Everything in the package, for reading. */
  readonly items: readonly Resource[];
  /** What the function may change. */
  readonly targets: readonly Resource[];
  /** Whether an object would be a target, if it were among the items. */
  readonly isSelected: Matcher;
  /** Whether `exclude` or the skip annotation protects an object, whatever `include` says. */
  readonly isExcluded: Matcher;
  readonly caller: Caller;
  /** Any error fails the run and undoes its edits. */
  readonly report: ByCode<T, void>;
  /** Adds an object to the root package, in the file at `path`. */
  readonly add: (object: Mapping | Fields, path: string) => Resource;
  readonly drop: (resource: Resource) => void;
}

export interface Definition<Config, T extends Table> {
  readonly settings: Settings<Config>;
  readonly messages: Messages<T>;
  /** Which items can be targets at all. By default, the deployable ones. */
  readonly accepts?: Matcher;
  /** What would go wrong if the function saw only part of a package. */
  readonly needsWholePackage?: string;
  /** Whether these settings make it a validator. */
  readonly onlyChecks?: (config: Config) => boolean;
  readonly run: (context: Context<Config, T>) => void;
}

export interface Outcome {
  /** The items that are left, then the new ones. After a failure, the input as it was. */
  readonly items: readonly Resource[];
  readonly results: readonly Result[];
  /** The codes that the settings silence, for what else is said on this step's behalf. */
  readonly silence: readonly string[];
  /**
   * Set on failure. `input`: the function could not do its work. `findings`: it found errors in the items.
   * `validation`: it found them with settings under which it only checks.
   */
  readonly failure?: 'input' | 'findings' | 'validation';
}

export interface KrmFunction {
  readonly settings: Settings<unknown>;
  readonly messages: Table;
  readonly run: (items: readonly Resource[], config: Node | undefined, caller: Caller) => Outcome;
}

interface SharedSettings {
  readonly silence?: readonly string[];
}

/** Returns a way to undo all later edits to the items. */
export function checkpoint(items: readonly Resource[]): () => void {
  const nodes = items.map((item) => item.node);
  return () => {
    items.forEach((item, position) => {
      item.replace(nodes[position] ?? item.node);
    });
  };
}

function unmatchedIncludes({ include = [] }: Selection, items: readonly Resource[]): Result[] {
  return unmatched(include, items).map((selector) =>
    shared.result('include-matches-nothing', { selector: JSON.stringify(selector) }),
  );
}

export function defineFunction<Config extends object, T extends Table>(definition: Definition<Config, T>): KrmFunction {
  const { settings, messages, needsWholePackage } = definition;
  const { name } = settings;
  const accepts = definition.accepts ?? ((resource) => resource.isDeployable);

  /** Returns the items that are left, then the new ones. */
  function execute(items: readonly Resource[], config: Config, caller: Caller, results: Result[]): readonly Resource[] {
    const selection: Selection = config;
    const selected = selectionMatcher(selection);
    const excluded = anyOf(selection.exclude ?? []);
    const isSelected: Matcher = (item) => accepts(item) && selected(item) && !isSkipped(item, name);
    const added: Resource[] = [];
    const dropped = new Set<Resource>();
    results.push(...unmatchedIncludes(selection, items));
    definition.run({
      config,
      items,
      caller,
      report: messages.reportTo(results),
      targets: items.filter(isSelected),
      isSelected,
      isExcluded: (resource) => excluded(resource) || isSkipped(resource, name),
      drop: (resource) => dropped.add(resource),
      add(object, path) {
        const node = object instanceof Mapping ? object : toMapping(object);
        const resource = new Resource(node, () => ({ path, package: '.' }));
        resource.isNew = true;
        added.push(resource);
        return resource;
      },
    });
    return added.length + dropped.size === 0 ? items : items.concat(added).filter((item) => !dropped.has(item));
  }

  function run(items: readonly Resource[], configNode: Node | undefined, caller: Caller): Outcome {
    const results: Result[] = [];
    const undoEdits = checkpoint(items);
    let silence: readonly string[] = [];
    const reported = (): Pick<Outcome, 'results' | 'silence'> => ({
      results: silenceForStep(inReadingOrder(results), silence),
      silence,
    });
    const fail = (failure: Outcome['failure']): Outcome => {
      undoEdits();
      return { items, ...reported(), failure };
    };
    try {
      const { config, errors } = readConfig(configNode, settings);
      const given: SharedSettings = config ?? {};
      silence = given.silence ?? [];
      results.push(...errors, ...checkSilenced(silence, settings.codes));
      if (needsWholePackage !== undefined && caller.partial !== undefined) {
        throw shared.failure('partial-package', { name, cause: caller.partial, harm: needsWholePackage });
      }
      if (!config || results.some(isError)) return fail('input');
      const output = execute(items, config, caller, results);
      if (results.some(isError)) return fail(definition.onlyChecks?.(config) ? 'validation' : 'findings');
      return { items: output, ...reported() };
    } catch (error) {
      results.push(resultOf(error));
      return fail('input');
    }
  }

  return { settings, messages: messages.table, run };
}
