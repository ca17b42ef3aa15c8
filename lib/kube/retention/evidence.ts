/** What the rest of the package says about an object. Each index is built on first use, before any edit. */
import { formatTypeName, groupBy, groupOf, once, PREVIOUS_NAMES, type Resource } from '../../krm';
import type { Path } from '../../yaml';
import { isCrd, kindDefinedBy } from '../kinds';

function isAutoscaler(object: Resource): boolean {
  return object.is('autoscaling', 'HorizontalPodAutoscaler') || object.is('keda.sh', 'ScaledObject');
}

function scales(autoscaler: Resource, workload: Resource): boolean {
  const kind = autoscaler.text('spec', 'scaleTargetRef', 'kind');
  const apiVersion = autoscaler.text('spec', 'scaleTargetRef', 'apiVersion');
  if (autoscaler.kind === 'ScaledObject') return workload.is(groupOf(apiVersion ?? 'apps/v1'), kind ?? 'Deployment');
  return workload.kind === kind && (apiVersion === undefined || groupOf(apiVersion) === workload.group);
}

export function isExported(object: Resource): boolean {
  return Boolean(object.text('metadata', 'uid')) || Boolean(object.text('metadata', 'resourceVersion'));
}

export class Evidence {
  /** `objects` are the deployable ones, with wrappers unwrapped. */
  constructor(private readonly objects: readonly Resource[]) {}

  private readonly autoscalers = once(() =>
    groupBy(
      this.objects.filter(isAutoscaler),
      (each) => `${each.namespace}/${each.text('spec', 'scaleTargetRef', 'name') ?? ''}`,
    ),
  );

  private readonly crds = once(() => groupBy(this.objects.filter(isCrd), (crd) => formatTypeName(kindDefinedBy(crd))));

  private readonly secrets = once(() =>
    groupBy(
      this.objects.filter((object) => object.is('', 'Secret')),
      ({ namespace, name }) => `${namespace}/${name}`,
    ),
  );

  autoscalerOf(workload: Resource): Resource | undefined {
    if (this.autoscalers().size === 0) return undefined;
    // kustomize renames objects before transformers run, and the references to them only afterwards.
    const names = [workload.name, ...(workload.annotation(PREVIOUS_NAMES)?.split(',') ?? [])];
    return names
      .flatMap((name) => this.autoscalers().get(`${workload.namespace}/${name}`) ?? [])
      .find((autoscaler) => scales(autoscaler, workload));
  }

  /** A CRD may keep the replica count somewhere other than `spec.replicas`. */
  replicasPath(workload: Resource): Path {
    const [crd] = this.crds().get(formatTypeName(workload)) ?? [];
    const version = crd?.list('spec', 'versions').findIndex((_, position) => {
      return workload.apiVersion === `${workload.group}/${crd.text('spec', 'versions', position, 'name') ?? ''}`;
    });
    const stated = crd?.text('spec', 'versions', version ?? 0, 'subresources', 'scale', 'specReplicasPath');
    return (stated?.startsWith('.spec.') ? stated : '.spec.replicas').split('.').slice(1);
  }

  isHandMadeSecret(namespace: string, name: string): boolean {
    return (
      this.secrets()
        .get(`${namespace}/${name}`)
        ?.some((secret) => !isExported(secret)) ?? false
    );
  }
}
