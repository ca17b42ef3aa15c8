/**
 * Every function is defined through this, so that none has to remember what a file is. It sees only real objects. If it
 * changes one that has to stay as it is, the run is undone and made again without that object.
 */
import * as krm from '../krm/function';
import { groupBy, inReadingOrder, isError, type Matcher, type Resource, type Result, type Table } from '../krm';
import type { Mapping, Node } from '../yaml';
import { Deployments } from './layout/deployments';
import { Layout } from './layout/layout';
import { messages } from './layout/messages';
import { type Edit, objectionTo } from './layout/objections';
import { MANIFEST } from './layout/roles';
import { hasEncryptedIdentity, wouldBeBrokenByKpt } from './layout/sops';

export interface Caller extends krm.Caller {
  /** From a caller that sees more than the items, and reports the layout's own warnings itself. */
  readonly layout?: Layout;
  /** Whether a file, which need hold no item, is part of what the function was asked to look at. */
  readonly holds?: (path: string) => boolean;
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
}

export interface Definition<Config, T extends Table> extends Omit<krm.Definition<Config, T>, 'run'> {
  readonly run: (context: Context<Config, T>) => void;
}

export interface KubeFunction extends krm.KrmFunction {
  readonly needsWholePackage: boolean;
  readonly run: (items: readonly Resource[], config: Node | undefined, caller: Caller) => krm.Outcome;
}

interface Attempt extends krm.Outcome {
  readonly deployments: Deployments;
  readonly isExcluded: Matcher;
  readonly uncopied: ReadonlySet<Resource>;
}

/** One run of one function, guarded. */
class GuardedRun<Config extends object, T extends Table> {
  private readonly layout: Layout;
  private readonly objects: readonly Resource[];
  private readonly nodesBefore: readonly Mapping[];

  constructor(
    private readonly definition: Definition<Config, T>,
    private readonly input: readonly Resource[],
    private readonly config: Node | undefined,
    private readonly caller: Caller,
  ) {
    this.layout = caller.layout ?? Layout.ofItems(input);
    this.objects = input.filter((item) => this.layout.roleOf(item).holdsObjects);
    this.nodesBefore = input.map(({ node }) => node);
  }

  run(): krm.Outcome {
    const trial = this.attempt(new Set());
    const edits = this.editsOf(trial);
    const untouchable = edits.map(({ resource }) => resource).filter((item) => this.layout.roleOf(item) !== MANIFEST);
    const objections = this.objectionsTo(edits, trial);
    const unreadable = this.layout.untouchable.filter(hasEncryptedIdentity);
    const spared = new Set([...untouchable, ...objections.keys(), ...unreadable]);
    const outcome = spared.size === 0 ? trial : this.attemptAgain(spared);

    const refusals = [...this.brokenByKpt(), ...this.misplaced(outcome)];
    if (refusals.length > 0) this.undo(() => true);
    const results = [
      ...refusals,
      ...(this.caller.layout ? [] : this.layout.warnings),
      ...this.leftAlone(untouchable, 'edited'),
      ...this.leftAlone(
        [...trial.uncopied].filter((item) => !untouchable.includes(item)),
        'copied',
      ),
      ...[...objections].map(([resource, cause]) => messages.result('overlay-depends', { resource, cause })),
      ...outcome.results,
    ];
    const { items, failure } = results.some(isError)
      ? { items: this.input, failure: outcome.failure ?? 'input' }
      : outcome;
    return { items, results: inReadingOrder(results), failure };
  }

  private attempt(spared: ReadonlySet<Resource>): Attempt {
    const { definition, layout, input, caller, objects: items } = this;
    const accepts = definition.accepts ?? ((resource) => resource.isDeployable);
    const deployments = new Deployments(layout, items);
    const uncopied = new Set<Resource>();
    const mayCopy: Matcher = (resource) => {
      if (layout.roleOf(resource) !== MANIFEST) uncopied.add(resource);
      return !uncopied.has(resource);
    };
    let isExcluded: Matcher = () => false;
    const outcome = krm
      .defineFunction({
        ...definition,
        accepts: (resource) => accepts(resource) && layout.roleOf(resource).holdsObjects && !spared.has(resource),
        run(context) {
          ({ isExcluded } = context);
          const isSpared: Matcher = (resource) => spared.has(resource) || isExcluded(resource);
          definition.run({ ...context, isExcluded: isSpared, caller, items, input, layout, deployments, mayCopy });
        },
      })
      .run(input, this.config, caller);
    return { ...outcome, deployments, isExcluded, uncopied };
  }

  /** A function may also edit or drop what is no target, such as an inventory's members. That is taken back. */
  private attemptAgain(spared: ReadonlySet<Resource>): krm.Outcome {
    this.undo(() => true);
    const outcome = this.attempt(spared);
    const staysAsItWas: Matcher = (item) => spared.has(item) || this.layout.roleOf(item) !== MANIFEST;
    this.undo(staysAsItWas);
    const left = new Set(outcome.items);
    const dropped = this.input.filter((item) => staysAsItWas(item) && !left.has(item));
    return dropped.length === 0 ? outcome : { ...outcome, items: [...outcome.items, ...dropped] };
  }

  private undo(isUndone: Matcher): void {
    this.input.forEach((item, position) => {
      if (isUndone(item)) item.replace(this.nodesBefore[position] ?? item.node);
    });
  }

  /** The items that the attempt has changed or dropped, if any of that could matter. */
  private editsOf({ items }: Attempt): Edit[] {
    if (this.layout.untouchable.length === 0 && this.layout.kustomizations.all().length === 0) return [];
    const left = new Set(items);
    return this.input.flatMap((resource, position) => {
      const before = this.nodesBefore[position] ?? resource.node;
      return before !== resource.node || !left.has(resource) ? { resource, before, after: resource.node } : [];
    });
  }

  private objectionsTo(edits: readonly Edit[], { deployments, isExcluded }: Attempt): Map<Resource, string> {
    const objections = new Map<Resource, string>();
    for (const edit of edits.filter(({ resource }) => this.layout.roleOf(resource) === MANIFEST)) {
      const cause = objectionTo(edit, deployments.builtOf(edit.resource), isExcluded);
      if (cause !== undefined) objections.set(edit.resource, cause);
    }
    return objections;
  }

  private onePerFile(items: readonly Resource[]): Resource[] {
    return [...groupBy(items, (item) => item.location.path ?? item).values()].map(([first]) => first);
  }

  /** Files with placeholders have their own warning, and nobody expects a patch to be edited. */
  private leftAlone(items: readonly Resource[], verb: string): Result[] {
    return this.onePerFile(items).flatMap((item) => {
      const { name, description: role } = this.layout.roleOf(item);
      const about = { file: item.location.path, holder: item.file, verb, role };
      if (name === 'encrypted') return messages.result('encrypted-file', about);
      return name === 'unclear' ? messages.result('unclear-file', about) : [];
    });
  }

  private brokenByKpt(): Result[] {
    const atRisk = this.layout.untouchable.filter(wouldBeBrokenByKpt);
    if (atRisk.length === 0 || !this.caller.isKpt) return [];
    return atRisk.map(({ location, file }) =>
      messages.result('kpt-breaks-encryption', { file: location.path, holder: file }),
    );
  }

  /** New objects that would join a file that is never edited. */
  private misplaced({ items }: krm.Outcome): Result[] {
    if (items === this.input) return [];
    const untouchable = groupBy(
      this.input.filter((item) => this.layout.roleOf(item) !== MANIFEST),
      (item) => item.location.path,
    );
    const read = new Set(this.input);
    return items.flatMap((object) => {
      const [occupant] = (read.has(object) ? undefined : untouchable.get(object.location.path)) ?? [];
      if (!occupant) return [];
      const role = this.layout.roleOf(occupant).description;
      return messages.result('untouchable-destination', {
        file: occupant.location.path,
        object,
        holder: occupant.file,
        role,
      });
    });
  }
}

export function defineFunction<Config extends object, T extends Table>(
  definition: Definition<Config, T>,
): KubeFunction {
  return {
    settings: definition.settings,
    messages: definition.messages.table,
    needsWholePackage: definition.needsWholePackage !== undefined,
    run: (items, config, caller) => new GuardedRun(definition, items, config, caller).run(),
  };
}
