/** The live objects that the user has given, and what has to be done to them before fields may leave their manifests. */
import { memoized, type Resource, type Result, some } from '../../lib/krm';
import type { Variant } from '../../lib/kube/deployment';
import { typeWord } from '../../lib/kube/kubectl';
import { hasManagedFields, LiveObjects } from '../../lib/kube/live-objects';
import { idKey } from '../../lib/kube/object-id';
import { placeIn } from '../../lib/kube/pairing';
import { applierOf } from '../../lib/repo/kustomize/syncers';
import type { Path } from '../../lib/yaml';
import { argoCdStance } from './argo-cd';
import { LiveObject } from './live-object';
import { Assumption, messages, Reason, type Run } from './messages';

type Answer = 'may leave' | 'not yet';

export class Cluster {
  /** How many fields are not handed over yet. */
  left = 0;
  /** Whether there was any manifest to hold against it. */
  hasManifests = false;
  private readonly index: LiveObjects;
  private readonly types: ReadonlySet<string>;
  private readonly prepared = new Map<Resource, LiveObject>();

  constructor(private readonly objects: readonly Resource[]) {
    this.index = new LiveObjects(objects);
    this.types = new Set(objects.map(typeWord));
  }

  private readonly statedIn = memoized((items: readonly Resource[]) => new Set(items.map(idKey)));

  /** Several, if the manifest states no namespace. */
  candidatesFor({ items }: Run, { built }: Variant): Resource[] {
    return this.index.candidatesFor(built, this.statedIn(items));
  }

  refuse(run: Run, { resource, built }: Variant, field: Path, reason: string, object = built): Answer {
    run.report('not-handed-over', { resource, field, object, reason });
    this.left++;
    return 'not yet';
  }

  /** Tells the user what stands in the way of the field's leaving, and notes the commands that would clear it. */
  prepare(run: Run, variant: Variant, path: Path, { isInGit }: { readonly isInGit: boolean }): Answer {
    const { resource, built, deployment } = variant;
    const candidates = this.candidatesFor(run, variant);
    const [live] = candidates;
    if (!live) return this.withoutLiveObject(run, variant, path);
    if (candidates.length > 1) {
      run.report('several-live-objects', { resource, namespaces: some(candidates.map(({ namespace }) => namespace)) });
      this.left++;
      return 'not yet';
    }
    const field = placeIn(live.node, built.node, path);
    if (!field) return 'may leave';
    if (!hasManagedFields(live)) return this.refuse(run, variant, path, Reason.NoManagedFields, live);

    const object = this.prepared.get(live) ?? new LiveObject(live, this.objects);
    this.prepared.set(live, object);
    const { obstacle, assumption } = object.prepare({
      field,
      isInGit,
      syncer: deployment.build && applierOf(deployment.build.holder),
      argoCd: () => argoCdStance({ ...run, cluster: this.objects }, variant, live, field),
    });
    if (obstacle !== undefined) return this.refuse(run, variant, path, obstacle, live);
    if (assumption) run.report('not-among-live', { resource, field: path, ...assumption });
    return 'may leave';
  }

  /** Objects of other types alone show nothing, since kubectl may not have been asked for this one. */
  private withoutLiveObject(run: Run, variant: Variant, field: Path): Answer {
    const { resource, built } = variant;
    const type = typeWord(built);
    if (this.types.size > 0 && !this.types.has(type)) return this.refuse(run, variant, field, Reason.noneOfType(type));
    run.report('not-among-live', { resource, field, ...Assumption.doesNotExist(built) });
    return 'may leave';
  }

  /** A line for each live object that needs one. */
  get commands(): string[] {
    return [...this.prepared.values()].map(({ commands }) => commands.join(' && ')).filter(Boolean);
  }

  get reminders(): Result[] {
    return [...this.prepared.values()].flatMap(({ live, paused }) =>
      paused ? messages.result('resume-syncer', { syncer: paused.syncer, object: live, command: paused.resume }) : [],
    );
  }
}
