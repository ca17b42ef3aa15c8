import type { Resource } from '../../lib/krm';
import { type Release, releaseNamed } from '../../lib/kube/config-connector/releases';
import { Router } from '../../lib/kube/config-connector/router';
import type { RoutedObject } from '../../lib/kube/config-connector/routing';
import { NEWEST, OLDEST } from '../../lib/kube/config-connector/table';
import { messages, type Run } from './messages';

/** Routes objects under this run's settings, and refuses a release in which nothing can be opted in safely. */
export class CheckedRouter extends Router {
  private readonly checkedReleases = new Set<string>();

  constructor(private readonly run: Run) {
    super(run, run.settings);
    if (run.settings.version !== undefined) this.checkRelease(releaseNamed(run.settings.version));
  }

  /** The object in its file, under its first deployment's installation. Undefined if it arrives in none. */
  route(resource: Resource): RoutedObject | undefined {
    const [first] = this.run.deployments.arrivalsOf(resource);
    return first && this.checked(this.asWritten(first));
  }

  checked(object: RoutedObject): RoutedObject {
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
