/** Works out whether the next apply would keep a live object's fields, and which commands would make it so. */
import { type Applier, APPLIERS, type Pause } from '../../lib/appliers';
import { argoCd, TRACKING_ID } from '../../lib/appliers/argo-cd';
import type { Resource } from '../../lib/krm';
import { isBuiltin } from '../../lib/kube/kinds';
import type { Path } from '../../lib/yaml';
import type { ArgoCdStance } from './argo-cd';
import { LastApplied } from './client-side';
import { HelmRelease } from './helm-release';
import { Assumption, type Assumed, Reason } from './messages';
import { FieldManagers } from './server-side';

const HELM_MANAGERS = ['helm', 'helm-controller'];
/** These write whole objects. */
const REPLACING_MANAGERS = ['kubectl-replace', 'kapp'];

/** A field of the live object that its manifest lacks, or is about to. */
export interface Leaving {
  readonly field: Path;
  /** The syncer that the repository shows to apply the object. */
  readonly syncer: Applier | undefined;
  /** Whether a syncer may still find the field in git, and force that value back at any moment. */
  readonly isInGit: boolean;
  readonly argoCd: () => ArgoCdStance;
}

interface Outcome {
  /** Why the field may not leave yet. */
  readonly obstacle?: string;
  /** If it may, what that rests on and the live objects do not show. */
  readonly assumption?: Assumed;
}

/** The records by which an applier would delete a field. */
interface Claims {
  readonly lastApplied: boolean;
  readonly release: boolean;
  readonly serverSide: boolean;
}

function isInList(field: Path): boolean {
  return field.some((step) => typeof step === 'number');
}

export class LiveObject {
  private readonly managers: FieldManagers;
  private readonly lastApplied: LastApplied;
  /** Only if Helm goes by its stored manifest. */
  private readonly release: HelmRelease | undefined;
  private readonly toHandOver: (Claims & { readonly field: Path })[] = [];
  /** Set once a field calls for a pause, whether or not that has begun. */
  paused: (Pause & { readonly syncer: string }) | undefined;

  constructor(
    readonly live: Resource,
    cluster: readonly Resource[],
  ) {
    this.managers = new FieldManagers(live);
    this.lastApplied = new LastApplied(live);
    this.release = this.managers.isAppliedByOneOf(HELM_MANAGERS) ? undefined : HelmRelease.of(live, cluster);
  }

  private get syncerByMarks(): Applier | undefined {
    if (this.live.annotation(TRACKING_ID) !== undefined) return argoCd;
    return APPLIERS.find(({ group, managers }) => group !== undefined && this.managers.hasOneOf(managers));
  }

  private claimsOn(field: Path, syncer: Applier | undefined): Claims {
    const { lastApplied, release, managers } = this;
    return {
      lastApplied: lastApplied.has(field),
      // Only the Secret can tell: an upgrade may store the field again, and leave no trace on the object.
      release: release !== undefined && release.stores(field) !== false,
      serverSide: managers.wouldDrop(field, { underSyncer: syncer?.pause !== undefined }),
    };
  }

  /** Only the lists of built-in kinds are merged on the client's side. */
  private isWrittenWhole(field: Path): boolean {
    const { live, managers, release, lastApplied } = this;
    const isClientSide = release !== undefined || lastApplied.has([]);
    if (isInList(field) && isClientSide && !isBuiltin(live)) return true;
    return managers.hasOneOf(REPLACING_MANAGERS) || managers.isInsideOneValue(field);
  }

  /** Where commands are the cure, they are added to `commands`. */
  prepare(leaving: Leaving): Outcome {
    const { live, managers, release } = this;
    const { field, isInGit, syncer = this.syncerByMarks } = leaving;
    const claims = this.claimsOn(field, syncer);
    const isClaimed = Object.values(claims).includes(true);
    const isReplaced = syncer?.replaces?.(live) === true;
    if (!isClaimed && !isInGit && !isReplaced) return {};
    if (syncer === argoCd) {
      const { stance, isSeenLive } = leaving.argoCd();
      if (stance === 'keeps' && !isInGit) return {};
      // From 3.4.7 on, an entry no longer keeps a field in a list once the manifest has lost it.
      if (stance === 'keeps' && !isInList(field)) return isSeenLive ? {} : { assumption: Assumption.EntryIsApplied };
      if (stance === 'writes') return { obstacle: Reason.ArgoCd };
      if (isReplaced) return { obstacle: isInList(field) ? Reason.NoCommand : Reason.ArgoCd };
    }
    if (this.isWrittenWhole(field)) return { obstacle: Reason.NoCommand };

    const pause = syncer?.pause?.(live);
    if (syncer && pause) this.paused = { ...pause, syncer: syncer.name };
    // Where the object does not show a pause, the second owner does, since it is added after that.
    const isStillSynced = pause !== undefined && !(pause.isOn ?? managers.hasSecondOwner(field));
    if (!isClaimed && !isStillSynced) return {};
    this.toHandOver.push({ ...claims, field });
    const isReleaseUnseen = release !== undefined && release.stores(field) === undefined;
    return { obstacle: isReleaseUnseen ? Reason.CommandsAndSecret : Reason.Commands };
  }

  /** In order. Each is to run only if the one before has succeeded. */
  get commands(): string[] {
    const { toHandOver, paused, lastApplied, release, managers } = this;
    if (toHandOver.length === 0) return [];
    const commands = paused && !paused.isOn ? [paused.stop] : [];
    const inLastApplied = toHandOver.filter((each) => each.lastApplied).map(({ field }) => field);
    if (inLastApplied.length > 0) commands.push(lastApplied.forgetCommand(inLastApplied));
    const inRelease = toHandOver.filter((each) => each.release).map(({ field }) => field);
    if (release && inRelease.length > 0) commands.push(release.forgetCommand(inRelease));
    // Until the pause takes effect, the syncer may still become the only owner.
    const toOwn = toHandOver.filter((each) => each.serverSide || paused).map(({ field }) => field);
    if (toOwn.length > 0) commands.push(managers.secondOwnerCommand(toOwn));
    return commands;
  }
}
