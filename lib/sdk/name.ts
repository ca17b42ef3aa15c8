import { isFunctionName } from '../krm/skip';

export const NAME_RULE =
  'Use lower-case words with dashes, such as min-replicas, but not config-map, and none that starts with truce- or krm-truce.';

/** truce would take `truce-…` for one of its own, and the typed config of `config-map` would be a ConfigMap. */
export function isFreeName(name: unknown): boolean {
  return typeof name === 'string' && isFunctionName(name) && !/^(truce-|krm-truce|config-map$)/.test(name);
}
