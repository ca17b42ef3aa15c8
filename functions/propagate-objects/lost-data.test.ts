/** Without an inventory's step, nothing else says that the next apply deletes data. */
import { expect, test } from '@jest/globals';
import { anchor, isCopy, namespace, settle } from '../../test/namespace-trees';
import { object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';

const CLAIMS = { types: 'PersistentVolumeClaim' };
const claim = (title) => object(`v1 PersistentVolumeClaim ${title}`);
const without = (items, kind) => items.filter((item) => item.kind !== kind || isCopy(item));
const leaving = (objects) => [expect.stringContaining(`no longer in the package: ${objects}. `)];

test('a Namespace that goes with its anchor is named in a warning, and its Roles are not', () => {
  const role = object('rbac.authorization.k8s.io/v1 Role org/viewer');
  const { items } = settle([namespace('org'), role, anchor('org/ledger')]);
  const outcome = settle(without(items, 'SubnamespaceAnchor'));
  expect(outcome.items).toEqual([namespace('org'), role]);
  expect(outcome.warnings).toEqual(leaving('Namespace ledger'));
});

test('so is a copy that holds data', () => {
  const { items } = settle([namespace('org'), namespace('team', 'org'), claim('org/cache')], CLAIMS);
  expect(settle(without(items, 'PersistentVolumeClaim'), CLAIMS).warnings).toEqual(
    leaving('PersistentVolumeClaim team/cache'),
  );
});

test('a Namespace or a copy that another object replaces is no loss', () => {
  const { items } = settle([namespace('org'), anchor('org/team'), claim('org/cache')], CLAIMS);
  const own = [namespace('team', 'org'), claim('team/cache')];
  const outcome = settle([...without(items, 'PersistentVolumeClaim'), ...own], CLAIMS);
  expect(outcome.items).toEqual([namespace('org'), anchor('org/team'), ...own]);
  expect(outcome.warnings).toEqual([]);
});

test('truce gives the warning at the file that it deletes', () => {
  const box = new Sandbox({ 'org.yaml': yaml(namespace('org')), 'anchor.yaml': yaml(anchor('org/ledger')) });
  box.must('truce eval propagate-objects . && rm anchor.yaml');
  box.write({ Kptfile: yaml(object('kpt.dev/v1 Kptfile org')) });
  const file = 'propagated/ledger/namespace.yaml';
  expect(truce(box, 'eval propagate-objects .')).toMatchObject({ changed: [file], codes: [`${file} prunes-data`] });
});
