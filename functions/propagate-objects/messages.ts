import type { Config } from '../../generated/propagate-objects';
import { error, info, LOCAL_CONFIG, Messages, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/engine/function';
import { INHERITED_FROM, SUBNAMESPACE_OF } from './hnc';

export const messages = new Messages({
  'incomplete-link': error('it needs a name and a namespace to take part in the tree.'),
  'invalid-namespace': error('"{name}" is not a valid namespace name.'),
  'two-parents': error('namespace "{child}" has two parents: {first}, and {second}. Remove one of the links.'),
  'namespace-cycle': error('the namespace tree has a cycle: {cycle}. Remove one of these links.'),
  'tree-too-deep': error('the namespace tree is more than {limit} levels deep at "{namespace}".'),
  'two-hnc-configurations': error('{first} and {second} both hold an HNCConfiguration; keep one, or set types.'),
  'too-many-copies': error(
    'the tree calls for more than the limit of {limit}; split the package, or narrow its types.',
  ),
  'copy-conflict': error(
    '{holder} defines this object, and it would also be inherited from {source} in {sourceFile}. Rename one, or annotate the source propagate.hnc.x-k8s.io/treeSelect: "!{namespace}".',
  ),

  'misnamed-hierarchy': warning(
    'HNC reads a HierarchyConfiguration only if it is named "hierarchy", so this one is ignored; rename it.',
  ),
  'unknown-mode': warning('{type} has the unknown mode "{mode}", and is ignored.{suggestion} Modes: {modes}.'),
  'unknown-type': warning(
    'the type {type} is unknown, and is ignored until its CRD or its objects are in the package.{suggestion}',
  ),
  'ambiguous-type': warning('the type {type} is in several groups, and is ignored. Give one as its group: {groups}.'),
  'short-rbac-name': warning(
    'the type {type} still propagates, as it does in HNC. To give it another mode, write group: {group} and resource: {plural}.',
  ),
  'short-type-name': warning(
    'kept {copies} like this one that nothing calls for, because only the full name of a type deletes copies. Write group: "{group}" and resource: {plural} in the HNCConfiguration.',
  ),
  'cluster-scoped-type': warning('the type {type} is cluster-scoped, so it cannot propagate; take it off the list.'),
  'type-listed-twice': warning('the type {type} is listed twice, and {winner} counts; remove the other.'),
  'parent-outside': warning(
    'the parent namespace "{parent}" is outside this package, so only objects that are found here are inherited from it.',
  ),
  'unreadable-exception': warning('not propagated, and its copies stay as they are: {reason}. Correct the annotation.'),
  'namespace-in-use': warning(
    `its anchor is gone, but it is kept because {holder} still puts objects in it. Remove those, or take the label ${INHERITED_FROM} and the annotation ${SUBNAMESPACE_OF} off it to make it yours.`,
  ),
  'other-package': warning(
    'not propagated, and its copies stay as they are, because another root package declares namespaces below it. Run the function in each package.',
  ),
  'sealed-to-namespace': warning(
    'not propagated, because it can be unsealed only in its own namespace; copies that exist stay as they are. Seal it with --scope cluster-wide, or annotate it propagate.hnc.x-k8s.io/none: "true".',
  ),
  'copy-would-fail': warning(
    'not copied to {namespace}: its direct controller would send the label that marks a copy to Google, which refuses that key. Write the object there by hand, and exclude this one.',
  ),
  'system-namespace': warning(
    '{what} "{namespace}", which HNC leaves out. Take that namespace out of the tree, or exclude it.',
  ),
  'copy-ruled-out': warning(
    "its source's selector rules this copy out, by the depth labels of the externally managed root, so it is no longer updated. Delete it, or change the selector.",
  ),
  'tree-labels-refused': warning(
    'treeLabels writes depth labels, which nomos vet refuses in a hierarchical repository (KNV1057). Turn it off and remove them: Config Sync sets its own.',
  ),
  'copies-kept': warning(
    'kept {objects} like this one, whose source or link is not here, because {reason}. Give the whole tree, in files that can be read.',
  ),
  'unmanaged-key': warning('no Namespace gets {keys} from here. List each key that is wanted in {setting}.'),
  'unreadable-managed-key': warning('no Namespace gets this, because {reason}. Correct it, or take it out.'),
  'managed-key-conflict': warning(
    'this value was not written by propagation, so it stays, though {source} in {sourceFile} asks for another. Remove the key here to inherit it.',
  ),
  'namespace-outside': warning(
    'the Namespace "{namespace}" is outside this package, so it does not get {keys}. Add it to the package.',
  ),
  'managed-keys-kept': warning(
    'kept managed keys whose source is not here on {namespaces} like this one, because {reason}. Give the whole tree, in files that can be read.',
  ),
  'deployable-hnc-objects': warning(
    `a cluster without HNC would refuse {objects} in this package; annotate {them} ${LOCAL_CONFIG}: "true".`,
  ),

  'override-not-inherited': info(
    'its copy in {namespace} does not get the override to direct for {types}, under which labelled objects would fail. To move that namespace too, use opt-in-reconciler with via: context.',
  ),
  'copied-secret': info('each copy of a Secret repeats its data in another file of the repository.'),
  'copied-quota': info('each copy of a ResourceQuota is a separate budget, not a share of the original.'),
  propagated: summary('{namespacesHold} {copies}.'),
});

export type Run = Context<Config, typeof messages.table>;
export type Report = Run['report'];
