/** Leaves a field in its file while removing it would reset a running object, and says how to hand it over. */
import { APPLIERS } from '../../lib/appliers';
import { groupBy, once, some } from '../../lib/krm';
import { handOverCommand } from '../../lib/kube/retention/handover';
import type { Target, Template } from '../../lib/kube/retention/target';
import { formatPath } from '../../lib/yaml';
import { describeFights, type Fight } from './fight';
import type { Run } from './messages';
import { RunningObjects } from './running';

/** A removal after which the next apply would reset a value that matters. */
export interface Reset extends Fight {
  readonly target: Target;
  /** Clauses that say what would be lost. */
  readonly harms: readonly string[];
}

/** Decides whether the field stays for now, and tells the user. */
export type Hold = (reset: Reset) => boolean;

function describeFields(resets: readonly Reset[]): string {
  const byObject = [...groupBy(resets, ({ target }) => target.resource)];
  const pathsOf = (group: readonly Reset[]): string => some(group.map(({ path }) => formatPath(path)));
  if (byObject.length === 1) return pathsOf(resets);
  return some(byObject.map(([object, group]) => `${pathsOf(group)} of ${object.toString()}`));
}

/** Goes by what git and the inventory show, since a function sees no cluster. */
export class HoldByFiles {
  private readonly running = once(() => new RunningObjects(this.run));
  private readonly kept: Reset[] = [];
  /** Those that go with no sign of whether their object is running. */
  private readonly removed: Reset[] = [];

  constructor(private readonly run: Run) {}

  readonly holds: Hold = (reset) => {
    const { handedOver } = this.run.settings;
    const { resource, template } = reset.target;
    const mayBeRunning = handedOver ? false : this.running().mayHave(resource, reset.path);
    const replacer = handedOver ? undefined : APPLIERS.find(({ replaces }) => replaces?.(resource));
    if (template) this.reportTemplate(reset, template, mayBeRunning);
    else if (mayBeRunning) this.kept.push(reset);
    else if (replacer) this.reportReplacer(reset, replacer.name, 'Run "truce ignore-rules".');
    else if (mayBeRunning === undefined) this.removed.push(reset);
    else this.run.report('removed', { resource, ...describeFights([reset]) });
    return mayBeRunning === true;
  };

  /** No hand-over helps against an applier that writes whole objects. */
  private reportTemplate(reset: Reset, { applier }: Template, isKept: boolean | undefined): void {
    const reason = `${applier} replaces whole objects and would erase the live value, so add retain-live-fields.`;
    if (isKept)
      this.run.report('kept-although-owned', { resource: reset.target.resource, ...describeFights([reset]), reason });
    else this.reportReplacer(reset, applier, 'Add retain-live-fields.');
  }

  private reportReplacer(reset: Reset, applier: string, cure: string): void {
    this.run.report('applier-replaces', { resource: reset.target.resource, ...describeFights([reset]), applier, cure });
  }

  /** Once for each package. */
  report(): void {
    const { layout, caller, report } = this.run;
    const folder = caller.isStream || caller.kustomize ? undefined : (caller.folder ?? 'FOLDER');
    for (const [action, all] of Object.entries({ kept: this.kept, removed: this.removed })) {
      for (const resets of groupBy(all, ({ target }) => layout.rootPackageOf(target.resource)).values()) {
        const objects = resets.map(({ variant }) => variant.built);
        report('hand-over-first', {
          resource: resets[0].target.resource,
          field: resets[0].path,
          action,
          fields: describeFields(resets),
          owners: some([...new Set(resets.map((reset) => describeFights([reset]).owner))]),
          harm: [...new Set(resets.flatMap(({ harms }) => harms))].join(', and '),
          command: handOverCommand(objects, folder),
        });
      }
    }
  }
}
