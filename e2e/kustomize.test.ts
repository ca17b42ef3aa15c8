import { expect, test } from '@jest/globals';
import { documents, LOCAL, MANAGED_BY, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { describeWith } from './tools';

const BUILD = 'kustomize build --enable-alpha-plugins --enable-exec';

function transformed(name, data, resources, more = {}) {
  const annotations = { 'config.kubernetes.io/function': `exec:\n  path: truce-${name}\n` };
  const box = new Sandbox({
    'kustomization.yaml': yaml({ resources: ['resources.yaml'], transformers: ['transformer.yaml'], ...more }),
    'resources.yaml': yaml(...resources),
    'transformer.yaml': yaml(object('v1 ConfigMap transformer', { data }, { annotations })),
  });
  const result = box.run(BUILD);
  expect(result.stdout).not.toMatch(/config\.kubernetes\.io|config\.k8s\.io/);
  return { ...result, objects: documents(result.stdout) };
}

describeWith(['kustomize'], 'exec transformers', () => {
  test('the example is stripped and labelled, with its warning shown and its name hash intact', () => {
    const box = Sandbox.copyOf('pipelines/kustomize');
    const { stdout, stderr } = box.must(BUILD);
    const expected = documents(box.edit('kustomization.yaml', /transformers:[^]*/, '').must(BUILD).stdout);
    for (const { metadata } of expected) metadata.labels = { ...metadata.labels, [MANAGED_BY]: 'flux' };
    delete expected.find(({ kind }) => kind === 'Deployment').spec.replicas;
    expect(documents(stdout)).toEqual(expected);
    expect(stdout.match(/name: eu-settings-\w{10}/g)).toHaveLength(2);
    expect(stderr).toContain('truce-strip-retained-fields: warning: Deployment shop/eu-web: spec.replicas: removed');
  });

  test('disable-status', () => {
    const { objects } = transformed('disable-status', {}, [
      object('configsync.gke.io/v1beta1 RepoSync shop/repo-sync'),
    ]);
    expect(objects[0].spec).toEqual({ override: { statusMode: 'disabled' } });
  });

  test('opt-in-reconciler', () => {
    const dataset = object('bigquery.cnrm.cloud.google.com/v1beta1 BigQueryDataset a');
    const { objects, stderr } = transformed('opt-in-reconciler', { version: '1.170' }, [dataset]);
    expect(objects[0].metadata.annotations).toEqual({ 'alpha.cnrm.cloud.google.com/reconciler': 'direct' });
    expect(stderr).toContain('is newer than');
  });

  test('retain-live-fields reads a snapshot that kustomize then drops', () => {
    const spec = { cluster: 'east', objects: [object('v1 Pod a', { spec: { nodeName: 'node-1' } })] };
    const snapshot = object('fn.kpt.dev/v1alpha1 LiveSnapshot live', { spec }, { annotations: LOCAL });
    const { objects } = transformed('retain-live-fields', { enable: 'node-name' }, [object('v1 Pod a'), snapshot]);
    expect(objects).toMatchObject([{ spec: { nodeName: 'node-1' } }]);
  });

  test("propagate-objects gives a generated object's copy the same hash", () => {
    const anchor = object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor org/team', {}, { annotations: LOCAL });
    const pod = object('v1 Pod team/web', {
      spec: { containers: [{ name: 'web', envFrom: [{ configMapRef: { name: 'settings' } }] }] },
    });
    const configMapGenerator = [{ name: 'settings', namespace: 'org', literals: ['a=b'] }];
    const { objects } = transformed(
      'propagate-objects',
      { types: 'ConfigMap' },
      [object('v1 Namespace org'), anchor, pod],
      { configMapGenerator },
    );
    const [source, copy] = objects.filter(({ kind }) => kind === 'ConfigMap').map(({ metadata }) => metadata);
    expect(source.name).toMatch(/^settings-\w{10}$/);
    expect(copy).toMatchObject({ name: source.name, namespace: 'team' });
    expect(objects.at(-1).spec.containers[0].envFrom[0].configMapRef.name).toBe(source.name);
  });

  test('generate-inventory refuses, and says why', () => {
    const { status, stderr } = transformed('generate-inventory', { name: 'a' }, [object('v1 ConfigMap a')]);
    expect(status).toBe(1);
    expect(stderr).toContain('the inventory would be wrong');
  });
});
