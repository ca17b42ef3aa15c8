/** A copy needs our label, and some of Config Connector's direct controllers fail on it. */
import { ANNOTATIONS, Resource } from '../../lib/krm';
import { directSendsAllLabels, routerForLabelling } from '../../lib/kube/config-connector/labels';
import type { Router } from '../../lib/kube/config-connector/router';
import { DIRECT } from '../../lib/kube/config-connector/routing';
import { RECONCILER } from '../../lib/kube/keys';
import type { Mapping } from '../../lib/yaml';
import type { Run } from './messages';

export class CloudLabels {
  private readonly router: Router;

  constructor(private readonly run: Run) {
    this.router = routerForLabelling(run);
  }

  /** A new copy, less its source's opt-in if the direct controller would fail on it. Undefined if it would be direct anyway. */
  fit(source: Resource, node: Mapping): Mapping | undefined {
    if (!directSendsAllLabels(source)) return node;
    const copy = new Resource(node);
    copy.remove([...ANNOTATIONS, RECONCILER]);
    const isDirect = this.run.deployments
      .arrivalsOf(source)
      .some((variant) => this.router.asBuilt({ ...variant, built: copy }).route.controller === DIRECT);
    return isDirect ? undefined : copy.node;
  }
}
