/** What `truce init` says is held has to be held under kpt too, which cannot ask git. */
import { describe, expect, test } from '@jest/globals';
import strip from '../../functions/strip-retained-fields';
import { autoscaler, workload } from '../../test/git-states';
import { documents, kptfile, object, run, yaml } from '../../test/objects';
import { repository } from '../../test/plans';
import { Sandbox } from '../../test/sandbox';

const MARK = 'krm-truce/may-be-running';
const [WEB, HPA] = [workload('shop/web'), autoscaler('shop/web')];
const SHOP = { 'shop/web.yaml': WEB, 'shop/hpa.yaml': HPA };

/** The count after the function has been given these objects and nothing else, as by kpt. */
const countAmong = (...others) => run(strip, [...documents(`${WEB}---\n${HPA}`), ...others]).items[0].spec.replicas;

describe('a committed count is held with the Kptfile alone', () => {
  test.each([
    ['a new one', {}, ''],
    ['one without an inventory step', {}, '--steps strip-retained-fields'],
    ['one that silences the warning', {}, '--set strip-retained-fields.silence=hand-over-first'],
    ['one that has the step already', { 'shop/Kptfile': yaml(kptfile('shop', ['strip-retained-fields'])) }, ''],
    [
      "a subpackage's, whose step kpt does not give the root's inventory",
      {
        Kptfile: yaml(kptfile('all')),
        'rg.yaml': yaml(object('kpt.dev/v1alpha1 ResourceGroup shop/all')),
      },
      '',
    ],
  ])('%s', (_, files, words) => {
    const box = repository({ ...SHOP, ...files });
    box.must(`truce init shop ${words}`);
    expect(countAmong(...documents(box.read('shop/Kptfile')))).toBe(3);
    expect(box.must(`truce init shop ${words}`).stdout).toContain('1 set up already');
  });
});

test.each([
  ['outside git', () => new Sandbox(SHOP), ''],
  ['for new objects', () => repository({ 'README.md': '' }).write(SHOP), ''],
  ['where nothing is owned', () => repository({ 'shop/web.yaml': WEB }), ''],
  ['after a hand-over', () => repository(SHOP), '--set strip-retained-fields.handedOver=true'],
  [
    'beside an inventory',
    () => repository({ ...SHOP, 'shop/rg.yaml': yaml(object('kpt.dev/v1alpha1 ResourceGroup shop/shop')) }),
    '',
  ],
])('the Kptfile gets no annotation %s', (_, make, words) => {
  const box = make();
  box.must(`truce init shop ${words}`);
  expect(box.read('shop/Kptfile')).not.toContain(MARK);
});

describe('the annotation gives way', () => {
  const marked = object('kpt.dev/v1 Kptfile shop', {}, { annotations: { [MARK]: 'true' } });

  test("to an inventory's list", () => {
    expect(countAmong(marked)).toBe(3);
    const inventory = object('kpt.dev/v1alpha1 ResourceGroup shop/shop', { spec: { resources: [] } });
    expect(countAmong(marked, inventory)).toBeUndefined();
  });

  test('to git', () => {
    const box = repository({ 'shop/Kptfile': yaml(marked) }).write(SHOP);
    box.must('truce eval strip-retained-fields shop');
    expect(box.read('shop/web.yaml')).not.toContain('replicas');
  });
});
