/** What a function makes of the little that kpt tells it about the inventory. */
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

describeWith(['kpt'], 'a step with selectors, which hide the inventory from it', () => {
  const countAfter = (configMap) => {
    const web = object('apps/v1 Deployment shop/web', { spec: { replicas: 3 } });
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };
    const autoscaler = object('autoscaling/v2 HorizontalPodAutoscaler shop/web', { spec: { scaleTargetRef } });
    const step = { exec: 'truce-strip-retained-fields', selectors: [{ namespace: 'shop' }], configMap };
    const box = new Sandbox({ Kptfile: yaml(kptfile('shop', [step])), 'web.yaml': yaml(web, autoscaler) });
    box.must(RENDER);
    return box.read('web.yaml').match(/replicas: \d/g);
  };

  test('holds a count until it is handed over', () => {
    expect(countAfter(undefined)).toEqual(['replicas: 3']);
    expect(countAfter({ handedOver: 'true' })).toBeNull();
  });
});
