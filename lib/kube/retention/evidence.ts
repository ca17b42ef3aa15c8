/** What the rest of its deployment says about an object. */
import { formatTypeName, groupBy, groupOf, once, PREVIOUS_NAMES, type Resource } from '../../krm';
import { getIn, type Path, textIn } from '../../yaml';
import { isCrd, kindDefinedBy } from '../kinds';
import type { Appearance, Deployment } from '../layout/deployment';
import type { Federation } from './federation';
import { dividesReplicas, selectsWorkload } from './karmada';

interface Member {
  readonly appearance: Appearance;
  /** What it puts on a cluster: a KubeFed wrapper is unwrapped. */
  readonly object: Resource;
}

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

/** A deployment's objects, by what rules look them up by. Each index is built on first use. */
export class EvidenceIndex {
  private readonly members = once((): Member[] =>
    this.deployment.members
      .filter(({ built }) => built.isDeployable)
      .map((appearance) => ({ appearance, object: this.federation.unwrap(appearance.built) ?? appearance.built })),
  );

  /** By the namespace and name of their target. */
  readonly autoscalers = this.index(
    isAutoscaler,
    (each) => `${each.namespace}/${each.text('spec', 'scaleTargetRef', 'name') ?? ''}`,
  );
  /** By the type that they define. */
  readonly crds = this.index(isCrd, (crd) => formatTypeName(kindDefinedBy(crd)));
  readonly secrets = this.index(
    (object) => object.is('', 'Secret'),
    ({ namespace, name }) => `${namespace}/${name}`,
  );
  readonly dividingPolicies = once(() =>
    this.members()
      .map(({ object }) => object)
      .filter(dividesReplicas),
  );

  constructor(
    private readonly deployment: Deployment,
    private readonly federation: Federation,
  ) {}

  private index(
    includes: (object: Resource) => boolean,
    keyOf: (object: Resource) => string,
  ): () => Map<string, Member[]> {
    return once(() => {
      const included = this.members().filter(({ object }) => includes(object));
      return groupBy(included, ({ object }) => keyOf(object));
    });
  }
}

export class Evidence {
  constructor(
    private readonly index: EvidenceIndex,
    /** The object that the evidence is about. */
    private readonly subject: Appearance,
  ) {}

  /** With a caveat if it cannot be relied on wherever the workload goes. */
  autoscalerOf(workload: Resource): { autoscaler: Resource; caveat: string | undefined } | undefined {
    const byTarget = this.index.autoscalers();
    if (byTarget.size === 0) return undefined;
    // As a transformer, a function sees objects that kustomize has renamed, and references that it has not yet.
    const names = [workload.name, ...(workload.annotation(PREVIOUS_NAMES)?.split(',') ?? [])];
    const candidates = names
      .flatMap((name) => byTarget.get(`${workload.namespace}/${name}`) ?? [])
      .filter(({ object }) => scales(object, workload));
    const witness = this.subject.deployment.witnessFor(
      this.subject,
      candidates.map(({ appearance }) => appearance),
    );
    const chosen = candidates.find(({ appearance }) => appearance === witness?.appearance);
    return chosen && { autoscaler: chosen.object, caveat: witness?.caveat };
  }

  hasDividedReplicas(workload: Resource): boolean {
    // kustomize does not rename the workloads in a policy, so either name may be meant.
    const views = [workload, this.subject.resource];
    return this.index.dividingPolicies().some((policy) => views.some((view) => selectsWorkload(policy, view)));
  }

  /** A CRD may keep the replica count somewhere other than `spec.replicas`. */
  replicasPath(workload: Resource): Path {
    const [crd] = this.index.crds().get(formatTypeName(workload)) ?? [];
    const version = crd?.object
      .list('spec', 'versions')
      .find((each) => workload.apiVersion === `${workload.group}/${textIn(each, 'name') ?? ''}`);
    const stated = textIn(getIn(version, ['subresources', 'scale']), 'specReplicasPath');
    return (stated?.startsWith('.spec.') ? stated : '.spec.replicas').split('.').slice(1);
  }

  isHandMadeSecret(namespace: string, name: string): boolean {
    const secrets = this.index.secrets().get(`${namespace}/${name}`) ?? [];
    return secrets.some(({ object }) => !isExported(object));
  }
}
