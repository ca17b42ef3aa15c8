import { anyOf, type Matcher, type Resource } from '../../lib/krm';
import { reasonToHold } from './hazards';
import { Installations } from './installation';
import type { Run } from './messages';
import { Routed } from './routing';

/** Finds an object's controller in the deployments that it goes to. */
export class Router {
  private readonly installations: Installations;
  private readonly isDirectKind: Matcher;

  constructor(private readonly run: Run) {
    this.installations = new Installations(run);
    this.isDirectKind = anyOf(run.config.directKinds ?? []);
  }

  /** The object in its file, under its first deployment's installation. Undefined if it arrives in none. */
  route(resource: Resource): Routed | undefined {
    const [first] = this.run.deployments.arrivalsOf(resource);
    return first && new Routed(resource, this.installations.of(first), this.isDirectKind);
  }

  /** A deployment in which the object would fare otherwise than its file suggests, through a patch or another context. */
  dissenter(object: Routed): string | undefined {
    const { force } = this.run.config;
    const outlook = (each: Routed): boolean => each.canOptIn && (force || reasonToHold(each) === undefined);
    const arrivals = this.run.deployments.arrivalsOf(object.resource);
    if (arrivals.every(({ built }) => built === object.resource) && arrivals.length === 1) return undefined;
    const differs = arrivals.find((appearance) => {
      const built = new Routed(appearance.built, this.installations.of(appearance), this.isDirectKind);
      return outlook(built) !== outlook(object);
    });
    return differs?.deployment.name;
  }
}
