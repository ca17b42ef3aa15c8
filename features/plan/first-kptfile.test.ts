/** `truce plan` on the change that makes a package of a plain folder. */
import { expect, test } from '@jest/globals';
import { autoscaler, workload } from '../../test/git-states';
import { edited } from '../../test/immutable-cases';
import { kptfile, object, yaml } from '../../test/objects';
import { claim, FLAGS, packageFiles, plan, repository, WEB } from '../../test/plans';

const KPTFILE = { 'shop/Kptfile': yaml(kptfile('shop')) };
const plainShop = (more = {}) => repository({ 'shop/web.yaml': yaml(WEB), ...more });

test('a Kptfile alone changes nothing', () => {
  expect(plainShop().write(KPTFILE).must('truce plan').stdout).toMatch(/Plan: no changes\.\n$/);
});

test.each(['', 'shop', 'shop/web.yaml'])('an edited selector is an error, in the plan of "%s"', (path) => {
  const box = plainShop().write({
    ...KPTFILE,
    'shop/web.yaml': yaml(edited(WEB, { 'spec.selector.matchLabels.app': 'b' })),
    'shop/flags.yaml': yaml(FLAGS),
  });
  expect(plan(box, path)).toMatchObject({
    status: 1,
    actions: ['update Deployment shop/web', 'create ConfigMap shop/flags'],
    codes: ['immutable-field'],
  });
});

test('a stripped count is a warning', () => {
  const box = repository({ 'shop/web.yaml': workload('shop/web'), 'shop/hpa.yaml': autoscaler('shop/web') });
  box.must('truce init shop --steps strip-retained-fields,generate-inventory');
  box.edit('shop/web.yaml', '  replicas: 3\n', '');
  box.must('truce render');
  expect(plan(box)).toMatchObject({ actions: ['update Deployment shop/web'], codes: ['owned-field-stripped'] });
});

test('a claim that goes may be pruned by whatever has applied the folder', () => {
  const box = plainShop({ 'shop/db/claim.yaml': yaml(claim('db')) }).write(KPTFILE);
  box.must('rm -r shop/db');
  expect(plan(box)).toMatchObject({ actions: ['prune PersistentVolumeClaim shop/db'], codes: ['destroys-data'] });
});

test('the objects of a package below it still move', () => {
  const box = plainShop({ 'shop/sub/Kptfile': yaml(kptfile('sub')), 'shop/sub/flags.yaml': yaml(FLAGS) });
  expect(plan(box.write(KPTFILE)).actions).toEqual(['move ConfigMap shop/flags']);
});

test('a folder without manifests makes a new package, and a plain folder beside it is still not planned', () => {
  const box = repository({ 'shop/README.md': '', 'blog/a.yaml': yaml(object('v1 ConfigMap blog/a')) });
  box.write({ ...packageFiles('shop', [WEB], []), 'blog/a.yaml': yaml(object('v1 ConfigMap blog/b')) });
  expect(plan(box)).toMatchObject({ actions: ['create Deployment shop/web'], codes: ['not-planned'] });
  expect(box.must('truce plan').stdout).toContain('Package shop (new)');
});

test('a file that did not parse at the base is named', () => {
  const box = plainShop({ 'shop/flags.yaml': `${yaml(FLAGS)}broken: [\n` });
  const { actions, codes } = plan(box.write({ ...KPTFILE, 'shop/flags.yaml': yaml(FLAGS) }));
  expect(actions).toEqual(['create ConfigMap shop/flags']);
  expect(codes).toContain('base-unreadable');
});
