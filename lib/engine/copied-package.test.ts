import { describe, expect, test } from '@jest/globals';
import { kptfile, LOCAL, object, yaml } from '../../test/objects';
import { committed, packageFiles } from '../../test/plans';
import { truce } from '../../test/truce';

const COMMIT = 'git add -A && git commit -qm change';
const REFUSED = { status: 2, changed: [], codes: ['b/resourcegroup.yaml twin-inventory'] };
const PASSES = { status: 0, codes: [] };

function after(line) {
  const box = committed(packageFiles('a', [object('v1 Pod shop/web')]));
  box.must(line);
  return box;
}

describe('a copy that keeps its name', () => {
  test('is refused, while its original still renders, and the printed command cures it', () => {
    const box = after('cp -r a b && sed -i s/web/api/ b/objects.yaml');
    const outcome = truce(box, 'render b');
    expect(outcome).toMatchObject(REFUSED);
    expect(truce(box, 'render a')).toMatchObject(PASSES);
    const [, command] = /"(truce .*)"/.exec(outcome.findings[0].message);
    box.must(`${command.replace('DIR', 'b').replace('NAME', 'b')} && truce render && truce audit`);
  });

  test.each(['render --staged', 'render b'])('is refused by "%s" once it is added', (command) => {
    expect(truce(after('cp -r a b && git add b'), command)).toMatchObject(REFUSED);
  });

  test('is refused if its Kptfile holds the inventory', () => {
    const inventory = { name: 'a', namespace: 'shop', inventoryID: 'one' };
    const box = committed({ 'a/Kptfile': yaml(kptfile('a', [], { inventory })) });
    box.must('cp -r a b');
    expect(truce(box, 'render').codes).toEqual(['b/Kptfile twin-inventory']);
  });

  test('may go to another cluster', () => {
    const box = after('cp -r a b');
    for (const folder of ['a', 'b'])
      box.edit(`${folder}/Kptfile`, 'annotations:\n', `annotations:\n    krm-truce/cluster: ${folder}\n`);
    expect(truce(box, 'render')).toMatchObject(PASSES);
  });
});

test.each([
  ['a moved package', 'mv a c'],
  ['a change to committed twins', `cp -r a b && ${COMMIT} && sed -i s/web/api/ b/objects.yaml`],
  ['a move of one of committed twins', `cp -r a b && ${COMMIT} && mv b c`],
])('%s renders, also in a hook', (_, line) => {
  const box = after(line);
  expect(truce(box, 'render')).toMatchObject(PASSES);
  box.must('git add -A');
  expect(truce(box, 'render')).toMatchObject(PASSES);
  expect(truce(box, 'render --staged')).toMatchObject(PASSES);
});

test('two inventories without an id are no twins', () => {
  const withInventory = (name) => ({
    [`${name}/Kptfile`]: yaml(kptfile(name)),
    [`${name}/resourcegroup.yaml`]: yaml(
      object(`kpt.dev/v1alpha1 ResourceGroup shop/${name}`, {}, { annotations: LOCAL }),
    ),
  });
  expect(truce(committed(withInventory('a')).write(withInventory('b')), 'render')).toMatchObject(PASSES);
});
