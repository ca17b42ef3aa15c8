import type { Resource } from '../../../lib/krm';
import { changesBetween } from '../../../lib/kube/differences';

/** Only paths come out of here, never a value. */
export function changedPaths(before: Resource, after: Resource): string[] {
  return changesBetween(before, after).map(({ keyedPath }) => keyedPath);
}
