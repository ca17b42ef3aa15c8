/** The guard holds for a step that knows nothing of it, as somebody else's function does not. */
import { expect, test } from '@jest/globals';
import { object } from '../../test/objects';
import { Resource } from '../krm';
import { Layout } from '../repo/layout/layout';
import { toMapping } from '../yaml';
import { Runner } from './runner';

const inFile = (path, content) => new Resource(toMapping(content), () => ({ path, package: '.' }));

function packageItems() {
  const kustomization = { resources: ['web.yaml', 'config.yaml', 'secret.yaml'], patches: [{ path: 'patch.yaml' }] };
  return [
    inFile('kustomization.yaml', kustomization),
    inFile('web.yaml', object('apps/v1 Deployment web', { spec: { replicas: 2 } })),
    inFile('config.yaml', object('v1 ConfigMap web')),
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

const ALL = ['kustomization.yaml', 'web.yaml', 'config.yaml', 'patch.yaml', 'secret.yaml'];

function labelAll({ items }) {
  for (const item of items) item.set(['metadata', 'labels', 'team'], 'shop');
  return { items, results: [] };
}

test('a step that edits everything changes only the plain manifests', () => {
  expect(run({ run: labelAll })).toEqual({ left: ALL, edited: ['web.yaml', 'config.yaml'], codes: ['encrypted-file'] });
});

test('a step that returns nothing deletes only the plain manifest that no patch needs', () => {
  const { left, codes } = run({ run: () => ({ items: [], results: [] }) });
  expect({ left, codes }).toEqual({
    left: ALL.filter((file) => file !== 'config.yaml'),
    codes: ['encrypted-file', 'overlay-depends'],
  });
});

test('a new object may not join an encrypted file', () => {
  const add = ({ items }) => ({ items: [...items, inFile('secret.yaml', object('v1 Pod a'))], results: [] });
  expect(run({ run: add })).toEqual({ failure: 'input', left: ALL, edited: [], codes: ['file-in-the-way'] });
});

test('the edits of a step that fails, and of a validator, are undone', () => {
  expect(run({ run: (input) => ({ ...labelAll(input), failure: 'findings' }) }).edited).toEqual([]);
  expect(run({ run: labelAll }, { isValidator: true }).edited).toEqual([]);
});

test('the items that selectors keep from a step stay, whatever it returns', () => {
  const inputFilter = ({ file }) => file === 'config.yaml';
  const { left } = run({ run: () => ({ items: [], results: [] }) }, { inputFilter });
  expect(left).toEqual(ALL.filter((file) => file !== 'config.yaml'));
});

test.each([
  [{ needsWholePackage: true }, { partial: 'Give it all.' }],
  [{ rootOnly: true }, { isStream: true }],
])('a step that declares %j is not started for %j', (declarations, caller) => {
  const outcome = run({ ...declarations, run: labelAll }, { caller });
  expect(outcome).toEqual({ failure: 'input', left: ALL, edited: [], codes: ['partial-package'] });
});

test('a step that throws is undone', () => {
  function fail(input) {
    labelAll(input);
    throw new Error('no');
  }
  expect(run({ run: fail })).toEqual({ failure: 'input', left: ALL, edited: [], codes: ['internal-error'] });
});

test('a step that returns new objects for the old ones is guarded as one that edits them', () => {
  const copies = ({ items }) => items.map((item) => new Resource(item.node, () => item.location));
  const outcome = run({ run: (input) => labelAll({ items: copies(input) }) });
  expect(outcome).toEqual({ left: ALL, edited: ['web.yaml', 'config.yaml'], codes: ['encrypted-file'] });
});
