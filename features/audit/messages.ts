import { error, info, Messages } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';

export const messages = new Messages({
  'shared-inventory': error({
    text: 'this package and the one at {other} share {shared}. On the copy, run "truce eval generate-inventory DIR -- identity=new name=NAME".',
    cause: 'Two packages have one inventory name or id.',
    cure: "Give the copy a new identity, or [say that their clusters differ](truce.md#audit) in the Kptfiles' annotation `krm-truce/cluster`.",
  }),
  'shared-object': error({
    text: `this package and the one at {other} share {shared}. Keep each in one package, or name different clusters in ${CLUSTER}.`,
    cause: 'An object is in two packages, and only one can own it.',
    cure: 'Remove it from one, or [say that their clusters differ](truce.md#audit).',
  }),
  'nothing-to-audit': info('found no package for {paths}, so nothing was checked.'),
});
