/** The guard holds for a step that knows nothing of it, as somebody else's function does not. */
import { expect, test } from '@jest/globals';
import { object } from '../../test/objects';
import { Resource } from '../krm';
import { Layout } from '../repo/layout/layout';
import { toMapping } from '../yaml';
import { Runner } from './runner';

const inFile = (path, content) => new Resource(toMapping(content), () => ({ path, package: '.' }));

function packageItems() {
  const kustomization = { resources: ['web.yaml', 'secret.yaml'], patches: [{ path: 'patch.yaml' }] };
  return [
    inFile('kustomization.yaml', kustomization),
    inFile('web.yaml', object('apps/v1 Deployment web', { spec: { replicas: 2 } })),
    inFile('patch.yaml', object('apps/v1 Deployment web', { spec: { paused: true } })),
    inFile('secret.yaml', object('v1 Secret db', { data: { key: 'ENC[x]' }, sops: { mac: 'ENC[y]' } })),
  ];
}

function run(step, call = {}) {
  const items = packageItems();
  const source = { items, layout: Layout.ofItems(items), problems: [], callerIn: () => ({}), locate: (all) => all };
  const runner = new Runner(source);
  const { items: left, failure } = runner.run({ step: { name: 'theirs', stage: 'foreign', ...step }, ...call }, items);
  return {
    failure,
    left: left.map(({ file }) => file),
    edited: items.filter(({ node, original }) => node !== original).map(({ file }) => file),
    codes: runner.results.map(({ code }) => code),
  };
}

const ALL = ['kustomization.yaml', 'web.yaml', 'patch.yaml', 'secret.yaml'];

function labelAll({ items }) {
  for (const item of items) item.set(['metadata', 'labels', 'team'], 'shop');
  return { items, results: [] };
}

test('a step that edits everything changes only the plain manifest', () => {
  expect(run({ run: labelAll })).toEqual({ left: ALL, edited: ['web.yaml'], codes: ['encrypted-file'] });
});

test('a step that returns nothing deletes only the plain manifest', () => {
  const { left, codes } = run({ run: () => ({ items: [], results: [] }) });
  expect({ left, codes }).toEqual({ left: ALL.filter((file) => file !== 'web.yaml'), codes: ['encrypted-file'] });
});

test('a new object may not join an encrypted file', () => {
  const add = ({ items }) => ({ items: [...items, inFile('secret.yaml', object('v1 Pod a'))], results: [] });
  expect(run({ run: add })).toEqual({ failure: 'input', left: ALL, edited: [], codes: ['untouchable-destination'] });
});

test('the edits of a step that fails, and of a validator, are undone', () => {
  expect(run({ run: (input) => ({ ...labelAll(input), failure: 'findings' }) }).edited).toEqual([]);
  expect(run({ run: labelAll }, { isValidator: true }).edited).toEqual([]);
});

test('the items that selectors keep from a step stay, whatever it returns', () => {
  const inputFilter = ({ file }) => file === 'web.yaml';
  const { left } = run({ run: () => ({ items: [], results: [] }) }, { inputFilter });
  expect(left).toEqual(ALL.filter((file) => file !== 'web.yaml'));
});

test.each([
  [{ needsWholePackage: true }, { partial: 'Give it all.' }],
  [{ rootOnly: true }, { isStream: true }],
])('a step that declares %j is not started for %j', (declarations, caller) => {
  const outcome = run({ ...declarations, run: labelAll }, { caller });
  expect(outcome).toEqual({ failure: 'input', left: ALL, edited: [], codes: ['partial-package'] });
});
