/** What can come up while a syncer is told which fields to ignore. */
import { answer, error, info, inputEmpty, Messages, oneCode, sharedMessages, warning } from '../../lib/krm';
import { messages as ofRules } from '../../lib/kube/messages';

const entryNeedsField = oneCode('entry-needs-field', 'warning', {
  cause:
    'A Flux Kustomization can ignore only what the manifest has, and Argo CD keeps live values in a list only if the manifest has [one of its ignored fields](ignore-rules.md#argo-cd).',
  cure: 'Give the field a first value in the manifest. A HelmRelease gets the entry with `--into`.',
});

export const messages = new Messages({
  'no-manifests': inputEmpty('there are no Kubernetes objects to read. A chart has to come through "helm template".'),
  'no-syncer-object': error({
    text: 'expected exactly one {kinds} in this file, and found {found}.',
    cause: 'The file does not hold exactly one Argo CD or Flux object.',
    cure: 'Check `--for`, or give the object its own file.',
  }),
  'syncer-file-not-editable': error({
    text: 'the file is {role}, so it is never edited. Use --for, and paste the entries.',
    cause: 'The file is encrypted, a template or a patch.',
    cure: 'Print the entries with `--for`, and paste them.',
  }),
  'setting-is-no-list': error({
    text: 'this has to be a list, so that entries can be added to it.',
    cause: "The file's entries or `syncOptions` are not a list.",
    cure: 'Correct them.',
  }),

  'include-matches-nothing': sharedMessages.table['include-matches-nothing'],
  'path-near-miss': ofRules.table['path-near-miss'],
  'element-not-in-manifest': warning({
    text: '"{path}" in {origin} gets no entry, because it selects no list element that the manifest has. Correct it, or name the whole list.',
    cause: 'Your path goes into a list and selects nothing there.',
    cure: 'Correct it. For an element that only the cluster has, name the whole list, or write the entry yourself.',
  }),
  'owner-uncertain': warning({
    text: 'gets no entry, although {owner} may own it: {caveat}.',
    cause: 'A field gets no entry, because its controller may not own it everywhere.',
    cure: 'If it does, name the field in [your own rule](retention.md#your-own-rules).',
  }),
  'deployments-disagree': warning({
    text: 'gets no entry, which would also cover {other}, where nothing owns it. Give the folder of one deployment, or state the namespaces.',
    cause: 'One entry would match two objects, and a controller owns the field in only one.',
    cure: 'Run it for each overlay, or give the objects their namespaces.',
  }),
  'entry-needs-field': entryNeedsField(
    'gets no entry, because {object} lacks this field and a Flux Kustomization would then fail. Give the field a first value.',
  ),
  'ignoring-cannot-help': warning({
    text: 'gets no entry, so strip it with the rule {rule}. {reason}',
    cause: 'The syncer is not fighting over this field, so it gets no entry.',
    cure: 'Run `strip-retained-fields` with that rule in `enable`.',
  }),
  'name-not-final': warning({
    text: 'gets no entry, because its name is encrypted or has a placeholder.',
    cause: "An object's name is filled in or decrypted later.",
    cure: 'Pipe in the final manifests.',
  }),
  'objects-out-of-sight': warning({
    text: '{deployment} also takes objects from {sources}, and those get no entries. Pipe in what "kustomize build" prints.',
    cause: 'A kustomization has a remote base, a chart or a plugin.',
    cure: 'Pipe in its build.',
  }),
  'default-release-name': warning({
    text: 'this is named after the default of "helm template", so its entry will not match. Give Helm the name and the namespace of the release.',
    cause: "A name starts with Helm's default, `release-name`.",
    cure: 'Run `helm template NAME CHART -n NS`.',
  }),
  'entry-misses-object': warning({
    text: '{holder} gives every object the {part} "{value}", so the entry for this one will not match. Give the folder that it deploys.',
    cause: "The syncer changes an object's name or namespace, so the entry will not match.",
    cure: 'Give the folder that it deploys, in the same git repository, or pipe in the objects as it builds them.',
  }),
  'deploys-other-folder': warning({
    text: 'this deploys {folder}, and not the overlay that was given, so the entries may not match. Give that folder instead.',
    cause: 'The object in `--into` deploys another overlay than the one that you gave.',
    cure: 'Give its own, and the wrong entries are replaced.',
  }),
  'entry-removed': answer(
    warning({
      text: 'no longer ignores {paths} of {object}, which these manifests do not call for. If some were left out, run this again with all of them.',
      cause: 'An entry that `truce` wrote earlier is removed, or loses a path.',
      cure: 'If a controller still owns the field, run it again with all the manifests and settings.',
    }),
  ),
  'entries-by-position': warning({
    text: 'the entries for {objects} name list elements by position, so a reordered list breaks them. Run --into with --check in CI.',
    cause: 'An entry names a list element by its position.',
    cure: 'Run `--into FILE --check` in CI, so that a reordered list is noticed.',
  }),
  'list-would-freeze': warning({
    text: 'RespectIgnoreDifferences=true would block edits to {lists}, so use ApplyOutOfSyncOnly=true instead. An edited object is still synced whole.',
    cause:
      '`RespectIgnoreDifferences` is not set, since Argo CD would then [never apply edits to a list](ignore-rules.md). Without it, a sync of an edited object still writes its ignored fields.',
    cure: 'Move those objects to their own Application.',
  }),
  'list-is-frozen': warning({
    text: 'with RespectIgnoreDifferences=true, Argo CD never applies edits to {lists}. Remove it, or move those objects to another Application.',
    cause: 'Your `RespectIgnoreDifferences` keeps Argo CD from applying edits to a list.',
    cure: 'Remove it, or move those objects to another Application.',
  }),
  'list-is-reset': entryNeedsField(
    'from Argo CD 3.4.7 on, every sync erases this, because the manifest has no ignored field in that list. Give the field a first value there.',
  ),
  'entries-switched-off': warning({
    text: '{setting} is left as it is. {consequence}',
    cause: 'A value that you have set keeps the entries from taking full effect.',
    cure: 'Remove it, and run the command again.',
  }),
  'overridden-in-build': warning({
    text: 'this is overridden by {by}, so the ignore rules do not take full effect. Repeat there what this file has.',
    cause: "A kustomize patch replaces the entries in the syncer's object, or the setting that they need.",
    cure: 'Put them into the patch too, or have it add to the list with a JSON patch.',
  }),
  'needs-flux-2-9': warning({
    text: 'a Kustomization has spec.ignore only from Flux 2.9 on, and an older cluster refuses it.',
    cause: 'A Flux Kustomization got `spec.ignore` for the first time.',
    cure: 'Upgrade Flux before you commit it, or strip the fields instead.',
  }),

  'set-for-entries': info('{setting} is set. {effect}'),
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

/** For asking what would happen. */
export const unheard: SyncerReport = () => undefined;
