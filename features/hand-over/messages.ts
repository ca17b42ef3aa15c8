/** What `truce hand-over` says, beside what strip-retained-fields does. */
import { messages as ofStripping } from '../../functions/strip-retained-fields/messages';
import type { Config } from '../../generated/strip-retained-fields';
import type { Context } from '../../lib/engine/function';
import { answer, error, info, Messages, warning } from '../../lib/krm';
import { messages as shared } from '../../lib/kube/messages';

export const messages = new Messages({
  ...ofStripping.table,
  'several-live-objects': shared.table['several-live-objects'],
  'not-a-release': error({
    text: 'the input holds no deployed Helm release that can be read.',
    cause: "A printed command did not find the release's Secret, as when Helm stores releases in another way.",
    cure: 'Upgrade at a time when the reset does no harm.',
  }),

  'not-handed-over': answer(
    warning({
      text: 'not handed over yet in {object}. {reason}',
      cause: 'An apply without the field would reset its live value, or that cannot be ruled out.',
      cure: 'Follow the message, fetch the live objects anew, and run `truce hand-over` again.',
    }),
  ),
  'not-among-live': answer(
    warning({
      text: 'the live objects lack {object}, so it is taken not to exist. If it does, hand over with it before you commit.',
      cause: 'An object is new, or it is in another cluster, or kubectl was not asked for its type.',
      cure: 'Unless it is new, run `truce hand-over` with it too. That works after the field is stripped.',
    }),
  ),

  'resume-syncer': answer(
    info(
      '{syncer} has to stay paused for {object} until it has fetched the commit without the field. Then run: {command}',
    ),
  ),
});

export type Run = Context<Config, typeof messages.table>;

/** The reasons of `not-handed-over`. */
export const Reason = {
  Commands: 'Run the printed commands.',
  ArgoCd:
    'Argo CD needs an ignore entry: have "truce ignore-rules --into FILE" write it, commit that, and see that it reaches the cluster. If the Application is not in this repository, add it to the live objects.',
  NoCommand:
    'Its applier writes the object, or the list around the field, as a whole. Leave the field in, and use "truce ignore-rules" or retain-live-fields.',
  NoManagedFields: 'It has no managedFields; give kubectl --show-managed-fields.',
};
