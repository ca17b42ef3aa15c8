import { expect, test } from '@jest/globals';
import { FIVE, kptfile, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { describeWith, RENDER } from './tools';

describeWith(['kpt'], 'the commands that update an inventory on the cluster', () => {
  const commandsAfter = (box, steps) =>
    box
      .write({ Kptfile: yaml(kptfile('shop', steps)) })
      .must(RENDER)
      .output.match(/kubectl (label|annotate)/g);
  const shop = () => new Sandbox({ 'a.yaml': yaml(object('v1 ConfigMap shop/a')) });

  test('are not printed for one that an earlier step has just made', () => {
    expect(commandsAfter(shop(), FIVE)).toBeNull();
  });

  test('are printed for one that was in a file', () => {
    const box = shop();
    commandsAfter(box, ['generate-inventory']);
    expect(commandsAfter(box, FIVE)).toEqual(['kubectl label', 'kubectl annotate']);
  });
});
