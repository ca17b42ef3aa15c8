/** strip-retained-fields, with the live objects in place of git and the inventory to say what is held. */
import { describeFights } from '../../functions/strip-retained-fields/fight';
import { HoldByFiles, type Reset } from '../../functions/strip-retained-fields/hold';
import { wasCommittedWith } from '../../functions/strip-retained-fields/running';
import { strip } from '../../functions/strip-retained-fields/strip';
import { settings } from '../../generated/strip-retained-fields';
import { defineFunction } from '../../lib/engine/function';
import { memoized, type Resource, type Result, some } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { hasManagedFields, LiveObjects } from '../../lib/kube/live-objects';
import { idKey } from '../../lib/kube/object-id';
import { pairPath } from '../../lib/kube/pairing';
import { hazardOfLosing } from '../../lib/kube/retention/handover';
import { outermost } from '../../lib/kube/retention/path-set';
import { Retention } from '../../lib/kube/retention/retention';
import { applierOf } from '../../lib/repo/kustomize/syncers';
import { arrivalsFrom, manifestsOf, variantsInCluster } from '../../lib/repo/layout/arrivals';
import { getIn, isAbsent, type Path } from '../../lib/yaml';
import { argoCdStance } from './argo-cd';
import { placeIn } from './client-side';
import { LiveObject } from './live-object';
import { messages, Reason, type Run } from './messages';

/** A field of one object in one deployment, with its paths in the manifest and in the live object. */
interface Field {
  readonly variant: Variant;
  readonly path: Path;
  readonly live: Resource;
  readonly livePath: Path;
}

export class HandOver {
  /** How many fields are not handed over yet. */
  left = 0;
  private readonly index: LiveObjects;
  private readonly objects = new Map<Resource, LiveObject>();

  constructor(private readonly cluster: readonly Resource[]) {
    this.index = new LiveObjects(cluster);
  }

  readonly step = defineFunction({
    settings,
    messages,
    stage: 'retention',
    run: (given) => {
      const { layout, caller, config } = given;
      const isGiven = (resource: Resource): boolean => caller.holds?.(layout.pathOf(resource) ?? '') ?? true;
      const run = { ...given, targets: given.targets.filter(isGiven), config: { ...config, reportOnly: false } };
      for (const field of this.alreadyStripped(run)) {
        const { resource } = field.variant;
        const isInGit = !resource.get(...field.path) && wasCommittedWith(run, resource, field.path) === true;
        this.mayLeave(run, field, isInGit);
      }
      // A template is no live object, and no command could help it.
      const ofTemplates = new HoldByFiles(run);
      strip(run, (reset) => (reset.target.template ? ofTemplates.holds(reset) : this.holds(run, reset)));
    },
  });

  private readonly statedIn = memoized((items: readonly Resource[]) => new Set(items.map(idKey)));

  private candidatesFor({ items }: Run, { built }: Variant): Resource[] {
    return this.index.candidatesFor(built, this.statedIn(items));
  }

  /** The owned fields that a live object has and its manifest lacks. Its applier may not have noticed yet. */
  private alreadyStripped(run: Run): Field[] {
    const { layout, targets, caller, deployments, config, items, isSelected } = run;
    const retention = new Retention(config, items);
    const arrivals = arrivalsFrom(manifestsOf(layout, targets, caller.holds ?? (() => false)), deployments);
    return arrivals.flatMap((variant) => {
      const [live, rival] = isSelected(variant.resource) ? this.candidatesFor(run, variant) : [];
      if (!live || rival) return [];
      const { built } = variant;
      return outermost(retention.ownersOf(variant).claims(live)).flatMap((claim) => {
        const path = pairPath(claim.path, live.node, built.node);
        if (typeof path === 'string' || !isAbsent(getIn(built.node, path))) return [];
        const matters = !claim.dormant && !claim.need && hazardOfLosing(live.get(...claim.path), claim);
        return matters ? { variant, path, live, livePath: claim.path } : [];
      });
    });
  }

  /** Every deployment of the file is asked, so that one run prints all the commands. */
  private holds(run: Run, reset: Reset): boolean {
    const { path } = reset;
    const { resource } = reset.target;
    const mayLeaveIn = (variant: Variant): boolean => {
      const candidates = this.candidatesFor(run, variant);
      const [live, rival] = candidates;
      if (rival) {
        run.report('several-live-objects', {
          resource,
          namespaces: some(candidates.map(({ namespace }) => namespace)),
        });
        this.left++;
        return false;
      }
      if (!live) run.report('not-among-live', { resource, field: path, object: variant.built });
      const livePath = live && placeIn(live.node, variant.built, path);
      return !live || !livePath || this.mayLeave(run, { variant, path, live, livePath }, true);
    };
    const isHeld = variantsInCluster(resource, run.deployments).map(mayLeaveIn).includes(false);
    if (!isHeld) run.report('removed', { resource, ...describeFights([reset]) });
    return isHeld;
  }

  private mayLeave(run: Run, { variant, path, live, livePath }: Field, isInGit: boolean): boolean {
    const object = this.objects.get(live) ?? new LiveObject(live, this.cluster);
    this.objects.set(live, object);
    const holder = variant.deployment.build?.holder;
    const reason = !hasManagedFields(live)
      ? Reason.NoManagedFields
      : object.obstacleTo({
          field: livePath,
          isInGit,
          syncer: holder && applierOf(holder),
          argoCdStance: () => argoCdStance({ ...run, cluster: this.cluster }, variant, live, livePath),
        });
    if (reason === undefined) return true;
    run.report('not-handed-over', { resource: variant.resource, field: path, object: live, reason });
    this.left++;
    return false;
  }

  /** A line for each live object that needs one. */
  get commands(): string[] {
    return [...this.objects.values()].map(({ commands }) => commands.join(' && ')).filter(Boolean);
  }

  get reminders(): Result[] {
    return [...this.objects.values()].flatMap(({ live, paused }) =>
      paused ? messages.result('resume-syncer', { syncer: paused.syncer, object: live, command: paused.resume }) : [],
    );
  }
}
