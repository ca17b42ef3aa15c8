/** `truce plan` on packages that come, go, are renamed or cannot be read. */
import { expect, test } from '@jest/globals';
import { edited } from '../../test/immutable-cases';
import { kptfile, object, yaml } from '../../test/objects';
import { committed, FLAGS, packageFiles, plan, WEB } from '../../test/plans';

const twoPackages = () =>
  committed({ ...packageFiles('shop', [WEB, FLAGS]), ...packageFiles('blog', [object('v1 ConfigMap blog/a')]) });

test('one is followed by its inventory when its folder is renamed', () => {
  const box = twoPackages();
  box.must('mv shop store');
  expect(box.must('truce plan').stdout).toBe('Package store (was shop)\n\nPlan: no changes.\n');
  box.write({ 'store/objects.yaml': yaml(WEB) }).must('truce render');
  for (const path of ['', 'store', 'shop'])
    expect(plan(box, path)).toMatchObject({ actions: ['prune ConfigMap shop/flags'], codes: [] });
  expect(plan(box, 'blog').actions).toEqual([]);
});

test('nothing prunes the objects of a deleted one, and those of a new one are created', () => {
  const box = twoPackages();
  box.write(packageFiles('news', [object('v1 ConfigMap news/a')])).must('rm -r shop && truce render');
  expect(plan(box)).toMatchObject({
    status: 0,
    actions: ['create ConfigMap news/a', 'keep ConfigMap shop/flags', 'keep Deployment shop/web'],
    codes: ['package-deleted'],
  });
});

test('an object that moves is listed once, from whichever package is asked about, and is still checked', () => {
  const box = twoPackages();
  box
    .write({
      'shop/objects.yaml': yaml(FLAGS),
      'blog/web.yaml': yaml(edited(WEB, { 'spec.selector.matchLabels.app': 'b' })),
    })
    .must('truce render');
  for (const path of ['', 'shop', 'blog']) {
    const { json, codes } = plan(box, path);
    expect(json.actions).toMatchObject([{ action: 'move', package: 'blog', from: { package: 'shop' } }]);
    expect(codes).toEqual(['immutable-field', 'object-moves']);
  }
});

test('between packages for different clusters nothing moves', () => {
  const files = (name, objects) => ({
    ...packageFiles(name, objects),
    [`${name}/Kptfile`]: yaml(edited(kptfile(name), { 'metadata.annotations': { 'krm-truce/cluster': name } })),
  });
  const box = committed({ ...files('east', [FLAGS]), ...files('west', []) });
  box.must('mv east/objects.yaml west');
  expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags', 'create ConfigMap shop/flags']);
});

test('a subpackage that becomes a root takes its objects along, though none of its files has changed', () => {
  const box = committed({
    ...packageFiles('shop', [FLAGS]),
    'shop/web/Kptfile': yaml(kptfile('web')),
    'shop/web/web.yaml': yaml(WEB),
  });
  box.must('rm shop/*.yaml shop/Kptfile');
  expect(plan(box).actions).toEqual(['keep ConfigMap shop/flags', 'move Deployment shop/web']);
});

test.each([
  ['inventory-changed', "sed -i 's/inventory-id: .*/inventory-id: other/' shop/resourcegroup.yaml"],
  ['inventory-changed', "sed -i 's/^  namespace: shop/  namespace: other/' shop/resourcegroup.yaml && mv shop store"],
  ['inventory-removed', 'rm shop/resourcegroup.yaml'],
])('%s: %s', (code, command) => {
  const box = twoPackages();
  box.must(command);
  const result = plan(box);
  expect([result.status, result.codes[0], result.actions]).toEqual([1, code, []]);
});

test('one that needs a render is planned as it is, with a warning', () => {
  const box = committed(packageFiles('shop', [WEB], ['generate-inventory', 'set-managed-by']));
  box.write({ 'shop/flags.yaml': yaml(FLAGS) });
  expect(plan(box)).toMatchObject({ status: 0, actions: ['create ConfigMap shop/flags'], codes: ['needs-render'] });
  box.edit('shop/Kptfile', 'set-managed-by', 'set-managed-by\n      configMap: {manger: a}');
  expect(plan(box).json.findings).toMatchObject([{ code: 'render-fails', message: expect.stringContaining('manger') }]);
});

test.each([
  ['invalid-yaml', 'apiVersion: v1\nkind: ConfigMap\nmetadata: [\n'],
  ['invalid-yaml', 'apiVersion: v1\nkind: ConfigMap\n{{ if .on }}\nmetadata: {name: a}\n{{ end }}\n'],
])('%s prunes nothing, and the other packages are still planned', (code, text) => {
  const box = twoPackages();
  box.write({
    'shop/objects.yaml': text,
    'blog/objects.yaml': yaml(object('v1 ConfigMap blog/a', { data: { a: 'b' } })),
  });
  expect(plan(box)).toMatchObject({ status: 2, actions: ['update ConfigMap blog/a'], codes: [code] });
  expect(plan(box, 'blog').status).toBe(0);
});

test.each(['objects.yaml', 'resourcegroup.yaml'])('a renamed one whose %s is broken is not called deleted', (file) => {
  const box = twoPackages();
  box.must(`mv shop store && echo 'x: [' >> store/${file}`);
  expect(plan(box)).toMatchObject({ status: 2, actions: [], codes: ['invalid-yaml'] });
});

test("a copy that keeps its original's inventory is an error", () => {
  const box = twoPackages();
  box.must('cp -r shop copy');
  expect(plan(box)).toMatchObject({ status: 1, codes: ['inventory-taken'] });
  box.must('truce eval generate-inventory copy -- identity=new name=copy');
  expect(plan(box).status).toBe(0);
});

test('kpt applies a patch like any other file, so it is pruned when it goes and not when it becomes one', () => {
  const box = committed({ ...packageFiles('shop', [WEB]), 'shop/flags.yaml': yaml(FLAGS) });
  box.write({ 'shop/kustomization.yaml': 'resources: [objects.yaml]\npatches: [{path: flags.yaml}]\n' });
  expect(plan(box).actions).toEqual([]);
  box.must('git add . && git commit -qm patch && rm shop/flags.yaml');
  expect(plan(box).actions).toEqual(['prune ConfigMap shop/flags']);
});

test('a broken base does not block the change that mends it', () => {
  const box = twoPackages();
  box
    .write({ 'blog/objects.yaml': 'apiVersion: v1\nkind: [\n' })
    .must('git commit -qam break && git checkout -q HEAD~ -- blog');
  expect(plan(box)).toMatchObject({ status: 0, actions: ['create ConfigMap blog/a'], codes: ['base-unreadable'] });
});
