import { expect, test } from '@jest/globals';
import { object } from '../../../test/objects';
import { Resource } from '../../krm';
import { Mapping } from '../../yaml';
import { foldersOf } from './folders';

const folders = (kind, spec) => foldersOf(Resource.from(object(`argoproj.io/v1alpha1 ${kind} a`, { spec })));
const patterns = (kind, spec) => folders(kind, spec).map(({ pattern }) => pattern);

test('a hydrator comes before sources, and sources before a source', () => {
  const spec = { source: { path: 'one' }, sources: [{ path: 'a' }, { chart: 'b' }, { path: 'c' }] };
  const sourceHydrator = { drySource: { path: 'dry' }, syncSource: { path: 'out' } };
  expect(patterns('Application', { ...spec, sourceHydrator })).toEqual(['dry']);
  expect(patterns('Application', spec)).toEqual(['a', 'c']);
  expect(patterns('Application', { ...spec, sources: [] })).toEqual(['one']);
});

test("a generator's template wins over the set's, which fills in the rest", () => {
  const template = { spec: { source: { path: 'prod', kustomize: {} }, destination: { namespace: 'shop' } } };
  const own = { list: { template: { spec: { source: { path: 'base' }, destination: { namespace: '' } } } } };
  expect(folders('ApplicationSet', { template, generators: [own] })).toEqual([
    {
      pattern: 'base',
      at: ['spec', 'template', 'spec', 'source', 'kustomize'],
      defaultNamespace: 'shop',
      isRecursive: false,
      keys: Mapping.of([]),
      originOf: expect.any(Function),
      withFiles: expect.any(Function),
    },
  ]);
  expect(patterns('ApplicationSet', { template, generators: [own, { clusters: {} }] })).toEqual(['prod', 'base']);
});
