/**
 * When a build is complete, kustomize points each HorizontalPodAutoscaler at its workload's new name. It knows no other
 * autoscaler, and no custom workload: after a `namePrefix`, a KEDA ScaledObject still names what is no longer there.
 */
import { groupBy } from '../../krm';
import { type BuildItem, withValue } from './build-item';
import { namespaceOrDefault } from '../../kube/object-id';
import { SCALABLE_KINDS } from './transform';

const TARGET_NAME = ['spec', 'scaleTargetRef', 'name'];

/** Whether the shorter list is the end of the longer. */
function endAlike(a: readonly string[], b: readonly string[]): boolean {
  const shared = Math.min(a.length, b.length);
  return a.slice(a.length - shared).join('\0') === b.slice(b.length - shared).join('\0');
}

function endAlikeStrictly(a: readonly string[], b: readonly string[]): boolean {
  return (a.length === 0) === (b.length === 0) && endAlike(a, b);
}

/** Of several workloads that once had the name, kustomize takes the one that went through the same overlays. */
function chooseWorkload(autoscaler: BuildItem, namesakes: readonly BuildItem[]): BuildItem | undefined {
  let candidates = namesakes;
  for (const alike of [endAlike, endAlikeStrictly]) {
    if (candidates.length <= 1) break;
    candidates = candidates.filter(
      ({ prefixes, suffixes }) => alike(prefixes, autoscaler.prefixes) && alike(suffixes, autoscaler.suffixes),
    );
  }
  return candidates.length === 1 ? candidates[0] : undefined;
}

export function followRenamedWorkloads(objects: readonly BuildItem[]): BuildItem[] {
  const workloads = objects.filter(({ built, isDeleted }) => !isDeleted && SCALABLE_KINDS.includes(built.kind));
  const earlierNames = workloads.flatMap((workload) =>
    [...new Set(workload.earlierIds.map(({ name }) => name))].map((name) => ({ name, workload })),
  );
  const byEarlierName = groupBy(earlierNames, ({ name, workload }) => `${namespaceOrDefault(workload.built)}/${name}`);

  return objects.map((object) => {
    const { built } = object;
    if (!built.is('autoscaling', 'HorizontalPodAutoscaler')) return object;
    const namesakes = byEarlierName.get(`${namespaceOrDefault(built)}/${built.text(...TARGET_NAME) ?? ''}`) ?? [];
    const workload = chooseWorkload(
      object,
      namesakes.map((each) => each.workload),
    );
    return workload ? withValue(object, TARGET_NAME, workload.built.name) : object;
  });
}
