/** What can come up while a syncer is told which fields to ignore. */
import { answer, error, info, Messages, warning } from '../../lib/krm';
import { messages as shared } from '../../lib/krm/messages';
import { messages as ofRules } from '../../lib/kube/messages';

export const messages = new Messages({
  'no-manifests': error(
    'there are no Kubernetes objects to read. A chart has to come through "helm template", and a program that prints nothing may have failed.',
  ),
  'no-syncer-object': error('expected exactly one {kinds} in this file, and found {found}.'),
  'syncer-file-not-editable': error('the file is {role}, so it is never edited. Use --for, and paste the entries.'),
  'setting-is-no-list': error('this has to be a list, so that entries can be added to it.'),

  'include-matches-nothing': shared.table['include-matches-nothing'],
  'path-near-miss': ofRules.table['path-near-miss'],
  'element-not-in-manifest': warning(
    '"{path}" in {origin} gets no entry, because it selects no list element that the manifest has. Correct it, name the whole list, or write that entry yourself.',
  ),
  'owner-uncertain': warning('gets no entry, although {owner} may own it, because {caveat}.'),
  'deployments-disagree': warning(
    'gets no entry, which would also cover {other}, where nothing owns it. Give the folder of one deployment, or state the namespaces.',
  ),
  'ignoring-cannot-help': warning('gets no entry, because {reason}. Strip it instead, with the rule {rule}.'),
  'name-not-final': warning('gets no entry, because its name is encrypted or has a placeholder.'),
  'objects-out-of-sight': warning(
    '{deployment} also takes objects from {sources}, and those get no entries. Pipe in what "kustomize build" prints.',
  ),
  'default-release-name': warning(
    'this is named after the default of "helm template", so its entry will not match. Give Helm the name and the namespace of the release.',
  ),
  'entry-misses-object': warning(
    '{holder} gives every object {change}, so the entry for this one will not match. Give the folder that it deploys, in the same git repository.',
  ),
  'deploys-other-folder': warning(
    'this deploys {folder}, and not the overlay that was given, so the entries may not match. Give that folder instead.',
  ),
  'entry-removed': answer(
    warning(
      'no longer ignores {paths} of {object}, which these manifests do not call for. If some were left out, run this again with all of them.',
    ),
  ),
  'entries-by-position': warning(
    'the entries for {objects} name list elements by position, so they go stale if a list is reordered. Keep them current with --into and --check.',
  ),
  'list-would-freeze': warning(
    'RespectIgnoreDifferences=true would keep edits to {lists} from ever being applied, so use ApplyOutOfSyncOnly=true instead. A sync of an edited object then still writes its ignored fields.',
  ),
  'list-is-frozen': warning(
    'with RespectIgnoreDifferences=true, Argo CD takes all of {lists} from the cluster, and never applies edits there. Remove that option, or move those objects to another Application.',
  ),
  'entries-switched-off': warning('{setting} is left as it is, so {consequence}.'),
  'needs-flux-2-9': warning('a Kustomization has spec.ignore only from Flux 2.9 on, and an older cluster refuses it.'),

  'set-for-entries': info('{setting} is set, so that {purpose}.'),
  'paste-for-argo-cd': info(
    'put this under the spec of the Application, and add RespectIgnoreDifferences=true to its syncOptions, or a sync still writes these fields.',
  ),
  'paste-for-flux': info(
    'put this under spec.driftDetection of a HelmRelease, with mode "enabled" or "warn", or from Flux 2.9 on under the spec of a Kustomization.',
  ),
  'upgrade-still-writes': info(
    'these entries cover drift only; a Helm upgrade still writes the fields that the chart sets.',
  ),
  'fields-ignored': info('ignores {fields}, owned by {owner}.'),
  'nothing-to-ignore': info('no rule finds a field that the syncer would revert; "truce owners" asks the cluster.'),
});

export type SyncerReport = ReturnType<typeof messages.reportTo>;
