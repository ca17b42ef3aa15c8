/** The one place that tells the sorts of target apart. */
import { memoized, once, type Resource } from '../../krm';
import type { Path } from '../../yaml';
import { RETAINED } from '../keys';
import { Federation, isTypeConfig } from './kubefed/federation';
import { federatedSecretFields, TEMPLATE } from './kubefed/overrides';
import { FederatedTemplate } from './kubefed/template';
import { pathsInAnnotation } from './paths/annotation';
import { RetainedFields } from './retained-fields';
import type { Target } from './target';

/** Gives the target for an item, or for what a kustomization has built from it. */
export function targetsAmong(items: readonly Resource[]): (resource: Resource) => Target {
  const federation = new Federation(items);
  const retainedPathsIn = pathsInAnnotation(RETAINED);
  return memoized((resource: Resource): Target => {
    const retained = once(() => new RetainedFields(resource, retainedPathsIn(resource)));
    const typeConfigs = federation.typeConfigsOf(resource);
    const manifest = federation.unwrap(resource);
    if (!manifest) {
      const annotated = isTypeConfig(resource) ? typeConfigs : [resource, ...typeConfigs];
      return { resource, manifest: resource, root: [], annotated, retained };
    }
    const template = new FederatedTemplate(resource, manifest, retained);
    return { resource, manifest, root: TEMPLATE, annotated: [resource, manifest, ...typeConfigs], retained, template };
  });
}

/** The fields that hold a Secret's values. */
export function secretFieldsOf(object: Resource): Path[] {
  return object.is('', 'Secret') ? [['data'], ['stringData']] : federatedSecretFields(object);
}
