import { expect, test } from '@jest/globals';
import { toNode } from '../../lib/yaml';
import { jqExpressions } from './jq';
import { inRemovalOrder } from './lists';

const write = (root, ...paths) =>
  jqExpressions(toNode(root), paths).map(({ text, hasPosition }) => (hasPosition ? `${text} (by position)` : text));

test('an element goes by its key, even if it is the only one', () => {
  expect(write({ hooks: [{ name: 'a' }] }, ['hooks', 0, 'config', 'ca'])).toEqual([
    '.hooks[]? | select(.name == "a") | .config.ca',
  ]);
  expect(write({ names: ['a', 'b'] }, ['names', 1])).toEqual(['.names[]? | select(. == "b")']);
});

test('a port goes by its number and by the protocol that the server fills in', () => {
  const ports = [{ port: 53 }, { port: 53, protocol: 'UDP' }];
  expect(write({ ports }, ['ports', 0, 'nodePort'], ['ports', 1, 'nodePort'])).toEqual([
    '.ports[]? | select(.port == 53 and (.protocol // "TCP") == "TCP") | .nodePort',
    '.ports[]? | select(.port == 53 and (.protocol // "TCP") == "UDP") | .nodePort',
  ]);
});

test('elements without a key go by position, unless all of them have the field ignored', () => {
  const root = { http: [{ route: [{}, {}] }, { route: [{}] }] };
  const weight = (rule, route) => ['http', rule, 'route', route, 'weight'];
  expect(write(root, weight(0, 0), weight(0, 1), weight(1, 0))).toEqual(['.http[]?.route[]?.weight']);
  expect(write(root, weight(0, 0), weight(0, 1))).toEqual(['.http[0].route[]?.weight (by position)']);
  expect(write(root, weight(0, 1))).toEqual(['.http[0].route[1].weight (by position)']);
});

test('a key that is itself ignored tells no element', () => {
  const root = { ports: [{ port: 1 }, { port: 2 }] };
  expect(write(root, ['ports', 1, 'targetPort'], ['ports', 1, 'port'])).toEqual([
    '.ports[1].targetPort (by position)',
    '.ports[1].port (by position)',
  ]);
});

test('whole elements go from the end of their list, after the fields of the others', () => {
  const paths = [
    ['list', 0],
    ['list', 1, 'a'],
    ['list', 2],
  ];
  expect(write({ list: [{}, {}, {}] }, ...paths)).toEqual(
    ['.list[2]', '.list[1].a', '.list[0]'].map((text) => `${text} (by position)`),
  );
  expect(inRemovalOrder(paths)).toEqual([paths[1], paths[2], paths[0]]);
});

test('text stays text, for jq and for the templates around it', () => {
  expect(write({ 'a-b': [{ name: '"\\(1){{x}}' }] }, ['a-b', 0, 'c.d/e'])).toEqual([
    String.raw`.["a-b"][]? | select(.name == "\"\\(1)\u007b\u007bx}}") | .["c.d/e"]`,
  ]);
});
