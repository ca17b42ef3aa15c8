/** Puts the refusals of an update into words. */
import type { Resource, Result } from '../../../../lib/krm';
import { lossOf } from '../../../../lib/kube/data/loss';
import { isCloudGroup } from '../../../../lib/kube/kinds';
import { shortPath } from '../../../../lib/repo';
import type { Path } from '../../../../lib/yaml';
import type { Update } from '../actions';
import { messages } from '../messages';
import { at } from '../version';
import { isStated } from './field';
import { refusalsOf } from './refusals';

/** Config Connector's webhook may let a dry run pass whose change then fails. */
function trialFor({ group }: Resource): string {
  return isCloudGroup(group)
    ? 'Try it on a project that matters less first'
    : 'Try it with "kubectl apply --dry-run=server"';
}

function renameOf(object: Resource): string {
  const loss = lossOf(object);
  return loss
    ? `; a new name would make the object anew, but that deletes ${loss.contents}`
    : ', or give the object a new name so that it is made anew';
}

function cureForLeftover(key: string, { before, after }: Update, parent: Path): string {
  const [old, now] = [before, after].map(({ resource }) => resource.nodeAt(...parent, key));
  const spellOut = `First apply the old value with ${key} spelt out, in a change of its own`;
  if (!now || isStated(now)) return spellOut;
  const remove = `the key ${key} rather than set it to null`;
  return isStated(old) ? `Remove ${remove}` : `${spellOut}; then remove ${remove}`;
}

export function immutableChanges(update: Update): Result[] {
  const { before, after, reason } = update;
  // An object that is made anew, or left as it is, gets no update to refuse.
  if (reason !== undefined) return [];
  return refusalsOf(update).map(({ path, doubt, advice = trialFor(after.resource), leftover, crd }) => {
    const place = at(after, path);
    const file = crd && after.fileOfCrd(crd);
    const source = file === undefined ? '' : `, by the CRD in ${shortPath(file)}`;
    if (doubt !== undefined) return messages.result('may-be-refused', { ...place, source, doubt, advice });
    if (leftover === undefined)
      return messages.result('immutable-field', { ...place, source, alternative: renameOf(before.resource) });
    const cure = cureForLeftover(leftover, update, path.slice(0, -1));
    return messages.result('default-remains', { ...place, leftover, cure });
  });
}
