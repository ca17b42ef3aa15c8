/** Asks the plan, in this process, whether the API server would refuse a change. */
import { makePlan } from '../features/plan/compare/plan';
import { UNKNOWN_RULES } from '../lib/appliers/unknown';
import { Resource } from '../lib/krm';
import { Layout } from '../lib/repo/layout/layout';
import { toMapping } from '../lib/yaml';

export const METHODS = ['client-side', 'server-side'];

const CODES = ['immutable-field', 'default-remains', 'may-be-refused'];

export const asResource = (object) => new Resource(toMapping(object));

/** The findings about refusals, where a unit with these CRDs writes in this way. */
export function refusalsInPlan(before, after, method, crds = []) {
  const versionWith = (object) => {
    const items = [...crds, object].map(asResource);
    const rules = { ...UNKNOWN_RULES, methodOf: () => method };
    const layout = Layout.ofItems(items);
    return { form: 'stream', noun: 'Stream', name: 'test', rules, items, layout, settings: {}, placeOf: () => ({}) };
  };
  const { risks } = makePlan([{ before: versionWith(before), after: versionWith(after) }]);
  return risks.filter(({ code }) => CODES.includes(code));
}
