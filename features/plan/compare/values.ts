/** Which of an update's old and new values a plan shows. */
import type { Difference } from '../../../lib/kube/differences';
import { isQuantity } from '../../../lib/kube/quantity';
import { isSecret } from '../../../lib/kube/secrets';
import { isAbsent, type Node, type Path, Scalar, toJson } from '../../../lib/yaml';
import type { Update } from './actions';

export interface Change {
  readonly path: string;
  /** Undefined if they are not shown. A field that is not set has no node. */
  readonly values: Pick<Difference, 'before' | 'after'> | undefined;
}

/** A container's image, or a part of one as charts and kustomizations spell it. */
function isImage(path: Path): boolean {
  const [key, holder] = [path.at(-1), path.at(-2)];
  return key === 'image' || key === 'imageName' || key === 'newTag' || (holder === 'image' && key !== undefined);
}

function isShownUnasked(value: Node | undefined, path: Path): boolean {
  if (isAbsent(value)) return true;
  return value instanceof Scalar && (typeof value.value !== 'string' || isImage(path) || isQuantity(value, path));
}

/** Numbers, booleans, quantities and images have their values. With `showsAll`, so has all else but secrets. */
export function changesOf({ before, after, changes }: Update, showsAll: boolean): Change[] {
  const origin = { isIgnored: [before, after].some(({ version }) => version.isPrivate) };
  const quotesSecret = (value: Node | undefined): boolean => {
    const text = value ? JSON.stringify(toJson(value)) : '';
    return [before, after].some(({ version }) => version.secrets?.().some((secret) => text.includes(secret)));
  };
  return changes.map((change) => {
    const { path, keyedPath } = change;
    const isWanted = showsAll || (isShownUnasked(change.before, path) && isShownUnasked(change.after, path));
    const isShown =
      isWanted &&
      !isSecret(before.resource, change.oldPath, origin, change.before) &&
      !isSecret(after.resource, path, origin, change.after) &&
      ![change.before, change.after].some(quotesSecret);
    return { path: keyedPath, values: isShown ? change : undefined };
  });
}
