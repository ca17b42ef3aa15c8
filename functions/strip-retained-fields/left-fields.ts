/** Names the owned fields that no rule in force may strip, once for each rule. */
import { groupBy, some } from '../../lib/krm';
import { formatPattern, patternOf } from '../../lib/kube/field-pattern';
import type { Retention } from '../../lib/kube/retention/retention';
import type { Rule } from '../../lib/kube/retention/rule';
import type { Fight } from './fight';
import type { Run } from './messages';

/** Without list positions, so that twenty webhooks make one name. */
function fieldsOf(fights: readonly Fight[]): string {
  const patterns = fights.map(({ path }) => patternOf(path));
  return some([...new Set(patterns.map(formatPattern))]);
}

/** Clauses that say how to end the fights. */
function curesFor(retention: Retention, rule: Rule, fights: readonly Fight[]): string[] {
  const byCure = groupBy(fights, ({ variant, need }) => {
    const isRetainable = retention.targetOf(variant.resource).template && !rule.neverRetained;
    if (isRetainable) return 'retain';
    return need ? 'ignore' : 'strip';
  });
  return [...byCure].map(([cure, group]) => {
    const fields = fieldsOf(group);
    if (cure === 'retain') return `run retain-live-fields with enable=${rule.name} to carry ${fields}`;
    if (cure === 'ignore') return `run "truce ignore-rules" for ${fields}, which the manifest needs`;
    return `set enable=${rule.name} to strip ${fields}`;
  });
}

export function reportLeftFields({ report }: Run, retention: Retention, left: readonly Fight[]): void {
  for (const [rule, fights] of groupBy(left, (fight) => fight.rule)) {
    if (!rule) continue;
    const byObject = [...groupBy(fights, ({ variant }) => variant.resource)];
    const [{ variant, path }] = fights;
    // Whoever has enabled the rule knows of it, and could end a warning only by disabling it.
    const isNews = retention.rules.scopeOf(rule) === 'dormant' && !rule.isCosmetic;
    report(isNews ? 'fields-at-stake' : 'fields-left', {
      resource: variant.resource,
      field: path,
      rule: rule.name,
      fields: some(byObject.map(([object, group]) => `${fieldsOf(group)} of ${object.toString()}`)),
      owners: some([...new Set(fights.map(({ owner }) => owner))]),
      cures: curesFor(retention, rule, fights).join(', and '),
    });
  }
}
