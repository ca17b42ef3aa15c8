import { beforeAll, expect, test } from '@jest/globals';
import { documents, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { live, SERVER_TOOLS, useCluster } from './cluster';
import { describeWith } from './tools';

const owning = (...paths) => ({ annotations: { 'krm-truce/controller-owned': paths.join('\n') } });

/** An object without the fields at these places, which are given as lists of keys and positions. */
function without(original, places) {
  const copy = structuredClone(original);
  for (const place of places) {
    const parent = place.slice(0, -1).reduce((node, step) => node[step], copy);
    expect(parent[place.at(-1)]).toBeDefined();
    Reflect.deleteProperty(parent, place.at(-1));
  }
  return copy;
}

const hook = (name, clientConfig = {}) => ({
  name,
  failurePolicy: 'Ignore',
  clientConfig: { url: 'u', ...clientConfig },
});
const webhooks = (hooks, metadata) =>
  object('admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration policy', { webhooks: hooks }, metadata);
const INJECTED = { annotations: { 'cert-manager.io/inject-ca-from': 'shop/serving' } };

const WEB = object('apps/v1 Deployment shop/web', { spec: { replicas: 2, paused: false } });
const AUTOSCALER = object('autoscaling/v2 HorizontalPodAutoscaler shop/web', {
  spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
});

const AWKWARD = ['a.b/c~d', '"); del(.spec', '\\(1)', "it's", '{{x}}', '*', '0', 'if', 'é\n\u2028😀', '#: x'];
const awkwardFields = () => Object.fromEntries([...AWKWARD, 'kept'].map((key) => [key, 'value']));

describeWith(['argocd'], 'ignore rules under the real argocd', () => {
  /**
   * The live object as Argo CD compares it. The command works offline, on the rules of one type in argocd-cm, and hands
   * the object before and after to a diff program.
   */
  function compared(manifests, liveObject) {
    const box = new Sandbox({
      // To Go's YAML parser, a bare U+2028 is a line break.
      'live.yaml': JSON.stringify(liveObject).replaceAll('\u2028', '\\u2028'),
      'after.sh': '#!/bin/sh\ncat "$2" > after.yaml\n',
    });
    const [{ ignoreDifferences }] = documents(box.must('truce ignore-rules - --for argocd', yaml(...manifests)).stdout);
    const { group, kind, name, jsonPointers, jqPathExpressions } = ignoreDifferences.find(
      (entry) => entry.kind === liveObject.kind,
    );
    expect(name).toBe(liveObject.metadata.name);
    const key = `resource.customizations.ignoreDifferences.${group ? `${group}_` : ''}${kind}`;
    const data = { [key]: JSON.stringify({ jsonPointers, jqPathExpressions }) };
    box.write({ 'cm.yaml': yaml(object('v1 ConfigMap argocd-cm', { data })) });
    Object.assign(box.env, { HOME: box.dir, KUBECTL_EXTERNAL_DIFF: box.path('after.sh') });
    box.must(
      'chmod +x after.sh && argocd admin settings resource-overrides ignore-differences live.yaml --argocd-cm-path cm.yaml',
    );
    return documents(box.read('after.yaml'))[0];
  }

  const ignoresExactly = (manifests, liveObject, places) =>
    expect(compared(manifests, liveObject)).toEqual(without(liveObject, places));

  test('autoscaled replicas', () => {
    ignoresExactly([WEB, AUTOSCALER], WEB, [['spec', 'replicas']]);
  });

  test("bundles that the manifest lacks, in a reordered list with somebody else's webhook", () => {
    const manifest = webhooks([hook('a'), hook('b')], INJECTED);
    const inCluster = webhooks(['other', 'b', 'a'].map((name) => hook(name, { caBundle: 'Q0E=' })));
    const bundle = (position) => ['webhooks', position, 'clientConfig', 'caBundle'];
    ignoresExactly([manifest], inCluster, [bundle(1), bundle(2)]);
  });

  test('a port whose protocol the server has filled in, and a key added to a selector', () => {
    const ports = [{ port: 53 }, { port: 53, protocol: 'UDP' }];
    const paths = owning('spec.ports[?!@.protocol].nodePort', 'spec.selector.hash');
    const manifest = object('v1 Service dns', { spec: { ports, selector: { app: 'dns' } } }, paths);
    const inCluster = object('v1 Service dns', {
      spec: {
        ports: ['UDP', 'TCP'].map((protocol) => ({ port: 53, protocol, nodePort: 30053 })),
        selector: { app: 'dns', hash: '1' },
      },
    });
    const places = [
      ['spec', 'ports', 1, 'nodePort'],
      ['spec', 'selector', 'hash'],
    ];
    ignoresExactly([manifest], inCluster, places);
  });

  test('lists without keys, of which the cluster lacks one', () => {
    const route = () => ['a', 'b'].map((host) => ({ host, weight: 50 }));
    const paths = owning('spec.http[].route[].weight', 'spec.tcp[].route[1].weight', 'spec.tls[].route[].weight');
    const spec = { http: [{ route: route() }], tcp: [{ route: route() }], tls: [{ route: route() }] };
    const manifest = object('example.com/v1 Routes web', { spec }, paths);
    const inCluster = object('example.com/v1 Routes web', {
      spec: { http: [{ timeout: 1 }, ...spec.http], tcp: spec.tcp },
    });
    const weight = (list, rule, destination) => ['spec', list, rule, 'route', destination, 'weight'];
    ignoresExactly([manifest], inCluster, [weight('http', 1, 0), weight('http', 1, 1), weight('tcp', 0, 1)]);
  });

  test('whole elements, by value and by position', () => {
    const spec = { names: ['a', 'b', 'c'], rules: [{ verb: 'a' }, { verb: 'b' }, { verb: 'c' }, { verb: 'd' }] };
    const paths = owning("spec.names[?@!='b']", "spec.rules[?@.verb=='a' || @.verb=='c']");
    const manifest = object('example.com/v1 Lists web', { spec }, paths);
    expect(compared([manifest], manifest).spec).toEqual({ names: ['b'], rules: [{ verb: 'b' }, { verb: 'd' }] });
  });

  test("keys and names that look like jq's or a pointer's syntax", () => {
    const list = [...AWKWARD, 'kept'].map((name) => ({ name, ...awkwardFields() }));
    const keys = `[${AWKWARD.map((key) => JSON.stringify(key)).join()}]`;
    const paths = owning(`spec.map${keys}`, `spec.list[?@.name!='kept']${keys}`);
    const body = { spec: { map: awkwardFields(), list } };
    const inList = AWKWARD.flatMap((_, position) => AWKWARD.map((key) => ['spec', 'list', position, key]));
    ignoresExactly([object('example.com/v1 Odd web', body, paths)], object('example.com/v1 Odd web', body), [
      ...AWKWARD.map((key) => ['spec', 'map', key]),
      ...inList,
    ]);
  });
});

describeWith(['flux', ...SERVER_TOOLS], "ignore rules against Flux's real CRDs", () => {
  const connect = useCluster();
  const APPLY = 'kubectl apply --server-side --validate=strict -f sync.yaml';
  const CHART = yaml(
    WEB,
    AUTOSCALER,
    webhooks([hook('a', { caBundle: 'Cg==' })], INJECTED),
    object('v1 ConfigMap shop/a.b', { data: { 'a.b/c': '' } }, owning("data['a.b/c']")),
  );
  let crds;

  beforeAll(() => {
    const box = connect(new Sandbox());
    const exported = box.must('flux install --export --components=helm-controller,kustomize-controller').stdout;
    crds = documents(exported).filter(({ kind }) => kind === 'CustomResourceDefinition');
    box.must('kubectl apply --server-side -f - && kubectl wait --for=condition=Established crd --all', yaml(...crds));
  });

  test('a HelmRelease is accepted, and stored with every entry', () => {
    const own = { paths: ['/spec/suspend'], target: { kind: 'CronJob' } };
    const release = object('helm.toolkit.fluxcd.io/v2 HelmRelease default/web', {
      spec: { interval: '5m', chartRef: { kind: 'OCIRepository', name: 'web' }, driftDetection: { ignore: [own] } },
    });
    const box = connect(new Sandbox({ 'sync.yaml': yaml(release) }));
    box.must(`truce ignore-rules - --into sync.yaml && ${APPLY}`, CHART);
    const [{ ignore }] = documents(box.must('truce ignore-rules - --for flux', CHART).stdout);
    expect(ignore).toHaveLength(3);
    const stored = live(box, 'helmrelease web');
    expect(stored.spec.driftDetection).toEqual({ mode: 'warn', ignore: [own, ...ignore] });

    // The server has sorted the keys, and truce still knows which entries are its own.
    box.write({ 'stored.json': JSON.stringify(stored) });
    box.must('truce ignore-rules - --into stored.json', yaml(WEB));
    expect(JSON.parse(box.read('stored.json')).spec.driftDetection.ignore).toEqual([own]);

    // The server does look into the entries.
    expect(box.edit('sync.yaml', /target:/, 'targets:').run(APPLY).stderr).toContain('targets');
  });

  test('a Kustomization is accepted if its CRD has the setting, and truce warns that it may not', () => {
    const kustomization = object('kustomize.toolkit.fluxcd.io/v1 Kustomization default/web', {
      spec: { interval: '5m', prune: true, sourceRef: { kind: 'GitRepository', name: 'web' } },
    });
    const box = connect(new Sandbox({ 'sync.yaml': yaml(kustomization) }));
    box.must(APPLY);
    expect(box.must('truce ignore-rules - --into sync.yaml', CHART).stderr).toContain('[needs-flux-2-9]');
    const { versions } = crds.find(({ spec }) => spec.names.kind === 'Kustomization').spec;
    const hasSetting =
      'ignore' in versions.find(({ name }) => name === 'v1').schema.openAPIV3Schema.properties.spec.properties;
    expect(box.run(APPLY).stderr).toMatch(hasSetting ? /^$/ : /\.spec\.ignore: field not declared/);
  });
});
