import { expect, test } from '@jest/globals';
import { object } from '../../../test/objects';
import { Resource } from '../../krm';
import { toMapping } from '../../yaml';
import { Deployments } from '../../repo/layout/deployments';
import { Layout } from '../../repo/layout/layout';
import { CONTEXT_NAME } from './installation';
import { Router } from './router';

const annotations = { 'alpha.cnrm.cloud.google.com/reconciler': 'direct' };
const TOPIC = object('pubsub.cnrm.cloud.google.com/v1beta1 PubSubTopic shop/a', {}, { annotations });
const context = (spec) =>
  object(`core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext shop/${CONTEXT_NAME}`, { spec });

function routeFirst(objects, options) {
  const items = objects.map((each) => new Resource(toMapping(each)));
  const layout = Layout.ofItems(items);
  const deployments = new Deployments(layout, items);
  const [variant] = deployments.arrivalsOf(items[0]);
  return new Router({ items, layout, deployments }, options).asBuilt(variant);
}

test.each([
  ['', {}, 'direct', { name: 'v1.155.1', isNamed: false, standing: 'covered' }],
  ['1.140', {}, 'tf', { isNamed: true, standing: 'covered' }],
  ['1.140', { version: '1.155' }, 'direct', { name: '1.155', isNamed: true }],
  ['1.140', { directKinds: ['PubSubTopic'] }, 'direct', { name: '1.140' }],
  ['1.999', {}, 'direct', { standing: 'newer' }],
  ['1.100', {}, 'unknown', { standing: 'older' }],
  ['latest', {}, 'unknown', { standing: 'unreadable' }],
])('under a context at "%s" and with %j, the controller is %s', (version, options, controller, release) => {
  const routed = routeFirst([TOPIC, context({ version })], options);
  expect(routed.route.controller).toBe(controller);
  expect(routed.release).toMatchObject(release);
});
