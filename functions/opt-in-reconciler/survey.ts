import type { Matcher, Resource } from '../../lib/krm';
import { type Release, releaseNamed } from '../../lib/kube/config-connector/releases';
import { Router } from '../../lib/kube/config-connector/router';
import type { Routed } from '../../lib/kube/config-connector/routing';
import { NEWEST, OLDEST } from '../../lib/kube/config-connector/table';
import type { Variant } from '../../lib/kube/deployment';
import { reasonToHold } from './holds';
import { messages, type Run } from './messages';

/** Routes objects under this run's settings, and refuses a release in which nothing can be opted in safely. */
export class Survey {
  private readonly router: Router;
  private readonly checkedReleases = new Set<string>();

  constructor(private readonly run: Run) {
    this.router = new Router(run, run.config);
    if (run.config.version !== undefined) this.checkRelease(releaseNamed(run.config.version));
  }

  /** The object in its file, under its first deployment's installation. Undefined if it arrives in none. */
  route(resource: Resource): Routed | undefined {
    const [first] = this.run.deployments.arrivalsOf(resource);
    return first && this.checked(this.router.asWritten(first));
  }

  /** In the kustomize builds that hold one of `objects`, the members that pass `isWanted`. They need be no items. */
  builtWith(objects: readonly Routed[], isWanted: Matcher): Routed[] {
    const variants = objects.flatMap(({ resource }) => this.run.deployments.builtOf(resource));
    const builds = new Set(variants.map(({ deployment }) => deployment));
    const wanted = [...builds].flatMap(({ members }) => members.filter(({ built }) => isWanted(built)));
    return wanted.map((member) => this.router.asBuilt(member));
  }

  /** A deployment in which the object would fare otherwise than its file suggests, through a patch or another context. */
  dissenter(object: Routed): Variant | undefined {
    const { force } = this.run.config;
    const wouldOptIn = (each: Routed): boolean => each.canOptIn && (force || reasonToHold(each) === undefined);
    const arrivals = this.run.deployments.arrivalsOf(object.resource);
    const arrivesOnlyAsWritten = arrivals.length === 1 && arrivals[0]?.built === object.resource;
    if (arrivesOnlyAsWritten) return undefined;
    return arrivals.find((arrival) => wouldOptIn(this.checked(this.router.asBuilt(arrival))) !== wouldOptIn(object));
  }

  private checked(object: Routed): Routed {
    this.checkRelease(object.release, object.installation.context);
    return object;
  }

  private checkRelease({ name, standing }: Release, context?: Resource): void {
    if (this.checkedReleases.has(name)) return;
    this.checkedReleases.add(name);
    const named = { resource: context, field: context && ['spec', 'version'], release: name };
    if (standing === 'unreadable') throw messages.failure('invalid-release', named);
    if (standing === 'older') throw messages.failure('release-too-old', { ...named, oldest: OLDEST });
    if (standing === 'newer') this.run.report('release-too-new', { ...named, newest: NEWEST });
  }
}
