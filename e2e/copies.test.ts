import { expect, test } from '@jest/globals';
import { documents, kptfile, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { SERVER_TOOLS, useCluster } from './cluster';
import { describeWith, RENDER } from './tools';

/** As Python's json.dumps and PHP's json_encode write them. */
const ESCAPED = String.raw`{"smile": "\ud83d\ude00", "half": "\ud83d", "url": "https:\/\/example.com"}`;
const UNESCAPED = { smile: '😀', half: '\ufffd', url: 'https://example.com' };
const CONFIG_MAP = `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "notes", "namespace": "team"}, "data": ${ESCAPED}}`;

const TREE = yaml(
  object('v1 Namespace team'),
  object('v1 Namespace shop'),
  object('hnc.x-k8s.io/v1alpha2 HierarchyConfiguration shop/hierarchy', { spec: { parent: 'team' } }),
);
const COPY = 'propagated/shop/configmap_notes.yaml';

const readByKpt = (box, folder) => documents(box.must(`kpt fn source ${folder}`).stdout)[0].items;
const readByKubectl = (box, file) => JSON.parse(box.must(`kubectl label --local -f ${file} a=b -o json`).stdout);

describeWith(['kpt', 'kubectl'], 'copies', () => {
  test('kpt reads a snapshot of JSON with its own escapes', () => {
    const box = new Sandbox();
    box.must('truce snapshot --cluster one > live.yaml', CONFIG_MAP);
    expect(readByKpt(box, '.')[0].spec.objects[0].data).toEqual(UNESCAPED);
  });

  test('kpt reads a copy of such JSON, and kubectl reads the same from both', () => {
    const box = new Sandbox({ 'tree.yaml': TREE, 'notes.json': CONFIG_MAP });
    box.must('truce eval propagate-objects . -- types=ConfigMap');
    expect(readByKpt(box, 'propagated')[0].data).toEqual(UNESCAPED);
    expect(readByKubectl(box, COPY).data).toEqual(readByKubectl(box, 'notes.json').data);
  });

  test.each([RENDER, 'truce render'])(
    'after `%s`, kubectl reads the same keys from a copy and its source',
    (render) => {
      const keys = '    !!str 0644: a\n    0755: b\n    on: c\n';
      const box = new Sandbox({
        Kptfile: yaml(kptfile('tree', [{ exec: 'truce-propagate-objects', configMap: { types: 'ConfigMap' } }])),
        'tree.yaml': TREE,
        'notes.yaml': `${yaml(object('v1 ConfigMap team/notes'))}  annotations:\n${keys}data:\n${keys}`,
      });
      box.must(render);
      const expected = { '0644': 'a', 493: 'b', true: 'c' };
      for (const file of ['notes.yaml', COPY]) expect(readByKubectl(box, file).data).toEqual(expected);
      expect(readByKubectl(box, COPY).metadata.annotations).toEqual(
        readByKubectl(box, 'notes.yaml').metadata.annotations,
      );
    },
  );
});

describeWith(['kpt', ...SERVER_TOOLS], 'managed labels', () => {
  const connect = useCluster();
  const CHILD = 'propagated/ledger/namespace.yaml';
  const HOST_POD = yaml(
    object('v1 Pod ledger/probe', { spec: { hostNetwork: true, containers: [{ name: 'probe', image: 'probe' }] } }),
  );

  test.each([RENDER, 'truce render'])(
    "after `%s`, the server holds a child to its parent's pod-security level",
    (render) => {
      const box = connect(Sandbox.copyOf('pipelines/namespace-tree'));
      const renderAndTryPod = () => {
        box.must(`${render} && truce render --check --strict && kubectl apply -f ${CHILD}`);
        box.must('kubectl apply -f -', yaml(object('v1 ServiceAccount ledger/default')));
        return box.run('kubectl create --dry-run=server -f -', HOST_POD);
      };
      expect(renderAndTryPod().stderr).toContain('violates PodSecurity "baseline:latest"');
      box.edit('payments/team.yaml', /^ {2}labels:\n *- key: .*\n.*\n/m, '');
      expect(renderAndTryPod().status).toBe(0);
      expect(box.read(CHILD) + box.read('payments/team.yaml')).not.toContain('pod-security');
    },
  );
});

describeWith(['kpt', 'kubectl'], 'labelling and unlabelling', () => {
  const LABELLERS = { kpt: 'kpt fn eval . --exec truce-set-managed-by', truce: 'truce eval set-managed-by .' };

  test.each([
    ['truce', '  labels: # why\n    # team: shop\n'],
    ['truce', '  labels: { # why\n    # team: shop\n  }\n'],
    ['kpt', '  labels: # why\n    # team: shop\n    app.kubernetes.io/managed-by: kpt\n'],
    ['kpt', '  annotations:\n    a: b\n  labels: # why\n    # team: shop\n    app.kubernetes.io/managed-by: kpt\n'],
    ['kpt', '  labels: # why\n    app.kubernetes.io/managed-by: kpt\n    # team: shop\n  namespace: b\n'],
  ])('%s gives back the comments of %j', (tool, labels) => {
    const box = new Sandbox({ 'a.yaml': `${yaml(object('v1 ConfigMap a'))}${labels}data:\n  b: c\n` });
    for (const settings of ['', '-- remove=true']) {
      box.must(`${LABELLERS[tool]} ${settings}`);
      expect(box.read('a.yaml').match(/#.*/g)).toEqual(['# why', '# team: shop']);
      expect(readByKubectl(box, 'a.yaml').data).toEqual({ b: 'c' });
      expect(readByKpt(box, '.')[0].data).toEqual({ b: 'c' });
    }
    expect(box.read('a.yaml')).not.toContain('labels');
  });
});
