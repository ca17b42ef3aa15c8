import type { Config } from '../../generated/generate-inventory';
import { error, info, Messages, oneCode, partialPackage, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/engine/function';
import { messages as shared } from '../../lib/kube/inventory/messages';

const invalidIdentity = oneCode('invalid-identity', 'error', {
  cause:
    "The API server would refuse the inventory's name, namespace or id, or `identity=new` would give the old ones.",
  cure: 'Correct it in the file, or set another `name`, `namespace` or `id`.',
});

export const messages = new Messages({
  'inventory-under-kustomize': error({
    text: 'kustomize drops and renames objects after functions have run, so the inventory would be wrong. Make it from the built output.',
    cause: 'kustomize drops and renames objects after functions have run, so the inventory would be wrong.',
    cure: 'Write the build to a folder, and run the function there.',
  }),
  'no-items': partialPackage(
    'the input has no items, so selectors may have filtered out the whole package; remove them from this step.',
  ),
  'several-inventories': error({
    text: 'the root package has {amount} inventories: {inventories}. Keep the one that is on the cluster, and delete the rest.',
    cause: 'A root package may have only one.',
    cure: 'Keep the one that `kubectl get resourcegroups -A` shows; if none was applied, keep any one.',
  }),
  'other-inventory-format': error({
    text: 'format is {wanted}, but the inventory in {holder} is a {format}. Remove the setting, or move to a ResourceGroup with "kpt live migrate".',
    cause: "`format` differs from the existing inventory's.",
    cure: 'Remove the setting, or run `kpt live migrate`.',
  }),
  'inventory-not-editable': error({
    text: 'the inventory is out of date, and cannot be edited where it is. Move it to a plain file of its own.',
    cause: "The inventory shares a file with placeholders or encrypted values, or an overlay's patch depends on it.",
    cure: 'Move it to a plain file of its own.',
  }),
  'no-inventory-name': error({
    text: '{reason}. There is nothing stable to name the inventory after, so set name, or run "truce init".',
    cause: 'There is no Kptfile name to call the inventory by.',
    cure: 'Set `name`, or run `truce init`.',
  }),
  'no-inventory-namespace': error({
    text: 'the skipped step "{step}" may change the namespace that a new inventory would take. Set namespace on this step, or let that one run.',
    cause: '`truce` skipped a step that deals in namespaces, and the objects do not show that it has run.',
    cure: 'Set `namespace`, or [allow the step](foreign-steps.md#allowing-them).',
  }),
  'copied-inventory': error({
    text: 'this inventory was made for the package "{recorded}", not "{current}". Run "{command}" for a copy, or with identity=keep after a rename.',
    cause: "The package's name is not the one that the inventory was made for.",
    cure: 'Say once whether it is a [copy or was renamed](../functions/generate-inventory/README.md#copies-of-a-package).',
  }),
  'identity-contradicted': error({
    text: 'the config sets {part} to "{wanted}", but the inventory in {holder} has "{current}". Delete the setting.',
    cause: 'A setting differs from the existing inventory, and changing that would strand the applied objects.',
    cure: 'Delete the setting; or, if the package was never applied, delete the inventory.',
  }),
  'identity-not-new': invalidIdentity(
    'the new identity would share its name and namespace, or its id, with the old one; set another name or id.',
  ),
  'invalid-identity': invalidIdentity('the inventory\'s {part} "{value}" is not {expected}. {remedy}'),
  'unfit-for-configmap': error({
    text: 'a ConfigMap inventory cannot carry {member}: {reason}. Use the ResourceGroup format, or rename the object.',
    cause: "A member's name does not fit into a ConfigMap's key.",
    cure: 'Use the ResourceGroup format, or rename the object.',
  }),

  'configmap-inventory': warning({
    text: 'kpt and Config Sync refuse a package with a ConfigMap inventory; it is for other cli-utils appliers.',
    cause: 'kpt and Config Sync refuse this format.',
    cure: 'Leave `format` out, unless another cli-utils applier needs it.',
  }),
  'identity-in-pipeline': warning({
    text: 'identity is meant for one eval. Left in the pipeline, it lets the next copy or rename of this package go unnoticed; remove it.',
    cause: 'Left in the pipeline, `identity` lets the next copy or rename go unnoticed.',
    cure: 'Remove it.',
  }),
  'inventory-left-behind': warning({
    text: 'the inventory in {holder} stays in "{namespace}", which its objects have left. Delete it if it was never applied, or else set namespace to that.',
    cause:
      'An inventory never moves, so it stays in a placeholder namespace that its members have left. An apply fails unless that namespace exists.',
    cure: 'If the package was never applied, delete the inventory and render again. Otherwise keep that namespace on the cluster, and name it in `namespace`.',
  }),
  'config-sync-id': warning({
    text: 'Config Sync takes the id "{id}" for one of its own, and its webhook may deny kpt\'s changes.',
    cause: 'Config Sync takes an id of the form `<namespace>_<name>` for its own.',
    cure: 'Set another `id` before the first apply.',
  }),
  'other-inventory': warning({
    text: 'stamped for the inventory "{owner}", which is kept; remove the annotation to stamp it for "{id}".',
    cause: "`stampOwner` found another inventory's id on a member, and kpt will skip that object.",
    cure: 'Remove the annotation if the object has moved here.',
  }),
  'guessed-scope': warning({
    text: 'guessed a namespaced scope for {kinds}; list cluster-scoped kinds in clusterScoped.',
    cause: 'An object of an unknown kind has no namespace.',
    cure: 'List the kind in `clusterScoped`, or give the object its namespace.',
  }),
  'guessed-namespace': warning({
    text: 'guessed the namespace "default" for {objects}; set defaultNamespace to the one that the applier uses.',
    cause: 'An object has no namespace, so `default` is assumed.',
    cure: 'Set `defaultNamespace`.',
  }),
  'duplicate-object': warning({
    text: 'also defined in {first}, and only one can take effect. Remove one, or mark it local-config.',
    cause: 'Two documents define one object.',
    cure: 'Remove one. If they are the configs of steps, annotate each `config.kubernetes.io/local-config: "true"` instead, so that kpt does not apply it.',
  }),
  'applied-by-mistake': warning({
    text: 'kpt would apply this, so it is a member, although its file is {role}. Name the file in .krmignore.',
    cause: 'kpt would apply a patch, generator data or a template as if it were an object.',
    cure: 'Name the file in `.krmignore`.',
  }),
  'encrypted-identity': warning({
    text: 'SOPS has encrypted the kind or name of an object in {holder}, so it is no member. Encrypt only its data, or name the file in .krmignore.',
    cause: "SOPS has encrypted an object's kind or name, so nobody can list or apply it.",
    cure: "Encrypt with `--encrypted-regex '^(data|stringData)$'`, or name the file in `.krmignore`.",
  }),
  'needless-namespace': warning({
    text: 'kpt refuses a cluster-scoped object that has a namespace; remove it.',
    cause: 'kpt refuses a cluster-scoped object with a namespace.',
    cure: 'Remove the namespace.',
  }),
  'unquoted-local-config': warning({
    text: 'kpt applies this object, or refuses it, unless this value is a string; put it in quotes.',
    cause: 'kpt overlooks a local-config annotation whose value is not a string.',
    cure: 'Quote the value.',
  }),
  'nameless-object': warning({
    text: 'kpt refuses an object without a name, even with a generateName, so it is no member; give it one.',
    cause: 'kpt refuses an object without a name.',
    cure: 'Give it one, or mark it local-config.',
  }),
  'large-inventory': warning({
    text: 'with their status, {members} fill about {percent}% of what the API server accepts. Split the package, or apply with --status-policy none.',
    cause: 'The inventory is nearing the size that the API server accepts.',
    cure: 'Split the package, or apply with `--status-policy none`.',
  }),
  ...shared.table,

  prunes: info('no longer in the package: {members}. The next apply prunes what is not protected.'),
  'json-not-applied': info(
    'kpt does not apply JSON files, so this is no member; convert it to YAML to have it applied.',
  ),
  'inventory-created': info('created this inventory. No other package of a cluster may have its name and namespace.'),
  'inventory-covers': summary('Inventory {namespace}/{name} covers {objects}.'),
});

export type Run = Context<Config, typeof messages.table>;
