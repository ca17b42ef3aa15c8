import { type Config, settings } from '../../generated/strip-retained-fields';
import { type Context, count, defineFunction, groupBy, type Resource } from '../../lib/krm';
import { RETAIN_REPLICAS } from '../../lib/kube/retention/federation';
import { Retention } from '../../lib/kube/retention/retention';
import { formatPath } from '../../lib/yaml';
import { handoverWarning } from './handover';
import { type Plan, plan, type Removal } from './plan';

function describe(removals: readonly [Removal, ...Removal[]]): string {
  const [{ owner, rule }] = removals;
  return `${removals.map(({ path }) => formatPath(path)).join(', ')}, owned by ${owner}${rule ? ` (rule ${rule.name})` : ''}`;
}

function byOwner(removals: readonly Removal[]): [Removal, ...Removal[]][] {
  return [...groupBy(removals, ({ owner, rule }) => `${rule?.name ?? ''} ${owner}`).values()];
}

function reportOnly({ report }: Context<Config>, resource: Resource, { removals, autoscaler }: Plan): void {
  for (const group of byOwner(removals))
    report.error(`sets ${describe(group)}; remove it, or run strip-retained-fields.`, resource, group[0].path);
  if (autoscaler !== undefined)
    report.error(`KubeFed would reset the replicas that ${autoscaler} owns; set spec.retainReplicas: true.`, resource);
}

function strip({ report }: Context<Config>, resource: Resource, { removals, autoscaler, isWrapper }: Plan): void {
  for (const group of byOwner(removals)) {
    const warning = handoverWarning(resource, group, isWrapper);
    if (warning === undefined) report.info(`removed ${describe(group)}.`, resource, group[0].path);
    else report.warning(`removed ${describe(group)}. ${warning}`, resource, group[0].path);
  }
  resource.remove(...removals.map(({ path }) => path));
  // An empty list or selector would still claim the field.
  for (const { path, rule } of removals) if (rule?.prunes) resource.removeEmpty(path.slice(0, -1), isWrapper ? 3 : 1);
  if (autoscaler !== undefined) {
    resource.set(RETAIN_REPLICAS, true);
    report.info(`set retainReplicas, so KubeFed leaves the replicas to ${autoscaler}.`, resource, RETAIN_REPLICAS);
  }
}

export default defineFunction({
  settings,
  onlyChecks: (config) => config.reportOnly,
  run(context) {
    const { items, targets, config, report } = context;
    const retention = new Retention(config, items);
    // One removal may take away the evidence for another, so all are planned first.
    const plans = targets.map((resource) => [resource, plan(retention, resource, report)] as const);
    for (const [resource, planned] of plans) {
      if (planned) (config.reportOnly ? reportOnly : strip)(context, resource, planned);
    }
    report.summary(`${count(targets.length, 'object is', 'objects are')} free of fields to strip.`);
  },
});
