/** What `truce hand-over` says, beside what strip-retained-fields does. */
import { messages as ofStripping } from '../../functions/strip-retained-fields/messages';
import type { Config } from '../../generated/strip-retained-fields';
import type { Context } from '../../lib/sdk';
import { answer, error, info, inputEmpty, Messages, type Resource, warning } from '../../lib/krm';
import { messages as shared } from '../../lib/kube/messages';

export const messages = new Messages({
  ...ofStripping.table,
  'several-live-objects': shared.table['several-live-objects'],
  'nothing-to-hand-over': inputEmpty('there are no manifests here. For a chart, give what "helm template" prints.'),
  'not-a-release': error({
    text: 'the input holds no deployed Helm release that can be read.',
    cause: "A printed command did not find the release's Secret, as when Helm stores releases in another way.",
    cure: 'Upgrade at a time when the reset does no harm.',
  }),

  'not-handed-over': answer(
    warning({
      text: 'not handed over yet in {object}. {reason}',
      cause: 'An apply without the field would reset its live value, or that cannot be ruled out.',
      cure: 'Follow the message, fetch the live objects anew, and run `truce hand-over` again. If an Argo CD Application is not in this repository, have kubectl get `applications.argoproj.io` too.',
    }),
  ),
  'not-among-live': answer(
    warning({
      text: 'the live objects lack {missing}. {assumed}',
      cause: 'A field may go only if something is true that the live objects do not show.',
      cure: 'Run `truce hand-over` with that object too, before you commit or upgrade. That works after the field is stripped.',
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
  CommandsAndSecret:
    'Run the printed commands, and then have kubectl get secret too, since the Helm release is in one.',
  ArgoCd: 'Argo CD needs an ignore entry from "truce ignore-rules --into FILE", committed and on the cluster.',
  NoCommand:
    'Its applier writes it as part of a whole, so leave it in and use "truce ignore-rules" or retain-live-fields.',
  InBase: 'The field is in a base, so give that folder too.',
  noneOfType: (type: string): string => `The live objects have no ${type}, so run this again with that type alone.`,
  NoManagedFields: 'It has no managedFields; give kubectl --show-managed-fields.',
};

export interface Assumed {
  readonly missing: string | Resource;
  readonly assumed: string;
}

/** The details of `not-among-live`. */
export const Assumption = {
  doesNotExist: (missing: Resource): Assumed => ({
    missing,
    assumed: 'It is taken not to exist; if it does, hand over with it before you commit.',
  }),
  EntryIsApplied: {
    missing: 'its Application',
    assumed:
      'See that the one on the cluster has the ignore entry before you push, or have kubectl get applications.argoproj.io too.',
  },
};
