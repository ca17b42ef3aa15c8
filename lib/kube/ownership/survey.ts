/** Compares a set of manifests with the live objects that they have become, and on request records what is contested. */
import { groupBy, type Resource, type Result, some } from '../../krm';
import { appearancesInCluster, arrivalsFrom, type Manifests } from '../layout/arrivals';
import type { Appearance } from '../layout/deployment';
import { Deployments } from '../layout/deployments';
import { heldFields } from './contest';
import { describeField, placeOf } from './describe';
import { hasManagedFields } from './managed-fields';
import type { LiveObjects } from './matching';
import { messages } from './messages';
import { Needs } from './needs';
import { type Contest, Recorder } from './record';

interface ContestOptions {
  /** Further managers that write what the manifests say. */
  readonly syncers: readonly string[];
  /** Whether an object that a kustomization brings in from outside the manifests is left to another survey. */
  readonly isSurveyedElsewhere: (appearance: Appearance) => boolean;
}

export class ContestSurvey {
  readonly results: Result[] = [];
  /** The live objects that were held against a manifest. */
  readonly compared = new Set<Resource>();
  private readonly report = messages.reportTo(this.results);
  private readonly contests: Contest[] = [];
  private readonly deployments: Deployments;

  constructor(
    private readonly manifests: Manifests,
    live: LiveObjects,
    private readonly options: ContestOptions,
  ) {
    const { layout, objects } = manifests;
    this.deployments = new Deployments(layout, objects);
    const arrivals = arrivalsFrom(manifests, this.deployments)
      .filter((each) => layout.isItem(each.resource) || !options.isSurveyedElsewhere(each))
      .filter(({ resource }) => !layout.isHidden(resource));
    const pairs = live.match(arrivals).flatMap(({ appearance, candidates }) => {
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
        heldFields(appearance.built, live, this.options.syncers).map((field) => ({ appearance, field })),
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
    const { layout, objects } = this.manifests;
    const recorder = new Recorder(layout, objects);
    const needs = new Needs(objects);
    const byObject = groupBy(this.contests, ({ appearance }) => appearance.resource);
    return [...byObject].flatMap(([resource, contests]) => {
      const builds = appearancesInCluster(resource, this.deployments);
      const recorded = recorder.record(resource, contests, builds);
      const needed = contests.flatMap((contest) => {
        const reason = needs.reasonToKeep(contest, builds);
        const place = placeOf(contest.appearance, contest.field.path);
        return reason === undefined ? [] : messages.result('needed-field', { ...place, reason });
      });
      return [...recorded, ...needed];
    });
  }
}
