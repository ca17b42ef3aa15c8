/** Two files in a source's folder may change its settings, and they win over the Application. */
import type { Mapping, Node } from '../../yaml';
import { mergePatched } from './settings';

const FIXED_KEYS = ['repoURL', 'path', 'chart', 'targetRevision'];

export const SHARED_OVERRIDES = '.argocd-source.yaml';

/** It is read after the shared one. */
export function overridesFor(application: string): string {
  return `.argocd-source-${application}.yaml`;
}

export function overridden(settings: Node | undefined, overrides: Mapping): Mapping {
  const allowed = overrides.filter((key) => !FIXED_KEYS.includes(key));
  // Argo CD reads the result back over the old settings, so a null removes nothing.
  const withoutNulls = mergePatched(undefined, allowed);
  return mergePatched(settings, withoutNulls);
}
