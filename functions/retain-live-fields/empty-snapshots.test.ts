import { expect, test } from '@jest/globals';
import { kptfile, LOCAL, object, run, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import retain from '.';

const RETAIN = { paths: 'data.token' };
const snapshot = (cluster, ...objects) =>
  object(`fn.kpt.dev/v1alpha1 LiveSnapshot ${cluster}`, { spec: { cluster, objects } }, { annotations: LOCAL });
const WEST = snapshot('west', object('v1 ConfigMap shop/a', { data: { token: 'west' } }));
const TITLE = 'types.kubefed.io/v1beta1 FederatedConfigMap shop/a';
const FEDERATED = object(TITLE, {
  spec: { placement: { clusters: [{ name: 'east' }, { name: 'west' }] }, template: { data: { a: 'b' } } },
});
const KPTFILE = yaml(kptfile('shop', ['retain-live-fields']));

test('a cluster that a placement names needs a snapshot, where another gives values', () => {
  const items = [FEDERATED, WEST];
  expect(run(retain, items, RETAIN)).toMatchObject({ exitCode: 1, items, errors: [expect.stringContaining('"east"')] });
});

const ON_HOST = snapshot('host', object(TITLE, {}, { annotations: { 'config.k8s.io/owning-inventory': 'shop' } }));

test.each([
  ['it has a snapshot without objects', [WEST, snapshot('east')], RETAIN],
  ['another cluster is chosen', [WEST], { ...RETAIN, cluster: 'west' }],
  ['no cluster gives values', [WEST], {}],
  ['only the host cluster does', [ON_HOST], RETAIN],
])('but not if %s', (_, snapshots, settings) => {
  expect(run(retain, [FEDERATED, ...snapshots], settings)).toMatchObject({ exitCode: 0, warnings: [] });
});

test.each(['render', 'eval retain-live-fields'])('truce %s fails on what a failed kubectl leaves', (command) => {
  const box = new Sandbox({ Kptfile: KPTFILE, 'a.yaml': yaml(FEDERATED), 'live-west.yaml': yaml(WEST) });
  box.run('false | truce snapshot --cluster east > live-east.yaml');
  const files = box.files();
  const { status, stderr } = box.run(`truce ${command}`);
  expect([status, stderr, box.files()]).toEqual([2, expect.stringMatching(/^live-east.yaml: .*empty-snapshot/), files]);
});

test('other empty files are no fault, nor is that one where nothing reads snapshots', () => {
  const box = new Sandbox({ Kptfile: KPTFILE, 'live-west.yaml': yaml(WEST), 'values.yaml': '', 'liveness.yaml': '' });
  expect(box.must('truce render').stderr).toBe('');
  expect(box.must('touch live-east.yaml && truce eval set-managed-by').stderr).toBe('');
});

test('an empty file is no answer for owners either', () => {
  const { status, stderr } = new Sandbox({ 'live.yaml': '' }).run('truce owners --live live.yaml');
  expect([status, stderr]).toEqual([2, expect.stringContaining('[input-empty]')]);
});
