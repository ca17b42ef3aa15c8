import type { Config } from '../../generated/propagate-objects';
import { detail, error, info, LOCAL_CONFIG, Messages, oneCode, summary, tooLarge, warning } from '../../lib/krm';
import type { Context } from '../../lib/sdk';
import { messages as shared } from '../../lib/kube/inventory/messages';

const invalidTree = oneCode('invalid-tree', 'error', {
  cause:
    'The anchors and HierarchyConfigurations form no tree: a link lacks a valid name, gives a namespace a second parent, or closes a cycle.',
  cure: 'Correct or remove the link that the message names.',
});

export const messages = new Messages({
  'incomplete-link': invalidTree('it needs a name and a namespace to take part in the tree.'),
  'invalid-namespace': invalidTree('"{name}" is not a valid namespace name.'),
  'two-parents': invalidTree('namespace "{child}" has two parents: {first}, and {second}. Remove one of the links.'),
  'namespace-cycle': invalidTree('the namespace tree has a cycle: {cycle}. Remove one of these links.'),
  'tree-too-deep': tooLarge('the namespace tree is more than {limit} levels deep at "{namespace}".'),
  'two-hnc-configurations': error({
    text: '{first} and {second} both hold an HNCConfiguration; keep one, or set types.',
    cause: 'Two HNCConfigurations could give the types.',
    cure: 'Keep one, or set `types`.',
  }),
  'too-many-copies': tooLarge(
    'the tree calls for more than the limit of {limit}; split the package, or narrow its types.',
  ),
  'copy-conflict': error({
    text: '{holder} defines this object, which {source} in {sourceFile} would also copy here. Rename one, or give that the treeSelect "!{namespace}".',
    cause: 'A namespace has its own object where it would inherit one.',
    cure: 'Rename one, or annotate the source with `propagate.hnc.x-k8s.io/treeSelect: "!NAMESPACE"`.',
  }),

  'misnamed-hierarchy': warning({
    text: 'HNC reads a HierarchyConfiguration only if it is named "hierarchy", so this one is ignored; rename it.',
    cause: 'HNC reads a HierarchyConfiguration only under the name `hierarchy`.',
    cure: 'Rename it.',
  }),
  'unknown-mode': warning({
    text: '{type} is ignored, because its mode "{mode}" is none of {modes}.{suggestion}',
    cause: "A type's mode is misspelt, so its copies stay as they are.",
    cure: 'Correct it.',
  }),
  'unknown-type': warning({
    text: 'the type {type} is unknown, and is ignored until its CRD or its objects are in the package.{suggestion}',
    cause: 'A kind to copy is not built in, and the package has neither its CRD nor its objects.',
    cure: 'Correct the spelling, or add one of those.',
  }),
  'ambiguous-type': warning({
    text: 'the type {type} is in several groups, and is ignored. Give one as its group: {groups}.',
    cause: 'A resource name without a group fits kinds of several groups.',
    cure: 'Add the group.',
  }),
  'short-rbac-name': warning({
    text: 'the type {type} still propagates, as it does in HNC. To give it another mode, write group: {group} and resource: {plural}.',
    cause: 'A mode for Roles or RoleBindings has no effect without their group and plural.',
    cure: 'Write both.',
  }),
  'cluster-scoped-type': warning({
    text: 'the type {type} is cluster-scoped, so it cannot propagate; take it off the list.',
    cause: 'Objects of the type are in no namespace.',
    cure: 'Take it off the list.',
  }),
  'type-listed-twice': warning({
    text: 'the type {type} is listed twice, and the first entry counts; remove the other.',
    cause: 'Two entries name one type, and the first counts.',
    cure: 'Remove the other.',
  }),
  'parent-outside': warning({
    text: 'the parent namespace "{parent}" is outside this package, so only objects that are found here are inherited from it.',
    cause: "A parent's Namespace is not in the package, so some of its objects may be missing too.",
    cure: 'Keep the whole tree in one package.',
  }),
  'unreadable-exception': warning({
    text: 'not propagated, and its copies stay as they are: {reason}. Correct the annotation.',
    cause: "A `propagate.hnc.x-k8s.io/` annotation is malformed, so the object's copies stay as they are.",
    cure: 'Correct it.',
  }),
  'namespace-in-use': warning({
    text: 'its anchor is gone, but it is kept because {holder} still puts objects in it. Remove those, or its label and annotation of origin.',
    cause: 'A generated Namespace has lost its anchor, but still has objects.',
    cure: 'Remove them. To make the Namespace yours, take off its label `krm-truce/inherited-from` and its annotation `hnc.x-k8s.io/subnamespace-of`.',
  }),
  'other-package': warning({
    text: 'not propagated, because another root package declares namespaces below it. Run the function in each package.',
    cause:
      'A source and its descendants are in separate packages, which may go to different clusters. Its copies stay as they are.',
    cure: 'Run the function in each package, or give their common folder a Kptfile.',
  }),
  'sealed-to-namespace': warning({
    text: 'not propagated, because it can be unsealed only in its own namespace. Seal it with --scope cluster-wide.',
    cause: 'A SealedSecret is not cluster-wide, so no copy could be unsealed. Copies that exist stay as they are.',
    cure: 'Seal it again with `--scope cluster-wide`, or annotate it with `propagate.hnc.x-k8s.io/none: "true"`, which also deletes its copies.',
  }),
  'copy-would-fail': warning({
    text: 'not copied to {namespace}, because Google refuses the label that marks a copy. Write the object there by hand, and exclude this one.',
    cause: "The copy's label would make its direct Config Connector controller fail.",
    cure: 'Write the object in that namespace by hand, and exclude the source.',
  }),
  'system-namespace': warning({
    text: '{effect}. HNC leaves that namespace out, so take it out of the tree, or exclude it.',
    cause: 'The tree includes a namespace that HNC leaves out, such as `kube-system`.',
    cure: 'Take it out of the tree, or name it in `exclude`.',
  }),
  'tree-labels-refused': warning({
    text: 'nomos vet refuses depth labels in a hierarchical repository (KNV1057). Turn treeLabels off, and remove them.',
    cause: "Config Sync's hierarchical format refuses depth labels in files, and sets its own.",
    cure: 'Turn `treeLabels` off, and remove the labels.',
  }),
  'origin-not-committed': error({
    text: 'this was propagated from {origin}, but a clone will lack {originFile}. {remedy}',
    cause:
      'The source or the link of a copy is in a file that git ignores or, with `--staged`, does not track. A render of a clone would delete the copy.',
    cure: 'Delete the copy, and if it holds a secret, make sure that it was never pushed. Or add the file to git, if it belongs there.',
  }),
  'copies-kept': warning({
    text: '{reason}. Kept {objects} like this one, whose source or link is not here; give the whole tree, in files that can be read.',
    cause:
      'Copies stay, because their source is missing but [may not be gone](../functions/propagate-objects/README.md#when-a-copy-is-deleted).',
    cure: 'Run the function on the whole tree, and mend the named file.',
  }),
  'unmanaged-key': warning({
    text: 'no Namespace gets {keys} from here. List each key that is wanted in {setting}.',
    cause: 'An anchor or a HierarchyConfiguration asks for a label or an annotation that the settings do not allow.',
    cure: 'List the key in `managedLabels` or `managedAnnotations`, or remove the entry.',
  }),
  'unreadable-managed-key': warning({
    text: '{reason}. No Namespace gets this, so correct it, or take it out.',
    cause:
      'An entry of `spec.labels` or `spec.annotations` is malformed, invalid or reserved, so no key is removed from descendants.',
    cure: 'Correct or remove it.',
  }),
  'managed-key-conflict': warning({
    text: 'this value is your own, so it stays, though {source} in {sourceFile} asks for another. Remove the key here to inherit it.',
    cause: 'A Namespace has its own value for a key that it would inherit.',
    cure: 'Remove the key from the Namespace, or make the values agree.',
  }),
  'namespace-outside': warning({
    text: 'the Namespace "{namespace}" is outside this package, so it does not get {keys}. Add it to the package.',
    cause: 'A namespace should get managed keys, but its Namespace is not in the package.',
    cure: 'Add it.',
  }),
  'managed-keys-kept': warning({
    text: '{reason}. Kept managed keys whose source is not here on {namespaces} like this one; give the whole tree, in files that can be read.',
    cause: 'An inherited label or annotation stays, because its source may be in a file that was not read.',
    cure: 'Run the function on the whole tree, and mend the named file.',
  }),
  'deployable-hnc-objects': warning({
    text: `a cluster without HNC would refuse {objects} in this package; annotate each with ${LOCAL_CONFIG}: "true".`,
    cause: "HNC's own objects would be applied, and a cluster without HNC refuses them.",
    cure: 'Annotate them `config.kubernetes.io/local-config: "true"`.',
  }),
  ...shared.table,

  'override-not-inherited': info(
    'its copy in {namespace} gets no override to direct for {types}, which would break labelled objects. Use opt-in-reconciler with via: context.',
  ),
  'never-propagated': detail('never copied, because {reason}.'),
  'copied-secret': info('each copy of a Secret repeats its data in another file of the repository.'),
  'copied-quota': info('each copy of a ResourceQuota is a separate budget, not a share of the original.'),
  propagated: summary('The tree has {namespaces} and {copies}.{deletions}'),
});

export type Run = Context<Config, typeof messages.table>;
