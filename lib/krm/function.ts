/** What a function is, and the contract that every run of one keeps. */
import { type Fields, Mapping, type Node, toMapping } from '../yaml';
import { SKIP } from './annotations';
import { readConfig, splitList } from './config';
import { InputError, messageOf } from './error';
import { Report, type Result } from './report';
import { Resource } from './resource';
import type { Settings } from './schema';
import { anyOf, type Matcher, matcher, type Selection, selectionMatcher } from './selector';

/** What is known about how the items got here. */
export interface Caller {
  /** Why the items are only part of the package, if they are. */
  readonly partial?: string | undefined;
  readonly kustomize?: boolean;
  /** An earlier mutator of the pipeline that was not run. */
  readonly skippedMutator?: string | undefined;
}

export interface Context<Config> {
  readonly config: Config;
  /** Everything in the package, for reading. */
  readonly items: readonly Resource[];
  /** What the function may change. */
  readonly targets: readonly Resource[];
  /** Whether `exclude` or the skip annotation protects an object, whatever `include` says. */
  readonly isExcluded: Matcher;
  readonly caller: Caller;
  readonly report: Report;
  /** Adds an object to the root package. */
  readonly add: (object: Mapping | Fields, path: string) => Resource;
  readonly drop: (resource: Resource) => void;
}

export interface Definition<Config> {
  readonly settings: Settings<Config>;
  /** Which items can be targets at all. By default, the deployable ones. */
  readonly accepts?: Matcher;
  /** What would go wrong if the function saw only part of a package. */
  readonly needsWholePackage?: string;
  /** Whether these settings make it a validator. */
  readonly onlyChecks?: (config: Config) => boolean;
  readonly run: (context: Context<Config>) => void;
}

export interface Outcome {
  /** The items that are left, then the new ones. After a failure, the input as it was. */
  readonly items: readonly Resource[];
  readonly results: readonly Result[];
  /** Set on failure: the function could not do its work, found errors in the items, or found them as a mere checker. */
  readonly failure?: 'input' | 'findings' | 'validation';
}

export interface KrmFunction {
  readonly settings: Settings<unknown>;
  readonly run: (items: readonly Resource[], config: Node | undefined, caller: Caller) => Outcome;
}

function isSkipped(resource: Resource, name: string): boolean {
  const skip = resource.annotation(SKIP);
  return (
    skip !== undefined && splitList(skip).some((entry) => ['true', name, `truce-${name}`].includes(entry.toLowerCase()))
  );
}

export function defineFunction<Config extends object>(definition: Definition<Config>): KrmFunction {
  const { settings, needsWholePackage, accepts = (resource: Resource): boolean => resource.isDeployable } = definition;

  function execute(items: readonly Resource[], config: Config, caller: Caller, report: Report): readonly Resource[] {
    const selection: Selection = config;
    for (const selector of selection.include ?? []) {
      if (!items.some(matcher(selector))) {
        report.warning(
          `include entry ${JSON.stringify(selector)} matches nothing; check its spelling and letter case.`,
        );
      }
    }
    const selected = selectionMatcher(selection);
    const excluded = anyOf(selection.exclude ?? []);
    const added: Resource[] = [];
    const dropped = new Set<Resource>();
    definition.run({
      config,
      items,
      caller,
      report,
      targets: items.filter((item) => accepts(item) && selected(item) && !isSkipped(item, settings.name)),
      isExcluded: (resource) => excluded(resource) || isSkipped(resource, settings.name),
      drop: (resource) => dropped.add(resource),
      add(object, path) {
        const resource = new Resource(object instanceof Mapping ? object : toMapping(object), () => ({
          path,
          package: '.',
        }));
        added.push(resource);
        return resource;
      },
    });
    return added.length + dropped.size === 0 ? items : items.concat(added).filter((item) => !dropped.has(item));
  }

  function run(items: readonly Resource[], configNode: Node | undefined, caller: Caller): Outcome {
    const report = new Report();
    const restore = checkpoint(items);
    let failure: Outcome['failure'] = 'input';
    try {
      const config = readConfig(configNode, settings, report);
      if (needsWholePackage !== undefined && caller.partial !== undefined) {
        report.error(
          `${settings.name} needs the whole package, but ${caller.partial}. With part of it, ${needsWholePackage}.`,
        );
      } else if (config) {
        const output = execute(items, config, caller, report);
        if (!report.failed) return { items: output, results: report.results };
        failure = definition.onlyChecks?.(config) ? 'validation' : 'findings';
      }
    } catch (error) {
      if (error instanceof InputError) report.error(error.message, error.resource, error.field);
      else report.error(`internal error in ${settings.name}, and nothing was changed: ${messageOf(error)}`);
    }
    restore();
    return { items, results: report.results, failure };
  }

  return { settings, run };
}

/** Returns a way to undo all later edits to the items. */
export function checkpoint(items: readonly Resource[]): () => void {
  const nodes = items.map((item) => item.node);
  return () => {
    items.forEach((item, position) => (item.node = nodes[position] ?? item.node));
  };
}
