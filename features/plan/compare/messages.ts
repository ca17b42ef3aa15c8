/** The risks that a plan names. */
import { error, info, Messages, oneCode, warning } from '../../../lib/krm';
import { RESET_RISK } from '../../../lib/kube/retention/handover';

export const likelyRename = oneCode('likely-rename', 'warning', {
  cause: 'An object that holds data seems to be renamed, and the new one starts empty.',
  cure: 'Keep the old name, or move the data first.',
});

export const messages = new Messages({
  'immutable-field': error({
    text: 'this field cannot change{source}, so the API server refuses the object. Undo the change{alternative}.',
    cause: 'The API server does not let this field change.',
    cure: 'Undo the change, or rename the object, which deletes the old one with its data. If the message names a CRD, see that it is the one on the cluster.',
  }),
  'default-remains': error({
    text: 'a server-side apply leaves the {leftover} that the object got by default, so the API server refuses this value. {cure}.',
    cause: 'The live object has a default that no applier owns, and the new value does not allow that field.',
    cure: 'Spell the default out and apply that. The next change can then remove its key; `null` does not do that.',
  }),
  'removed-while-used': error({
    text: 'this leaves its unit, which still has {users}. {outcome}; put it back, or {cure}.',
    cause:
      'A Namespace, a CRD or an object named in `depends-on` is removed, but its unit still has objects that need it.',
    cure: 'Put it back, remove those too, or take it out of their `depends-on`. To hand a Namespace or CRD to another unit, first apply it with the annotation that keeps it.',
  }),
  'dependency-not-in-unit': error({
    text: 'this names {dependency}, which its unit does not apply, so {applier} fails with "external dependency". Correct or remove it.',
    cause: 'A new reference in `config.kubernetes.io/depends-on` names no object of the same unit.',
    cure: 'Correct it, or take it out. The annotation cannot order objects of different units.',
  }),
  'inventory-changed': error({
    text: 'the inventory changes from {was} to {now}, so kpt will neither prune nor update its objects. Restore its name, namespace and id.',
    cause: 'The inventory has another name, namespace or id, so kpt forgets what it has applied.',
    cure: 'Restore them from git.',
  }),
  'inventory-removed': error({
    text: 'the inventory {was} is removed, so kpt will neither prune nor update its objects. Restore it.',
    cause: 'The package no longer has its inventory.',
    cure: 'Restore it from git. If you are leaving kpt on purpose, merge that change on its own.',
  }),

  'defined-twice': warning({
    text: 'this is or was defined more than once, and a plan sees only the last. Keep one, or make each folder that is applied alone a package.',
    cause:
      'A changed object has several definitions, as when one package holds a folder for each cluster. The plan sees only the last.',
    cure: 'Give each such folder its own Kptfile, and none to the folder above.',
  }),
  'may-be-refused': warning({
    text: 'the API server may refuse this change{source}: {doubt}. {advice}.',
    cause: 'Whether the server takes this change depends on the live object.',
    cure: 'Try it with `kubectl apply --dry-run=server`. Config Connector may pass that and fail later, so try its objects on a less important project.',
  }),
  'destroys-data': warning({
    text: '{deed} deletes {contents}. To keep that, {cure}.',
    cause: 'An object that is pruned or made anew, or a unit that is deleted, takes data or other objects with it.',
    cure: 'If they should stay, do what the message says first, in a change of its own.',
  }),
  'likely-rename': likelyRename(
    'this looks like a rename to {successor}. An apply moves no data, and deletes this even if making the new one fails.',
  ),
  'protected-too-late': warning({
    text: '{protection} arrives in the change that removes the object, too late to protect it. Apply it first, in a change of its own.',
    cause: "An object's protecting annotation comes in the change that removes it, so it never reaches the cluster.",
    cure: 'Split the change in two, and apply the first part.',
  }),
  'kept-in-vain': warning({
    text: 'this is kept, but {holder} is pruned and takes it along, under kpt in the second apply. Keep that too.',
    cause: 'A protected object is deleted anyway, with its Namespace or CRD.',
    cure: 'Keep that too.',
  }),
  'kept-while-used': warning({
    text: 'this is kept, but the apply that gives it up skips {users}, and exits 0. With kpt, apply twice.',
    cause: 'A protected Namespace or CRD leaves the package, and that apply skips the objects that need it.',
    cure: 'Apply twice.',
  }),
  'object-moves': warning({
    text: 'this moves from {from}, {hazard}. In this order: {steps}.',
    cause: 'An object moves between units. The old one may prune it, and under kpt the new one will not adopt it.',
    cure: 'Follow the steps in the message.',
  }),
  'package-deleted': warning({
    text: 'the package {name} is deleted, and nothing will prune its {objects}. If they should go, run "kpt live destroy" on it first.',
    cause: "A deleted package's objects stay on the cluster.",
    cure: 'If they should go, run `kpt live destroy` before you delete it.',
  }),
  'owned-field-stripped': warning({
    text: 'this field, owned by {owner}, is no longer set, so {harm}. Unless you have handed it over, run: {command}',
    ...RESET_RISK,
  }),
  'count-removed': warning({
    text: 'the count of {count} is no longer set, and nothing autoscales this. The next apply resets it, for a workload to one pod.',
    cause: 'The change removes a `replicas` above 1, and the files show no autoscaler.',
    cure: 'Put the count back, or add the autoscaler to the same change.',
  }),
  'controller-changes': warning({
    text: 'Config Connector moves this from the {was} controller to {now}, because {reason}. Try the change on a project that matters less first.',
    cause: 'A Config Connector object gets another controller.',
    cure: 'Read the [hazards](../functions/opt-in-reconciler/README.md#hazards), and try it on a less important project first.',
  }),

  'change-waits': info('{unit} does not apply this change by itself, because {reason}.'),
});
