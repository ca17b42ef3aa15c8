import { expect, test } from '@jest/globals';
import { Resource } from '../../krm';
import { toMapping } from '../../yaml';
import { targetsAmong } from './targets';
import { UserRules } from './user-rules';

const named = (name) => new Resource(toMapping({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } }));

test('an object gets each of its rules once, in their order, under either of its names', () => {
  const selections = [
    { include: ['ConfigMap/web'] },
    {},
    { include: ['ConfigMap/db'] },
    { include: ['*/prod-web', 'ConfigMap', { name: 'web' }] },
    { include: ['*/prod-web'], exclude: ['*/web'] },
    { include: [] },
    { include: ['ConfigMap/prod-web'] },
  ];
  const rules = selections.map((selection) => ({ ...selection, paths: ['data.a'] }));
  const found = new UserRules({ paths: ['data.b'], rules }).for(targetsAmong([])(named('prod-web')), named('web'));
  const expected = ['rules[0]', 'rules[1]', 'rules[3]', 'rules[6]', 'paths'];
  expect(found.map(({ origin }) => origin)).toEqual(expected.map((name) => `setting ${name}`));
});
