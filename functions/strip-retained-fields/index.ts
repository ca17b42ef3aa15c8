import { settings } from '../../generated/strip-retained-fields';
import { count, defineFunction, groupBy } from '../../lib/krm';
import { Retention } from '../../lib/kube/retention/retention';
import { formatPath } from '../../lib/yaml';
import { reportRemovals } from './handover';
import { messages, type Run } from './messages';
import { describe, type Plan, plan, type Removal } from './plan';

function byOwner(removals: readonly Removal[]): [Removal, ...Removal[]][] {
  return [...groupBy(removals, ({ owner, rule }) => `${rule?.name ?? ''} ${owner}`).values()];
}

function check({ report }: Run, { target, removals, switches }: Plan): void {
  const { resource } = target;
  for (const group of byOwner(removals)) {
    report('sets-owned-field', { resource, field: group[0].path, fields: describe(group) });
  }
  for (const { path, owner } of switches) report('switch-is-off', { resource, owner, switch: formatPath(path) });
}

function strip(run: Run, { target, removals, switches }: Plan): void {
  const { resource, root } = target;
  for (const group of byOwner(removals)) reportRemovals(run, target, group);
  resource.remove(...removals.map(({ path }) => path));
  for (const { path, rule } of removals) {
    // An empty list or selector would still claim the field.
    if (rule?.prunes) resource.removeIfEmpty(path.slice(0, -1), { inside: root });
  }
  for (const { path, owner } of switches) {
    resource.set(path, true);
    run.report('switched-on', { resource, field: path, owner, switch: formatPath(path) });
  }
}

export default defineFunction({
  settings,
  messages,
  onlyChecks: (config) => config.reportOnly,
  run(run) {
    const { items, targets, config, report } = run;
    const retention = new Retention(config, items);
    // One removal may take away the evidence for another, so all are planned first.
    const plans = targets.map((resource) => plan(run, retention, retention.target(resource)));
    for (const planned of plans) {
      if (planned.removals.length + planned.switches.length === 0) continue;
      if (config.reportOnly) check(run, planned);
      else strip(run, planned);
    }
    report('stripped', { objectsAre: count(targets.length, 'object is', 'objects are') });
  },
});
