/** Names the owned fields that no rule in force may strip, once for each rule. */
import { groupBy, type Resource, some } from '../../lib/krm';
import { EACH, formatPattern } from '../../lib/kube/field-pattern';
import type { Retention } from '../../lib/kube/retention/retention';
import type { Rule } from '../../lib/kube/retention/rule';
import type { Run } from './messages';
import type { Cure } from './plan';
import type { Verdict } from './verdict';

interface Stake extends Cure {
  readonly resource: Resource;
}

/** Without list positions, so that twenty webhooks make one name. */
function fieldsOf(stakes: readonly Stake[]): string {
  const patterns = stakes.map(({ path }) => path.map((step) => (typeof step === 'number' ? EACH : step)));
  return some([...new Set(patterns.map(formatPattern))]);
}

function toIgnore(needed: readonly Stake[]): string {
  const byReason = [...groupBy(needed, (stake) => stake.needed ?? '')];
  const fields = byReason.map(([reason, group]) => `${fieldsOf(group)} (needed, since ${reason})`);
  return `run "truce ignore-rules" to have the syncer ignore ${fields.join(', ')}`;
}

function curesFor(retention: Retention, rule: Rule, stakes: readonly Stake[]): string[] {
  const byCure = groupBy(stakes, ({ resource, needed }) => {
    if (retention.target(resource).replacingApplier !== undefined && !rule.neverRetained) return 'retain';
    return needed === undefined ? 'strip' : 'ignore';
  });
  return [...byCure].map(([cure, group]) => {
    if (cure === 'ignore') return toIgnore(group);
    if (cure === 'retain') return `run retain-live-fields with enable=${rule.name} to carry ${fieldsOf(group)}`;
    return `set enable=${rule.name} to strip ${fieldsOf(group)}${rule.advice === undefined ? '' : ` (${rule.advice})`}`;
  });
}

export function reportStakes({ report }: Run, retention: Retention, verdicts: readonly Verdict[]): void {
  const all = verdicts.flatMap(({ resource, atStake }) => atStake.map((cure) => ({ ...cure, resource })));
  for (const [rule, stakes] of groupBy(all, (stake) => stake.rule)) {
    if (!rule) continue;
    const byObject = [...groupBy(stakes, ({ resource }) => resource)];
    const [{ resource, path }] = stakes;
    // Whoever has enabled the rule knows of it, and could end a warning only by disabling it.
    const isNews = retention.rules.isDormant(rule) && !rule.isCosmetic;
    report(isNews ? 'fields-at-stake' : 'fields-left', {
      resource,
      field: path,
      rule: rule.name,
      fields: some(byObject.map(([object, group]) => `${fieldsOf(group)} of ${object.toString()}`)),
      owners: some([...new Set(stakes.map(({ owner }) => owner))]),
      cures: curesFor(retention, rule, stakes).join('; '),
    });
  }
}
