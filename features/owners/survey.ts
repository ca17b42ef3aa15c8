/** Compares a set of manifests with the live objects that they have become, and on request records what is contested. */
import { groupBy, type Resource, type Result, some } from '../../lib/krm';
import { variantsInCluster, arrivalsFrom, type Manifests } from '../../lib/repo/layout/arrivals';
import type { Variant } from '../../lib/kube/deployment';
import { hasManagedFields, type LiveObjects } from '../../lib/kube/live-objects';
import { messages as liveMessages } from '../../lib/kube/messages';
import { idKey } from '../../lib/kube/object-id';
import type { Origin } from '../../lib/kube/secrets';
import { Deployments } from '../../lib/repo/layout/deployments';
import { heldFields } from './contest';
import { describeField, placeOf } from './describe';
import { messages } from './messages';
import { NeededFields } from './needed-fields';
import { type Contest, Recorder } from './record';

export class ContestSurvey {
  readonly results: Result[] = [];
  /** The live objects that were held against a manifest. */
  readonly compared = new Set<Resource>();
  readonly contests: Contest[] = [];
  private readonly report = messages.reportTo(this.results);
  private readonly deployments: Deployments;

  constructor(
    private readonly manifests: Manifests,
    live: LiveObjects,
    private readonly syncers: readonly string[],
    /** Whether an object that a kustomization brings in from outside the manifests is left to another survey. */
    isSurveyedElsewhere: (variant: Variant) => boolean,
    private readonly originOf: (variant: Variant) => Origin,
  ) {
    const { layout, objects } = manifests;
    this.deployments = new Deployments(layout, objects);
    const arrivals = arrivalsFrom(manifests, this.deployments)
      .filter((each) => layout.isItem(each.resource) || !isSurveyedElsewhere(each))
      .filter(({ resource }) => !layout.isHidden(resource));
    const stated = new Set(arrivals.map(({ built }) => idKey(built)));
    const pairs = arrivals.flatMap((variant) => {
      const candidates = live.candidatesFor(variant.built, stated);
      if (candidates.length < 2) return candidates.map((object) => ({ variant, object }));
      const namespaces = some(candidates.map(({ namespace }) => namespace));
      this.results.push(liveMessages.result('several-live-objects', { resource: variant.resource, namespaces }));
      return [];
    });
    for (const [object, matches] of groupBy(pairs, (pair) => pair.object)) {
      const variants = matches.map(({ variant }) => variant);
      this.compare(object, variants);
    }
  }

  private compare(live: Resource, variants: readonly Variant[]): void {
    const byResource = groupBy(variants, ({ resource }) => resource);
    for (const [resource, builds] of byResource) {
      if (!hasManagedFields(live)) {
        this.report('owners-unknown', { resource });
        continue;
      }
      this.compared.add(live);
      const twin = [...byResource.keys()].find((other) => other !== resource);
      const held = builds.flatMap((variant) =>
        heldFields(variant.built, live, this.syncers).map((field) => ({ variant, field })),
      );
      // Overlays for different clusters may build the same object. A field is named once, at its worst.
      for (const same of groupBy(held, ({ field }) => field.byKeys ?? field.path.join()).values()) {
        const contests = same.filter(({ field }) => field.standing === 'contested');
        const { variant, field } = contests[0] ?? same.find((each) => each.field.standing === 'edited') ?? same[0];
        this.results.push(describeField(variant, live, field, this.originOf(variant)));
        if (contests.length > 0)
          this.contests.push({ variant, field, twin, foughtIn: contests.map((each) => each.variant) });
      }
    }
  }

  /** Edits the items, and says what became of each contested field. */
  record(): Result[] {
    const { layout, objects } = this.manifests;
    const recorder = new Recorder(layout, objects);
    const needs = new NeededFields(objects);
    const byObject = groupBy(this.contests, ({ variant }) => variant.resource);
    return [...byObject].flatMap(([resource, contests]) => {
      const builds = variantsInCluster(resource, this.deployments);
      const recorded = recorder.record(resource, contests, builds);
      const needed = contests.flatMap((contest) => {
        const reason = needs.reasonToKeep(contest, builds);
        const place = placeOf(contest.variant, contest.field.path);
        return reason === undefined ? [] : messages.result('needed-field', { ...place, reason });
      });
      return [...recorded, ...needed];
    });
  }
}
