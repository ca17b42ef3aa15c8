/** An object is held back for a label exactly where real kustomize gives it one. */
import { expect, test } from '@jest/globals';
import { documents, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { truce } from '../test/truce';
import { describeWith } from './tools';

const GROUP = 'bigquery.cnrm.cloud.google.com';
const MANAGED_BY_LABEL = { buildMetadata: ['managedByLabel'] };

function transformer(fieldSpec) {
  const fieldSpecs = [{ path: 'metadata/labels', create: true, ...fieldSpec }];
  return { transformers: [yaml(object('builtin LabelTransformer a', { labels: { 'a/b': 'c' }, fieldSpecs }))] };
}

describeWith(['kustomize'], 'labels that only a build has', () => {
  test.each([
    ['managedByLabel in the overlay', {}, MANAGED_BY_LABEL, true],
    ['managedByLabel in the base', MANAGED_BY_LABEL, {}, false],
    ['a transformer in the overlay', {}, transformer({}), true],
    ['a transformer in the base', transformer({}), {}, true],
    [
      'a transformer for the type',
      {},
      transformer({ group: GROUP, version: 'v1beta1', kind: 'BigQueryDataset' }),
      true,
    ],
    ['a transformer for another version', {}, transformer({ version: 'v1' }), false],
    ['a transformer that creates no map', {}, transformer({ create: false }), false],
  ])('%s', (_, base, overlay, isLabelled) => {
    const box = new Sandbox({
      'base/kustomization.yaml': yaml({ resources: ['dataset.yaml'], ...base }),
      'base/dataset.yaml': yaml(object(`${GROUP}/v1beta1 BigQueryDataset data/a`)),
      'prod/kustomization.yaml': yaml({ resources: ['../base'], ...overlay }),
    });
    const [{ metadata }] = documents(box.must('kustomize build prod').stdout);
    expect(metadata.labels !== undefined).toBe(isLabelled);
    expect(truce(box, 'eval opt-in-reconciler -- version=1.155')).toMatchObject(
      isLabelled ? { changed: [], codes: ['base/dataset.yaml held-back'] } : { changed: ['base/dataset.yaml'] },
    );
  });
});
