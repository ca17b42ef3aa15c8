/** What can come up while packages are read and their pipelines run, whichever command does that. */
import { error, info, Messages, warning } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';

const SKIPPED_STEPS = 'skipped {steps} that only kpt can run: {names}.';

export const messages = new Messages({
  'unknown-function': error('there is no function "{name}".{suggestion} "truce list" shows them all.'),
  'package-too-large': error('the manifests here are together larger than the limit of {limit}; split the package.'),
  'not-a-kptfile': error('expected a regular file with apiVersion kpt.dev/v1 and kind Kptfile.'),
  'unknown-kptfile-key': error('{path} has the unknown key "{key}"; allowed: {known}.{suggestion}'),
  'invalid-kptfile': error('{path} {requirement}.'),
  'invalid-config-path': error('configPath "{path}" {fault}.'),
  'foreign-steps-strict': error(SKIPPED_STEPS),
  'file-in-the-way': error(
    'a function has an object for this file, but {cause}; move the file away, or stop ignoring it.',
  ),
  'unparsed-in-package': error(
    'this file is {role} and does not parse, but {name} needs every object of the package. Correct it, or name it in .krmignore.',
  ),
  'twin-inventory': error(
    `{own} would get the inventory {inventory}, which {other} has, and applying either would prune the other's objects. Set {setting} on its generate-inventory step, or give the two Kptfiles different ${CLUSTER} annotations.`,
  ),
  'edit-not-verified': error(
    'the edited text would not mean what the functions intended, so nothing is written. This is a fault in truce; please report it with the file.',
  ),

  'almost-an-object': warning('this document has no {key}, so it is not treated as an object; add one if it is.'),
  'likely-template': warning(
    'this looks like a template and does not parse, so it is left alone. Name it in .krmignore to say so.',
  ),
  'inventory-in-subpackage': warning(
    'generate-inventory belongs in the root package only: applying the root ignores this inventory.',
  ),
  'step-order': warning('"{step}" should come before "{earlier}", or a second render may change more.'),

  'chart-templates': info("left alone {files}: a chart's templates are never edited."),
  'left-alone': info('left alone: {reason}.'),
  'foreign-steps': info(SKIPPED_STEPS),
});
