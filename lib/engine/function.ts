/**
 * Every function is defined through this, so that none has to remember what a file is. It sees only real objects. If it
 * changes one that has to stay as it is, the run is undone and made again without that object.
 */
import { inReadingOrder, isError, type Matcher, type Resource, type Table } from '../krm';
import * as krm from '../krm/function';
import { silenceForStep } from '../krm/silence';
import type { Node } from '../yaml';
import { Deployments } from '../repo/layout/deployments';
import type { Stage } from './stages';
import { Guard } from './guard';
import { Layout } from '../repo/layout/layout';

export interface Caller extends krm.Caller {
  /** From a caller that sees more than the items, and reports the layout's own warnings itself. */
  readonly layout?: Layout;
  /** Whether a file, which need hold no item, is part of what the function was asked to look at. */
  readonly holds?: (path: string) => boolean;
  /** Whether the layout shows paths from the user's current folder, rather than from the package's. */
  readonly showsFromCurrentFolder?: boolean;
}

export interface Context<Config, T extends Table> extends krm.Context<Config, T> {
  readonly caller: Caller;
  /** The items, less those that only look like objects: patches, generator data, chart templates and the like. */
  readonly items: readonly Resource[];
  /** All the items, as kpt would take them. */
  readonly input: readonly Resource[];
  readonly layout: Layout;
  readonly deployments: Deployments;
  /** Whether an object's values may be put elsewhere. If not, the user is told. */
  readonly mayCopy: Matcher;
  /** Whether an earlier attempt has shown that an edit to the object cannot stand. It is then no target either. */
  readonly isSpared: Matcher;
}

export interface Definition<Config, T extends Table> extends Omit<krm.Definition<Config, T>, 'run'> {
  readonly stage: Stage;
  readonly rootOnly?: boolean;
  readonly maintains?: Matcher;
  readonly run: (context: Context<Config, T>) => void;
}

export interface KubeFunction extends krm.KrmFunction {
  readonly needsWholePackage: boolean;
  readonly run: (items: readonly Resource[], config: Node | undefined, caller: Caller) => krm.Outcome;
}

export function defineFunction<Config extends object, T extends Table>(
  definition: Definition<Config, T>,
): KubeFunction {
  const accepts = definition.accepts ?? ((resource) => resource.isDeployable);

  function run(input: readonly Resource[], config: Node | undefined, caller: Caller): krm.Outcome {
    const layout = caller.layout ?? Layout.ofItems(input);
    const isObject: Matcher = (item) => layout.roleOf(item).holdsObjects;
    const items = input.filter(isObject);
    const guard = new Guard(layout, input);
    const { mayCopy, isSpared } = guard;

    const attempt = krm.defineFunction({
      ...definition,
      accepts: (resource) => accepts(resource) && isObject(resource) && !isSpared(resource),
      run(context) {
        const deployments = new Deployments(layout, items);
        const isExcluded: Matcher = (resource) => isSpared(resource) || context.isExcluded(resource);
        const drop = (resource: Resource): void => {
          if (guard.mayDrop(resource)) context.drop(resource);
        };
        definition.run({ ...context, caller, items, input, layout, deployments, mayCopy, isSpared, isExcluded, drop });
        guard.review(deployments, context.isExcluded);
      },
    });

    let outcome = attempt.run(input, config, caller);
    if (guard.startOver()) outcome = attempt.run(input, config, caller);

    const { silence } = outcome;
    const ofLayout = [...guard.results(outcome.items, caller), ...(caller.layout ? [] : layout.warnings)];
    const results = inReadingOrder([...silenceForStep(ofLayout, silence), ...outcome.results]);
    if (!results.some(isError)) return { items: outcome.items, results, silence };
    guard.undoAll();
    return { items: input, results, silence, failure: outcome.failure ?? 'input' };
  }

  const { settings, messages, needsWholePackage } = definition;
  return { settings, messages: messages.table, needsWholePackage: needsWholePackage !== undefined, run };
}
