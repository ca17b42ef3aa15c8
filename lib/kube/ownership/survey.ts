/** Compares a set of manifests with the live objects that they have become, and on request records what is contested. */
import { groupBy, type Resource, type Result, some } from '../../krm';
import type { Appearance } from '../layout/deployment';
import { Deployments } from '../layout/deployments';
import type { Layout } from '../layout/layout';
import { heldFields } from './contest';
import { describeField } from './describe';
import { hasManagedFields } from './managed-fields';
import type { LiveObjects } from './matching';
import { messages } from './messages';
import { type Contest, Recorder } from './record';

export interface Manifests {
  readonly layout: Layout;
  readonly items: readonly Resource[];
  /** Whether a file, which need hold no item, is among these. */
  readonly holds: (path: string) => boolean;
  /** Whether a file is left to another survey. */
  readonly isSurveyedElsewhere: (path: string) => boolean;
}

export class Survey {
  readonly results: Result[] = [];
  /** The live objects that were held against a manifest. */
  readonly compared = new Set<Resource>();
  private readonly report = messages.reportTo(this.results);
  private readonly contests: Contest[] = [];
  private readonly objects: readonly Resource[];
  private readonly deployments: Deployments;

  /** `syncers` are further managers that write what the manifests say. */
  constructor(
    private readonly manifests: Manifests,
    live: LiveObjects,
    private readonly syncers: readonly string[],
  ) {
    const { layout, items } = manifests;
    this.objects = items.filter((item) => layout.roleOf(item).holdsObjects);
    this.deployments = new Deployments(layout, this.objects);

    const pairs = live.match(this.appearances()).flatMap(({ appearance, candidates }) => {
      if (candidates.length < 2) return candidates.map((object) => ({ appearance, object }));
      const namespaces = some(candidates.map(({ namespace }) => namespace));
      this.report('several-live-objects', { resource: appearance.resource, namespaces });
      return [];
    });
    for (const [object, matching] of groupBy(pairs, (pair) => pair.object)) {
      this.compare(
        object,
        matching.map(({ appearance }) => appearance),
      );
    }
  }

  /** The object under each name that a cluster would know it by. */
  private appearancesOf(resource: Resource): Appearance[] {
    const all = [...this.deployments.appliedOf(resource), ...this.deployments.syncedOf(resource)];
    const built = all.filter(({ deployment }) => deployment.build);
    return (built.length > 0 ? built : all).filter(({ isDeleted }) => !isDeleted);
  }

  private appearances(): Appearance[] {
    const { layout, holds, isSurveyedElsewhere } = this.manifests;
    const fromBases = this.deployments
      .broughtIn(holds)
      .filter(({ resource }) => !isSurveyedElsewhere(layout.pathOf(resource) ?? ''));
    const all = [...this.objects.flatMap((resource) => this.appearancesOf(resource)), ...fromBases];
    return all.filter(({ resource, built }) => built.isDeployable && !layout.isHidden(resource));
  }

  private compare(live: Resource, appearances: readonly Appearance[]): void {
    const byResource = groupBy(appearances, ({ resource }) => resource);
    for (const [resource, builds] of byResource) {
      if (!hasManagedFields(live)) {
        this.report('owners-unknown', { resource });
        continue;
      }
      this.compared.add(live);
      const twin = [...byResource.keys()].find((other) => other !== resource);
      const held = builds.flatMap((appearance) =>
        heldFields(appearance.built, live, this.syncers).map((field) => ({ appearance, field })),
      );
      // Overlays for different clusters may build the same object. A field is named once, at its worst.
      for (const same of groupBy(held, ({ field }) => field.byKeys ?? field.path.join()).values()) {
        const contests = same.filter(({ field }) => field.standing === 'contested');
        const { appearance, field } = contests[0] ?? same[0];
        this.results.push(describeField(appearance, live, field));
        if (contests.length > 0)
          this.contests.push({ appearance, field, twin, foughtIn: contests.map((each) => each.appearance) });
      }
    }
  }

  get contestedFields(): number {
    return this.contests.length;
  }

  /** Edits the items, and says what became of each contested field. */
  record(): Result[] {
    const recorder = new Recorder(this.manifests.layout, this.objects);
    const byObject = groupBy(this.contests, ({ appearance }) => appearance.resource);
    return [...byObject].flatMap(([resource, contests]) =>
      recorder.record(resource, contests, this.appearancesOf(resource)),
    );
  }
}
