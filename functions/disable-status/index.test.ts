import { expect, test } from '@jest/globals';
import { LOCAL, object, run } from '../../test/objects';
import disableStatus from '.';

const sync = (statusMode) =>
  object('configsync.gke.io/v1beta1 RootSync system/root', { spec: { override: { statusMode } } });
const inventory = (status) =>
  object(
    'kpt.dev/v1alpha1 ResourceGroup shop/shop',
    {},
    { annotations: { ...LOCAL, 'configsync.gke.io/status': status } },
  );

test.each([sync, inventory])('replacing an explicit value is a warning, once (%#)', (make) => {
  expect(run(disableStatus, [make('enabled')])).toMatchObject({
    items: [make('disabled')],
    warnings: [expect.stringContaining('replaced "enabled"')],
  });
  expect(run(disableStatus, [make(undefined), make('disabled')]).warnings).toEqual([]);
  expect(run(disableStatus, [make('enabled')], { remove: 'true' })).toMatchObject({
    items: [make('enabled')],
    warnings: [],
  });
});
