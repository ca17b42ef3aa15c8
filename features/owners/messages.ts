/** What comparing manifests with a cluster's managedFields can bring up. */
import { answer, error, info, Messages, warning } from '../../lib/krm';

export const messages = new Messages({
  'no-managed-fields': error('no object in the input has managedFields; give kubectl --show-managed-fields.'),
  'nothing-compared': error(
    'no manifest matches a live object that has managedFields. Give the folder from which those objects are deployed.',
  ),
  'live-objects-clash': error(
    'the input has {object} twice with different uids, as from two clusters. Compare one cluster at a time.',
  ),

  'contested-field': answer(warning('contested{where}: {values}.')),
  'perhaps-contested': warning(
    'perhaps contested{where}: {managers} has taken it, but the value in the manifest is encrypted or a placeholder. Compare the two yourself.',
  ),
  'several-live-objects': warning(
    'not compared: it has no namespace, and the input has one of its name in each of {namespaces}. Give kubectl one namespace.',
  ),
  'not-recorded': warning('not recorded, because {reason}.'),
  'needed-field': answer(
    warning(
      'stripping removes a recorded field, so end this fight with "truce ignore-rules" instead: the manifest needs the field, since {reason}.',
    ),
  ),
  'recorded-for-others': warning(
    'the record also holds for {deployments}, where the input shows no such fight. Check that they can do without the field.',
  ),

  'shared-field': info('shared with {managers}{where}.'),
  'field-recorded': info('{annotation} covers it as {path}.'),
  'owners-unknown': info('not compared: the live object has no managedFields.'),
  'no-contested-field': info(
    'no field is contested. This cannot see a field that a forced or client-side apply has just taken back, an autoscaler that has not scaled yet, what webhooks change, deleted fields, or stringData.',
  ),
});
