/** The annotations through which orchestrators and users talk to functions. */

export const ANNOTATIONS = ['metadata', 'annotations'] as const;

const INTERNAL = 'internal.config.kubernetes.io/';

export const PATH = `${INTERNAL}path`;
export const INDEX = `${INTERNAL}index`;
export const ID = `${INTERNAL}id`;
export const PACKAGE_PATH = `${INTERNAL}package-path`;
export const SEQUENCE_INDENT = `${INTERNAL}seqindent`;
export const LEGACY_PATH = 'config.kubernetes.io/path';
export const LEGACY_INDEX = 'config.kubernetes.io/index';
export const LEGACY_ID = 'config.k8s.io/id';
/** Says that `truce` runs the function. */
export const ORCHESTRATOR = `${INTERNAL}orchestrator`;
/** kpt adds one of these when a step has selectors. */
export const FILTERED = ['internal.config.k8s.io/kpt-resource-id', `${INTERNAL}kpt-resource-id`] as const;

export const KUSTOMIZE_ID = 'kustomize.config.k8s.io/id';
export const PREVIOUS_NAMES = `${INTERNAL}previousNames`;
export const NEEDS_HASH_SUFFIX = `${INTERNAL}needsHashSuffix`;
export const FUNCTION = 'config.kubernetes.io/function';

export const LOCAL_CONFIG = 'config.kubernetes.io/local-config';
export const SKIP = 'krm-truce/skip';
export const SILENCE = 'krm-truce/silence';

/** Whether an orchestrator adds this annotation for the length of a run. It belongs on one item and in no file. */
export function isTransient(key: string): boolean {
  return (
    key.startsWith(INTERNAL) ||
    key.startsWith('internal.config.k8s.io/') ||
    [LEGACY_PATH, LEGACY_INDEX, KUSTOMIZE_ID, LEGACY_ID].includes(key)
  );
}
