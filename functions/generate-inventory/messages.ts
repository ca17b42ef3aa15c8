import type { Config } from '../../generated/generate-inventory';
import { error, info, Messages, summary, warning } from '../../lib/krm';
import type { Context } from '../../lib/engine/function';

const PRUNED_UNLESS_PROTECTED = 'unless on-remove: keep, deletion: detach or a Namespace still in use protects {them}';

export const messages = new Messages({
  'inventory-under-kustomize': error(
    'kustomize drops and renames objects after functions have run, so no true inventory can be made here. Run generate-inventory on the built output instead.',
  ),
  'no-items': error(
    'the input has no items, so selectors may have filtered out the whole package; remove them from this step.',
  ),
  'several-inventories': error(
    'the root package has {amount} inventories: {inventories}. Keep the one that is on the cluster, and delete the rest.',
  ),
  'other-inventory-format': error(
    'format is {wanted}, but the inventory in {holder} is a {format}. Remove the setting, or move to a ResourceGroup with "kpt live migrate".',
  ),
  'inventory-not-editable': error(
    'the inventory is out of date, and cannot be edited where it is. Move it to a plain file of its own.',
  ),
  'no-inventory-name': error(
    '{cause}, so there is nothing stable to name the inventory after. Set name, or run "truce init".',
  ),
  'no-inventory-namespace': error(
    'a new inventory takes its namespace from the objects, but the skipped step "{step}" might have changed theirs. Set namespace on this step.',
  ),
  'copied-inventory': error(
    'this inventory was made for the package "{recorded}", but this is "{current}". Run "truce eval generate-inventory DIR -- identity=new" once if this is a copy, or with identity=keep if it was renamed.',
  ),
  'identity-contradicted': error(
    'the config sets {part} to "{wanted}", but the inventory in {holder} has "{current}". Changing it would strand the applied objects, so delete the setting.',
  ),
  'identity-not-new': error(
    'the new identity would share its name and namespace, or its id, with the old one; set another name or id.',
  ),
  'invalid-identity': error('the inventory\'s {part} "{value}" is not {expected}; {remedy}.'),
  'unfit-for-configmap': error(
    'a ConfigMap inventory cannot carry {member}: {reason}. Use the ResourceGroup format, or rename the object.',
  ),

  'configmap-inventory': warning(
    'kpt and Config Sync refuse a package with a ConfigMap inventory; it is for other cli-utils appliers.',
  ),
  'identity-in-pipeline': warning(
    'identity is meant for one eval. Left in the pipeline, it lets the next copy or rename of this package go unnoticed; remove it.',
  ),
  'config-sync-id': warning(
    'Config Sync takes the id "{id}" for one of its own, and its webhook may deny kpt\'s changes.',
  ),
  'other-inventory': warning(
    'stamped for the inventory "{owner}", which is kept; remove the annotation to stamp it for "{id}".',
  ),
  'guessed-scope': warning('guessed that {kinds} {are} namespaced; list cluster-scoped kinds in clusterScoped.'),
  'guessed-namespace': warning(
    'guessed the namespace "default" for {objects}; set defaultNamespace to the one that the applier uses.',
  ),
  'duplicate-object': warning(
    '{member} is in both {first} and {second}, and only one can take effect; remove the other.',
  ),
  'applied-by-mistake': warning(
    'kpt would apply this, so it is a member, although its file is {role}. Name the file in .krmignore.',
  ),
  'encrypted-identity': warning(
    'SOPS has encrypted the kind or name of an object in {holder}, so it is no member. Encrypt only its data, or name the file in .krmignore.',
  ),
  'needless-namespace': warning('kpt refuses a cluster-scoped object that has a namespace; remove it.'),
  'unquoted-local-config': warning(
    'kpt applies this object, or refuses it, unless this value is a string; put it in quotes.',
  ),
  'nameless-object': warning(
    'kpt refuses an object without a name, even with a generateName, so it is no member; give it one.',
  ),
  'large-inventory': warning(
    'with their status, {members} take about {percent}% of the size that the API server accepts. Split the package, or apply with --status-policy none.',
  ),
  'prunes-data': warning(
    `no longer in the package: {members}. If applied before, the next apply prunes {them}, with all that is stored inside, ${PRUNED_UNLESS_PROTECTED} (for a cloud resource, also deletion-policy: abandon).`,
  ),

  prunes: info(
    `no longer in the package: {members}. If applied before, the next apply prunes {them} ${PRUNED_UNLESS_PROTECTED}.`,
  ),
  'json-not-applied': info(
    'kpt does not apply JSON files, so this is no member; convert it to YAML to have it applied.',
  ),
  'inventory-created': info(
    "created inventory {namespace}/{name} with id {id}. Like a Helm release's, this name and namespace must belong to one package per cluster.",
  ),
  'inventory-covers': summary('Inventory {namespace}/{name} covers {objects}.'),
});

export type Run = Context<Config, typeof messages.table>;
