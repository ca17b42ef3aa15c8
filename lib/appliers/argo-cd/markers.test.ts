import { expect, test } from '@jest/globals';
import { object } from '../../../test/objects';
import { Resource } from '../../krm';
import { handlingByMarker, isSynced, keptByMarker } from './markers';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const HOOK = 'argocd.argoproj.io/hook';
const marked = (annotations, title = 'v1 PersistentVolumeClaim data') =>
  Resource.from(object(title, {}, { annotations }));

test.each([
  [{ [OPTIONS]: 'Validate=false, Prune=false' }, true],
  [{ [OPTIONS]: 'Prune=confirm' }, false],
  [{ [HOOK]: 'PreSync' }, true],
  [{ 'helm.sh/hook': 'pre-install' }, true],
  [{ [OPTIONS]: 'prune=false' }, undefined],
  [{ [OPTIONS]: 'Delete=false' }, undefined],
  [{ 'helm.sh/hook': 'crd-install' }, undefined],
  [{ 'helm.sh/resource-policy': 'keep' }, undefined],
])('whether %j is sure to stop a prune: %s', (annotations, isCertain) => {
  expect(keptByMarker(marked(annotations))?.isCertain).toBe(isCertain);
});

test.each([
  [{ [OPTIONS]: 'Replace=true,Force=true' }, [], 'recreates'],
  [{ [OPTIONS]: 'Force=true' }, ['Replace=true'], 'recreates'],
  [{ [HOOK]: 'Sync' }, [], 'recreates'],
  [{ [OPTIONS]: 'Force=true' }, [], 'recreates-if-refused'],
  [{ [OPTIONS]: 'Force=true' }, ['ServerSideApply=true'], undefined],
  [{ [OPTIONS]: 'Replace=true' }, ['Force=true'], undefined],
  [{ [HOOK]: 'Skip' }, [], undefined],
])('%j with the sync options %j is written in the way %s', (annotations, syncOptions, way) => {
  expect(handlingByMarker(marked(annotations), syncOptions)?.way).toBe(way);
});

test('a Namespace is never made anew', () => {
  expect(handlingByMarker(marked({ [OPTIONS]: 'Replace=true,Force=true' }, 'v1 Namespace shop'))).toBeUndefined();
});

test.each([
  [{ [HOOK]: 'Skip' }, false],
  [{ [HOOK]: 'PostDelete' }, false],
  [{ 'helm.sh/hook': 'test' }, false],
  [{ 'helm.sh/hook': 'test, post-install' }, true],
  [{ 'helm.sh/hook': 'crd-install' }, true],
])('whether a sync applies %j: %s', (annotations, expected) => {
  expect(isSynced(marked(annotations))).toBe(expected);
});
