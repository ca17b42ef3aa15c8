import { error, info, Messages } from '../../lib/krm';
import { CLUSTER } from '../../lib/kube/keys';

export const messages = new Messages({
  'shared-inventory': error({
    text: `this package and the one at {other} share {shared}. Run "truce eval generate-inventory DIR -- identity=new name=NAME" on the copy, or give their Kptfiles different ${CLUSTER} annotations.`,
    cause: 'Two packages have one inventory name or id.',
    cure: 'Give the copy a new identity, or [say that their clusters differ](truce.md#audit).',
  }),
  'shared-object': error({
    text: `this package and the one at {other} share {shared}. Keep each object in one package, or give their Kptfiles different ${CLUSTER} annotations.`,
    cause: 'An object is in two packages, and only one can own it.',
    cure: 'Remove it from one, or [say that their clusters differ](truce.md#audit).',
  }),
  'nothing-to-audit': info('found no package for {paths}, so nothing was checked.'),
});
