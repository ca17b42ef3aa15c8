import type { Path } from '../../../yaml';

const ANYWHERE = new Set<unknown>([
  'annotations',
  'labels',
  'matchLabels',
  'nodeSelector',
  'limits',
  'requests',
  'hard',
]);
const AT_THE_TOP = new Set<unknown>(['data', 'stringData', 'binaryData']);

/** Whether this is one of Kubernetes' maps of plain values, whose keys people choose. */
export function hasFreeKeys(path: Path): boolean {
  return ANYWHERE.has(path.at(-1)) || (path.length === 1 && AT_THE_TOP.has(path[0]));
}
