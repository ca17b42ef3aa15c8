/** What comparing manifests with a cluster's managedFields can bring up. */
import { answer, error, info, inputEmpty, Messages, usage, warning } from '../../lib/krm';

export const messages = new Messages({
  'nothing-compared': error({
    text: 'no manifest matches a live object that has managedFields. Give the folder from which those objects are deployed.',
    cause: 'No live object matches a manifest.',
    cure: 'Give the folder from which the objects are deployed, with its overlays.',
  }),
  'no-piped-manifests': inputEmpty(
    'this pipe holds no Kubernetes object. Check that the command that fills it has succeeded.',
  ),
  'nowhere-to-record': usage(
    '--write and --diff need files, and piped manifests are in none. Put the annotation {annotation} into their source instead.',
  ),

  'contested-field': answer(
    warning({
      text: 'contested in {object}: {values}.',
      cause: 'Another manager has changed a field that the manifest sets.',
      cure: 'If it should own the field, [record and strip it](fights.md#ask-the-cluster). If it is what applies your manifests, name it with `--syncer`.',
    }),
  ),
  'changed-by-hand': answer(
    warning({
      text: 'changed by hand in {object}: {values}. Put that value in the manifest if it is to last.',
      cause: 'A command such as `kubectl scale` or `kubectl edit` has changed a field that the manifest sets.',
      cure: 'Update the manifest, or apply it to undo the change. If a job runs that command, [name the field in a rule](retention.md#your-own-rules).',
    }),
  ),
  'scaled-to-zero': answer(
    warning({
      text: '{object} has been scaled to 0, and the server does not say by whom. If by an autoscaler, name the field in krm-truce/controller-owned.',
      cause: 'The live count is 0 and has no manager, while the manifest has a higher one.',
      cure: 'Update or apply the manifest. If an autoscaler owns the count, [name it in a rule](retention.md#your-own-rules).',
    }),
  ),
  'perhaps-contested': warning({
    text: "perhaps contested in {object}, where {managers} owns it. The manifest's value is encrypted or a placeholder, so compare the two yourself.",
    cause: 'Another manager owns a field whose value in the manifest is encrypted or a placeholder.',
    cure: 'Compare the values yourself.',
  }),
  'not-recorded': warning({
    text: 'not recorded: {reason}.',
    cause: '`--write` could not record a contested field.',
    cure: 'Follow the message, or [name the field in a rule](retention.md#your-own-rules).',
  }),
  'needed-field': answer(
    warning({
      text: 'stripping leaves this field in the manifest, so end the fight with "truce ignore-rules" instead. {reason}',
      cause: 'A contested field must stay in the manifest, so stripping does not end its fight.',
      cure: '[Have the syncer ignore it](ignore-rules.md).',
    }),
  ),
  'recorded-for-others': warning({
    text: 'the record also holds for {deployments}, where the input shows no such fight. Check that they can do without the field.',
    cause: 'The field was recorded in a shared file, so stripping removes it for other overlays too.',
    cure: 'If they need it, undo the record and remove the field by a patch in the one overlay.',
  }),

  'shared-field': info('shared with {managers} in {object}.'),
  'field-recorded': info('{annotation} covers it as {path}.'),
  'owners-unknown': info('not compared: the live object has no managedFields.'),
  'no-contested-field': info(
    'no field is contested. This cannot see what an apply has just taken back, what has not scaled yet, webhooks, deleted fields or stringData.',
  ),
});
