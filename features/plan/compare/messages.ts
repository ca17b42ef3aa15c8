/** The risks that a plan names. */
import { error, Messages, warning } from '../../../lib/krm';

const STRANDS = 'so the objects that it lists are never pruned, and kpt refuses to update them';

export const messages = new Messages({
  'immutable-field': error(
    'this field cannot change, so the API server refuses the object. Undo the change, or give the object a new name so that it is made anew.',
  ),
  'removed-while-used': error(
    'this leaves the package, which still has {users}. kpt then skips applying {them} and exits 0, and other syncers delete {them}; put it back, or remove {them} too.',
  ),
  'inventory-changed': error(
    `the inventory changes from {was} to {now}, ${STRANDS}. Restore its name, namespace and id.`,
  ),
  'inventory-removed': error(`the inventory {was} is removed, ${STRANDS}. Restore it.`),

  'defined-twice': warning(
    'this is or was defined more than once, in {files}, and a plan sees only the last, so it may miss a change. Keep one definition, or make each folder that is applied on its own a package.',
  ),
  'may-be-refused': warning(
    'the API server refuses this change {doubt}. Try it with "kubectl apply --dry-run=server".',
  ),
  'destroys-data': warning(
    'pruning it deletes {contents}. To keep that, first apply it with the annotation {protection}, and remove it in a later change.',
  ),
  'likely-rename': warning(
    'this looks like a rename to {successor}. An apply renames nothing: it makes a new, empty object and deletes this one, even if making the new one fails.',
  ),
  'protected-too-late': warning(
    '{protection} arrives in the change that removes the object, so the live object lacks it and is not protected. Apply the annotation first, in a change of its own.',
  ),
  'kept-in-vain': warning(
    'this is kept, but {holder} is pruned and takes it along, under kpt in the second apply. Keep that too.',
  ),
  'kept-while-used': warning(
    'this is kept, but the apply that gives it up skips {users}, and exits 0. With kpt, apply twice.',
  ),
  'object-moves': warning(
    'this moves from {from}, and no package takes an object over by itself. In this order: {steps}.',
  ),
  'package-deleted': warning(
    'the package {name} is deleted, and nothing will prune the {objects} that it leaves on the cluster. If they should go, run "kpt live destroy" on it first.',
  ),
  'owned-field-stripped': warning(
    'this field, owned by {owner}, is no longer set. The next apply {harm} unless, after this edit and before that apply, you {action}: {command}',
  ),
  'controller-changes': warning(
    'Config Connector moves this from the {was} controller to {now}, because {reason}. Try the change on a project that matters less first.',
  ),
});
