import type { Config } from '../../generated/retain-live-fields';
import { error, Messages, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/sdk';
import { messages as shared } from '../../lib/kube/messages';

export const messages = new Messages({
  'path-near-miss': shared.table['path-near-miss'],
  'two-snapshots': error({
    text: '{first} and {second} are both snapshots of cluster "{cluster}"; delete the older one.',
    cause: 'Two snapshots are of one cluster.',
    cure: 'Delete the older one.',
  }),
  'unknown-cluster': error({
    text: 'the package has no LiveSnapshot of cluster "{cluster}"; it has {known}.{suggestion}',
    cause: 'No snapshot is of the cluster in the setting.',
    cure: 'Correct the name, or make that snapshot.',
  }),
  'empty-snapshot': error({
    text: 'this snapshot is empty, as when the command that was to fill it has failed. Make it again with "truce snapshot", or delete the file.',
    cause: 'A file with the name of a snapshot, `live-NAME.yaml`, is empty.',
    cure: 'Make the snapshot again, or delete the file.',
  }),
  'cluster-without-snapshot': error({
    text: 'this holds live values, and is placed in the cluster "{cluster}", whose snapshot is missing or empty. Make that with "truce snapshot", or the next apply may erase the values there.',
    cause: 'A KubeFed object retains live values, and its placement names a cluster that has no snapshot.',
    cure: 'Make that snapshot. For a cluster that does not exist yet, [make one without objects](../functions/retain-live-fields/README.md#snapshots).',
  }),
  'several-clusters': error({
    text: 'a manifest can hold the live values of only one cluster; set cluster to one of {clusters}.',
    cause: "There are several snapshots, and a manifest can hold only one cluster's values.",
    cure: 'Set `cluster`.',
  }),
  'no-snapshot': warning({
    text: 'the package has no LiveSnapshot, so nothing is retained; make one with "truce snapshot".',
    cause: 'There is no LiveSnapshot to take values from.',
    cure: 'Make one with `truce snapshot`.',
  }),
  'several-objects': warning({
    text: 'retained nothing from cluster "{cluster}", because this file becomes several objects with values of their own. Run retain-live-fields on each build instead.',
    cause: 'Overlays turn one file into several live objects with different values.',
    cure: 'Run `retain-live-fields` as a [transformer](kpt.md#kustomize) in each overlay.',
  }),
  'secret-not-in-snapshot': warning({
    text: 'took nothing new from cluster "{cluster}", because the snapshot leaves out a secret value in {path}. Retain only fields without one.',
    cause: 'A retained field holds a credential, which `truce snapshot` keeps out of git.',
    cure: 'Name narrower fields, or [have the syncer ignore this one](ignore-rules.md).',
  }),
  'retained-path-gone': warning({
    text: 'dropped the path {path}, which matches nothing any more. If its list element was renamed, the value in it is now yours.',
    cause: 'A path in `krm-truce/retained` matches nothing, usually because a list element was renamed.',
    cure: 'To have the value retained again, delete it or restore its placeholder.',
  }),
  'list-without-keys': warning({
    text: 'did not retain the live {path}: its list has no unique name or port to pair elements by. Retain the whole list instead.',
    cause: "A list's elements have no unique key by which to pair them with live ones.",
    cure: 'Retain the whole list.',
  }),
  'override-in-the-way': warning({
    text: 'did not retain {pointer} for cluster "{cluster}": one of its overrides changes that part of the object. Put the live value into that patch.',
    cause: 'One of your KubeFed overrides covers a field that would be retained.',
    cure: 'Put the live value into that patch.',
  }),
  'live-without-owner': warning({
    text: 'did not retain {path} from cluster "{cluster}". {reason}',
    cause: 'A live `caBundle` was not copied, because nothing injects it.',
    cure: 'As for `kept-without-owner`, or name it in `paths`.',
  }),
  'retained-without-owner': warning({
    text: 'still retains {path} from cluster "{cluster}", although nothing renews it. {reason}',
    cause: 'A `caBundle` is still retained, but nothing renews it.',
    cure: 'As for `kept-without-owner`.',
  }),
  retained: summary('Retained: {values} in {objects}. In no snapshot: {unseen}.'),
});

export type Run = Context<Config, typeof messages.table>;
