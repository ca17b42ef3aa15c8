import type { Config } from '../../generated/retain-live-fields';
import { error, Messages, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/engine/function';
import { messages as shared } from '../../lib/kube/messages';

export const messages = new Messages({
  'path-near-miss': shared.table['path-near-miss'],
  'two-snapshots': error('{first} and {second} are both snapshots of cluster "{cluster}"; delete the older one.'),
  'unknown-cluster': error('the package has no LiveSnapshot of cluster "{cluster}"; it has {known}.{suggestion}'),
  'several-clusters': error(
    'a manifest can hold the live values of only one cluster; set cluster to one of {clusters}.',
  ),
  'no-snapshot': warning('the package has no LiveSnapshot, so nothing is retained; make one with "truce snapshot".'),
  'several-objects': warning(
    'retained nothing from cluster "{cluster}", because this file becomes several objects with values of their own. Run retain-live-fields on each build instead.',
  ),
  'retained-path-gone': warning(
    'dropped the path {path}, which matches nothing any more. If its list element was renamed, the value in it is now yours.',
  ),
  'list-without-keys': warning(
    'did not retain the live {path}: its list has no unique name or port to pair elements by. Retain the whole list instead.',
  ),
  'override-in-the-way': warning(
    'did not retain {pointer} for cluster "{cluster}": one of its overrides changes that part of the object. Put the live value into that patch.',
  ),
  'live-without-owner': warning('did not retain {path} from cluster "{cluster}", because {reason}.'),
  'retained-without-owner': warning('still retains {path} from cluster "{cluster}", although {reason}.'),
  retained: summary('{objectsHold} {values}; {unseenAre} in no snapshot.'),
});

export type Run = Context<Config, typeof messages.table>;
export type Report = Run['report'];
