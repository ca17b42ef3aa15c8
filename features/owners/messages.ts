/** What comparing manifests with a cluster's managedFields can bring up. */
import { answer, error, info, Messages, warning } from '../../lib/krm';

export const messages = new Messages({
  'nothing-compared': error({
    text: 'no manifest matches a live object that has managedFields. Give the folder from which those objects are deployed.',
    cause: 'No live object matches a manifest.',
    cure: 'Give the folder from which the objects are deployed, with its overlays.',
  }),

  'contested-field': answer(
    warning({
      text: 'contested in {object}: {values}.',
      cause: 'Another manager has changed a field that the manifest sets.',
      cure: 'If it should own the field, [record and strip it](fights.md#ask-the-cluster). If it is what applies your manifests, name it with `--syncer`.',
    }),
  ),
  'perhaps-contested': warning({
    text: 'perhaps contested in {object}: it is owned by {managers}, but the value in the manifest is encrypted or a placeholder. Compare the two yourself.',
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
      text: 'stripping removes a recorded field, so end this fight with "truce ignore-rules" instead: the manifest needs the field. {reason}',
      cause: 'A contested field must stay in the manifest, but is stripped once it is recorded.',
      cure: '[Have the syncer ignore it](ignore-rules.md), and annotate the object `krm-truce/skip: strip-retained-fields`.',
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
    'no field is contested. This cannot see a field that a forced or client-side apply has just taken back, an autoscaler that has not scaled yet, what webhooks change, deleted fields, or stringData.',
  ),
});
