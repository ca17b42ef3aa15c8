import type { Config } from '../../generated/retain-live-fields';
import { error, Messages, oneCode, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/sdk';
import { messages as shared } from '../../lib/kube/messages';

const unknownCluster = oneCode('unknown-cluster', 'error', {
  cause: "The setting `cluster` names none of the package's snapshots, or is missing where there are several.",
  cure: 'Set it to a cluster that the message lists, or make that snapshot.',
});

const emptySnapshot = oneCode('empty-snapshot', 'error', {
  cause:
    'A snapshot `live-NAME.yaml` is empty, or a KubeFed object with live values is placed in a cluster that has none.',
  cure: 'Make it with `truce snapshot`. For a cluster that does not exist yet, [make one without objects](../functions/retain-live-fields/README.md#snapshots).',
});

export const messages = new Messages({
  'path-near-miss': shared.table['path-near-miss'],
  'two-snapshots': error({
    text: '{first} and {second} are both snapshots of cluster "{cluster}"; delete the older one.',
    cause: 'Two snapshots are of one cluster.',
    cure: 'Delete the older one.',
  }),
  'unknown-cluster': unknownCluster(
    'the package has no LiveSnapshot of cluster "{cluster}"; it has {known}.{suggestion}',
  ),
  'empty-snapshot': emptySnapshot(
    'this snapshot is empty, as when the command that was to fill it has failed. Make it again with "truce snapshot", or delete the file.',
  ),
  'cluster-without-snapshot': emptySnapshot(
    'this is placed in the cluster "{cluster}", whose snapshot is missing or empty. Make it, or the next apply may erase the live values there.',
  ),
  'several-clusters': unknownCluster(
    'a manifest can hold the live values of only one cluster; set cluster to one of {clusters}.',
  ),
  'no-snapshot': warning({
    text: 'the package has no LiveSnapshot, so nothing is retained; make one with "truce snapshot".',
    cause: 'There is no LiveSnapshot to take values from.',
    cure: 'Make one with `truce snapshot`.',
  }),
  'several-objects': warning({
    text: 'retained nothing from cluster "{cluster}", because this file becomes several live objects. Run retain-live-fields on each build instead.',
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
    text: 'did not retain {pointer} for cluster "{cluster}", because an override changes that part. Put the live value into that patch.',
    cause: 'One of your KubeFed overrides covers a field that would be retained.',
    cure: 'Put the live value into that patch.',
  }),
  'live-without-owner': warning({
    text: 'did not retain {path} from cluster "{cluster}". {reason}',
    cause: 'A live `caBundle` was not copied, because nothing injects it.',
    cure: 'Annotate the source Secret so that it allows the injection, or name the field in `paths`.',
  }),
  'retained-without-owner': warning({
    text: 'still retains {path} from cluster "{cluster}", although nothing renews it. {reason}',
    cause: 'A `caBundle` is still retained, but nothing renews it.',
    cure: 'Annotate the source Secret so that it allows the injection, or move the annotation to a KubeFed override.',
  }),
  retained: summary('Retained: {values} in {objects}. In no snapshot: {unseen}.'),
});

export type Run = Context<Config, typeof messages.table>;
