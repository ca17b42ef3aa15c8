/** Holds `truce owners` to the API server's own verdict: the conflicts of a server-side apply that is not forced. */
import { expect, test } from '@jest/globals';
import { compileFieldPath } from '../lib/kube/retention/paths/field-path';
import { formatPath, toNode } from '../lib/yaml';
import { object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { live, SERVER_TOOLS, useCluster } from './cluster';
import { describeWith } from './tools';

const APPLY = 'kubectl apply --server-side -f app.yaml';
const OWNERS = 'kubectl get -f app.yaml -o yaml --show-managed-fields | truce owners --format json';

const deployment = (name, container = {}, spec = {}) =>
  object(`apps/v1 Deployment ${name}`, {
    spec: {
      ...spec,
      selector: { matchLabels: { app: name } },
      template: {
        metadata: { labels: { app: name } },
        spec: { containers: [{ name: 'app', image: 'app:1', ...container }] },
      },
    },
  });

/** As the server prints them: one after a colon, or several as a list. */
function conflicts(box) {
  const { stderr } = box.run(`${APPLY} --dry-run=server`);
  return [...stderr.matchAll(/(?:^- |conflict with .*: )(\..*)$/gm)].map(([, path]) => path);
}

/** Goes through a whole cure of the first object in app.yaml, and returns what is live afterwards. `atomic` goes only by a setting. */
function settle(box, manifest, expected, atomic?) {
  const what = `${manifest.kind} ${manifest.metadata.name}`;
  const printed = conflicts(box);
  expect(printed.toSorted()).toEqual(expected.toSorted());

  const { status, stdout } = box.run(OWNERS);
  const contested = JSON.parse(stdout).findings.filter(({ code }) => code === 'contested-field');
  const conflicting = printed.flatMap((path) =>
    compileFieldPath(path, 'a conflict').find(toNode(manifest)).map(formatPath),
  );
  expect(conflicting).toHaveLength(expected.length);
  expect(contested.map(({ field }) => field).sort()).toEqual(conflicting.sort());
  expect(status).toBe(1);

  const content = ({ metadata: { labels, annotations }, spec, data }) => ({
    labels,
    annotations: { ...annotations, 'krm-truce/controller-owned': undefined },
    spec,
    data,
  });
  const before = content(live(box, what));
  // Without the built-in rule for autoscalers, only the record can be what strips a field.
  box.must(`${OWNERS} --write && truce eval strip-retained-fields -- disable=autoscaled-replicas`);
  if (atomic) {
    expect(conflicts(box)).toEqual([`.${atomic}`]);
    box.must(`truce eval strip-retained-fields -- paths=${atomic}`);
  }
  box.must(APPLY);
  expect(content(live(box, what))).toEqual(before);
  expect(box.must(OWNERS).stdout).toContain('no-contested-field');
  return before;
}

describeWith([...SERVER_TOOLS, 'kube-controller-manager'], 'truce owners on a real API server', () => {
  const connect = useCluster({ controllers: ['horizontal-pod-autoscaler-controller'] });
  const applied = (...manifests) => {
    const box = connect(new Sandbox({ 'app.yaml': yaml(...manifests) }));
    box.must(APPLY);
    return box;
  };
  const patch = (box, what, change, type = 'strategic') =>
    box.must(`kubectl patch ${what} --field-manager=tuner --type=${type} --patch "$(cat)"`, JSON.stringify(change));

  test('scalars, of which a shared one stays', () => {
    const data = { limit: '10', same: 'x', ours: 'x' };
    const manifest = object('v1 ConfigMap tuned', { data }, { annotations: { 'a.b/c': 'ours' } });
    const box = applied(manifest);
    const theirs = object(
      'v1 ConfigMap tuned',
      { data: { limit: '20', same: 'x', added: 'y' } },
      { annotations: { 'a.b/c': 'theirs' } },
    );
    box.must('kubectl apply --server-side --force-conflicts --field-manager=tuner -f -', yaml(theirs));
    expect(box.run(OWNERS).stdout).toContain('shared with tuner');

    const after = settle(box, manifest, ['.data.limit', '.metadata.annotations.a.b/c']);
    expect(after).toMatchObject({ data: { limit: '20' }, annotations: { 'a.b/c': 'theirs' } });
    expect(box.read('app.yaml')).toContain('same: x');
  });

  test('keyed lists whose keys the server has defaulted', () => {
    const ports = [
      { containerPort: 53, protocol: 'UDP', name: 'udp' },
      { containerPort: 53, name: 'tcp' },
    ];
    const manifest = deployment('ports', {
      ports,
      env: [{ name: 'A', value: '1' }],
      resources: { limits: { cpu: '1', memory: '1Gi' } },
    });
    const box = applied(manifest);
    const container = '/spec/template/spec/containers/0';
    const changes = { 'ports/1/name': 'dns', 'env/0/value': '2', 'resources/limits/cpu': '2' };
    const replacements = Object.entries(changes).map(([path, value]) => ({
      op: 'replace',
      path: `${container}/${path}`,
      value,
    }));
    // A sidecar in front, so that positions differ from the manifest's.
    patch(
      box,
      'deployment ports',
      [...replacements, { op: 'add', path: container, value: { name: 'proxy', image: 'proxy:1' } }],
      'json',
    );

    const app = '.spec.template.spec.containers[name="app"]';
    const after = settle(box, manifest, [
      `${app}.ports[containerPort=53,protocol="TCP"].name`,
      `${app}.env[name="A"].value`,
      `${app}.resources.limits.cpu`,
    ]);
    expect(after.spec.template.spec.containers[1].ports.map(({ name }) => name)).toEqual(['udp', 'dns']);
  });

  test("a custom resource's list with a default of its own, and its atomic list", () => {
    const text = { type: 'string' };
    const routes = {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['host', 'zone'],
      items: {
        type: 'object',
        required: ['host'],
        properties: { host: text, zone: { ...text, default: 'any' }, to: text },
      },
    };
    const spec = { type: 'object', properties: { routes, peers: { type: 'array', items: text } } };
    const version = {
      name: 'v1',
      served: true,
      storage: true,
      schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
    };
    const crd = object('apiextensions.k8s.io/v1 CustomResourceDefinition routers.example.com', {
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind: 'Router', plural: 'routers' },
        versions: [version],
      },
    });
    applied(crd).must('kubectl wait --for=condition=Established -f app.yaml');

    const manifest = object('example.com/v1 Router edge', {
      spec: { routes: [{ host: 'a', to: 'ours' }], peers: ['a'] },
    });
    const box = applied(manifest);
    const theirs = [
      { host: 'a', zone: 'east', to: 'other' },
      { host: 'a', to: 'theirs' },
    ];
    patch(box, 'router edge', { spec: { routes: theirs, peers: ['a', 'b'] } }, 'merge');
    const after = settle(box, manifest, ['.spec.peers', '.spec.routes[host="a",zone="any"].to'], 'spec.peers');
    expect(after.spec).toMatchObject({ routes: theirs, peers: ['a', 'b'] });
  });

  test('an atomic map to which one key was added', () => {
    const manifest = object('v1 Service stable', { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } });
    const box = applied(manifest);
    patch(box, 'service stable', { spec: { selector: { hash: '5d4f' } } });
    expect(settle(box, manifest, ['.spec.selector'], 'spec.selector').spec.selector).toEqual({
      app: 'web',
      hash: '5d4f',
    });
  });

  test('the scale subresource, written by the real autoscaler', () => {
    const manifest = deployment('scaled', {}, { replicas: 1 });
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'scaled' };
    const box = applied(
      manifest,
      object('autoscaling/v2 HorizontalPodAutoscaler scaled', {
        spec: { scaleTargetRef, minReplicas: 3, maxReplicas: 5 },
      }),
    );
    box.must("kubectl wait deployment/scaled --for='jsonpath={.spec.replicas}=3' --timeout=90s");
    expect(box.run(OWNERS).stdout).toContain('the manifest has 1, but kube-controller-manager (scale) has set 3');
    expect(settle(box, manifest, ['.spec.replicas']).spec.replicas).toBe(3);
  });

  test('a forced apply erases the evidence, and kubectl hides it without its flag', () => {
    const box = applied(object('v1 ConfigMap forced', { data: { a: 'ours' } }));
    patch(box, 'configmap forced', { data: { a: 'theirs' } });
    expect(box.run(OWNERS).status).toBe(1);
    expect(box.run(OWNERS.replace(' --show-managed-fields', ''))).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('--show-managed-fields'),
    });
    box.must(`${APPLY} --force-conflicts`);
    expect(box.must(OWNERS).stdout).toContain('no-contested-field');
  });
});
