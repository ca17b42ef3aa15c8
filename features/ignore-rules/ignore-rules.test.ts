import { describe, expect, test } from '@jest/globals';
import { documents, object, yaml } from '../../test/objects';
import { ROOT, Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';
import { codeOf, wordsOf } from '../../test/messages';

const deployment = (name, spec = { replicas: 2 }, metadata = {}) =>
  object(`apps/v1 Deployment ${name}`, { spec }, metadata);
const autoscaler = (name, metadata = {}) =>
  object(
    `autoscaling/v2 HorizontalPodAutoscaler ${name}`,
    { spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: name.split('/').at(-1) } } },
    metadata,
  );
const scaled = (name) => yaml(deployment(name), autoscaler(name));
const webhook = (name, annotations = { 'cert-manager.io/inject-ca-from': 'a/b' }) =>
  object(
    `admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration ${name}`,
    { webhooks: [{ name: 'a.example', clientConfig: {}, sideEffects: 'None' }] },
    { annotations },
  );
const owning = (paths) => ({ annotations: { 'krm-truce/controller-owned': paths } });
const ROUTES = object('example.com/v1 Routes shop/web', { spec: { to: [{ weight: 1 }] } }, owning('spec.to[].weight'));

const replicasOf = (name, namespace) => ({
  group: 'apps',
  kind: 'Deployment',
  name,
  namespace,
  jsonPointers: ['/spec/replicas'],
});
const application = (spec = {}) => object('argoproj.io/v1alpha1 Application argocd/shop', { spec });
const release = (spec = {}) => object('helm.toolkit.fluxcd.io/v2 HelmRelease shop/web', { spec });
const kustomization = (spec = {}) => object('kustomize.toolkit.fluxcd.io/v1 Kustomization flux-system/shop', { spec });

/** The printed entries, and the codes of the warnings and errors. */
function printed(box, words, input) {
  const { status, stdout, stderr } = box.run(`truce ignore-rules ${words}`, input);
  const codes = [...stderr.matchAll(/: (?:warning|error): .* \[([\w-]+)\]$/gm)].map(([, code]) => code);
  return { status, stdout, stderr, codes, entries: Object.values(documents(stdout)[0] ?? {})[0] };
}
const piped = (words, ...items) => printed(new Sandbox(), `- ${words}`, yaml(...items));
const pointers = (words, ...items) => piped(`--for flux ${words}`, ...items).entries.flatMap(({ paths }) => paths);

describe('the printed setting', () => {
  test('is alone on stdout, and the same for a pipe, files and a folder', () => {
    const box = new Sandbox({ 'b.yaml': scaled('shop/web'), 'a.yaml': yaml(webhook('policy')) });
    const { stdout, stderr } = printed(box, '--for argocd');
    expect(stdout).toBe(`ignoreDifferences:
- group: admissionregistration.k8s.io
  kind: ValidatingWebhookConfiguration
  name: policy
  jqPathExpressions:
  - '.webhooks[]? | select(.name == "a.example") | .clientConfig.caBundle'
- group: apps
  kind: Deployment
  name: web
  namespace: shop
  jsonPointers:
  - /spec/replicas
`);
    expect(stderr).toMatch(/^b.yaml:1: info: .*spec.replicas, owned by HorizontalPodAutoscaler shop\/web/m);
    expect(printed(box, 'b.yaml a.yaml --for argocd').stdout).toBe(stdout);
    const fromWindows = `\ufeff${box.read('b.yaml')}---\n---\n${box.read('a.yaml')}`.replaceAll('\n', '\r\n');
    expect(printed(box, '- --for argocd', fromWindows).stdout).toBe(stdout);
  });

  test("Flux's targets match one object, and its pointers are escaped", () => {
    const { entries, codes } = piped(
      '--for flux',
      object('v1 ConfigMap shop/a.b', { data: { 'x/y~z': '' } }, owning("data['x/y~z']")),
      { ...webhook('system:a+b'), webhooks: [{ name: 'a.example', clientConfig: { caBundle: 'Cg==' } }] },
    );
    expect(entries).toEqual([
      { target: { group: '^$', kind: 'ConfigMap', name: 'a\\.b', namespace: 'shop' }, paths: ['/data/x~1y~0z'] },
      {
        target: {
          group: 'admissionregistration\\.k8s\\.io',
          kind: 'ValidatingWebhookConfiguration',
          name: 'system:a\\+b',
        },
        paths: ['/webhooks/0/clientConfig/caBundle'],
      },
    ]);
    expect(codes).toEqual(['entries-by-position']);
  });

  test('names no namespace that the cluster would not know', () => {
    const namespaces = (...items) => piped('--for argocd', ...items).entries.map(({ namespace }) => namespace);
    expect(namespaces(webhook('shop/policy'))).toEqual([undefined]);
    expect(namespaces(deployment('${ns}/web'), autoscaler('${ns}/web'))).toEqual([undefined]);
  });

  test('warns of names that cannot match', () => {
    expect(piped('--for argocd', webhook('${env}-policy'))).toMatchObject({ entries: [], codes: ['name-not-final'] });
    expect(piped('--for argocd', webhook('release-name-policy')).codes).toEqual(['default-release-name']);
  });

  test('warns of a list that Argo CD would freeze', () => {
    expect(piped('--for argocd', ROUTES).codes).toEqual(['list-would-freeze']);
    const tolerant = deployment('web', { tolerations: [{ value: 'a' }] }, owning('spec.tolerations[].value'));
    expect(piped('--for argocd', tolerant).codes).toEqual(['list-would-freeze']);
  });
});

describe('which fields count', () => {
  test('not what the server writes on everything, nor the template of a KubeFed wrapper', () => {
    expect(pointers('', object('v1 ConfigMap a', { status: {} }, { uid: '1', resourceVersion: '2' }))).toEqual([]);
    const wrapper = object('types.kubefed.io/v1beta1 FederatedDeployment web', {
      spec: { template: { spec: { replicas: 2 } } },
    });
    expect(pointers('', wrapper, autoscaler('web'))).toEqual([]);
  });

  test("both spellings of a Secret's value, and never the value", () => {
    const secret = object('v1 Secret a', { stringData: { key: 'hunter2' } }, owning('data.key'));
    const { entries, stdout, stderr } = piped('--for flux', secret);
    expect(entries[0].paths).toEqual(['/data/key', '/stringData/key']);
    expect(stdout + stderr).not.toContain('hunter2');
  });

  test('the settings of strip-retained-fields hold', () => {
    const items = [deployment('web'), autoscaler('web')];
    expect(pointers('-- paths=spec.replicas', ...items)).toEqual(['/spec/replicas']);
    expect(pointers('-- disable=autoscaled-replicas', ...items)).toEqual([]);
    expect(pointers('-- exclude=Deployment/web', ...items)).toEqual([]);
    expect(pointers('-- strip-retained-fields.exclude=Deployment/web', ...items)).toEqual([]);
    expect(piped('--for flux -- include=Deploy', ...items).codes).toEqual(['include-matches-nothing']);
    expect(piped('--for flux -- paths=spec.replcas', ...items).codes).toEqual(['path-near-miss']);

    const rules = [{ paths: ['data.a'] }, { paths: ['data.b'], ifAbsent: true }];
    const box = new Sandbox({
      'config.yaml': yaml(object('fn.kpt.dev/v1alpha1 StripRetainedFields rules', { spec: { rules } })),
      'map.yaml': yaml(object('v1 ConfigMap a', { data: { a: '', b: '' } })),
    });
    expect(printed(box, 'map.yaml --for flux --fn-config config.yaml').entries[0].paths).toEqual(['/data/a']);
  });

  const pod = (name, container, metadata) =>
    object(`v1 Pod ${name}`, { spec: { containers: [{ name: container }] } }, metadata);

  test.each([
    "spec.containers[?@.name=='proxy']",
    "spec.containers[?@.name=='proxy'].image",
    "spec.containers[].env[?@.name=='A']",
    '.spec.containers[name="proxy"].image',
    '.spec.containers[]? | select(.name == "proxy") | .image',
    '/spec/containers/1/image',
  ])('%s selects no element, and says so', (path) => {
    const { entries, codes, stderr } = piped('--for argocd', pod('a', 'web', owning(path)));
    expect([entries, codes]).toEqual([[], ['element-not-in-manifest']]);
    expect(stderr).toContain(path);
  });

  test('a path of the settings has to select an element in just one object, and an annotation in its own', () => {
    const path = '.spec.containers[name="proxy"].image';
    const codes = (...items) => piped(`--for argocd -- 'paths=${path}'`, ...items).codes;
    expect(codes(pod('a', 'web'), pod('b', 'web'))).toEqual(['element-not-in-manifest']);
    expect(codes(pod('a', 'web'), pod('b', 'proxy'))).toEqual([]);
    expect(codes(pod('a', 'web', owning(path)), pod('b', 'proxy', owning(path)))).toEqual(['element-not-in-manifest']);
    expect(codes(object('v1 ConfigMap a'))).toEqual([]);
  });

  test('an object that only stripping skips keeps its entry', () => {
    const skipping = (value) => deployment('web', undefined, { annotations: { 'krm-truce/skip': value } });
    expect(pointers('', skipping('true'), autoscaler('web'))).toEqual([]);
    expect(pointers('', skipping('strip-retained-fields'), autoscaler('web'))).toEqual(['/spec/replicas']);
  });

  test('not one whose owner may be absent', () => {
    const selective = autoscaler('web', { annotations: { 'configmanagement.gke.io/cluster-selector': 'prod' } });
    expect(piped('--for flux', deployment('web'), selective)).toMatchObject({
      entries: [],
      codes: ['owner-uncertain'],
    });
  });
});

describe('kustomize', () => {
  function repository(prod, staging, more = {}) {
    const box = new Sandbox({
      'base/kustomization.yaml': yaml({ resources: ['web.yaml'] }),
      'base/web.yaml': yaml(deployment('web'), webhook('policy')),
      'prod/kustomization.yaml': yaml({ resources: ['../base', 'hpa.yaml'], ...prod }),
      'prod/hpa.yaml': yaml(autoscaler('web')),
      'staging/kustomization.yaml': yaml({ resources: ['../base'], ...staging }),
      ...more,
    });
    box.must('git init -q && git add .');
    return box;
  }
  const PREFIXED = [{ namePrefix: 'prod-', namespace: 'shop' }, { namePrefix: 'staging-' }];
  const names = (entries) => entries.map(({ name }) => name);

  test('objects are named as the given overlay builds them, and a base as all its overlays do', () => {
    const box = repository(...PREFIXED);
    const { entries } = printed(box, 'prod --for argocd');
    expect(names(entries)).toEqual(['prod-policy', 'prod-web']);
    expect(entries[1]).toEqual(replicasOf('prod-web', 'shop'));
    expect(names(printed(box, 'base --for argocd').entries)).toEqual(['prod-policy', 'staging-policy', 'prod-web']);
  });

  test('an overlay that another includes still stands for its base', () => {
    const box = repository(...PREFIXED, {
      'eu/kustomization.yaml': yaml({ resources: ['../prod'], nameSuffix: '-eu' }),
    });
    expect(names(printed(box, 'prod --for argocd').entries)).toEqual(['prod-policy-eu', 'prod-web-eu']);
  });

  test('an entry that would also cover an overlay without the owner is left out', () => {
    const box = repository({}, {});
    const { entries, codes } = printed(box, '--for argocd');
    expect([names(entries), codes]).toEqual([['policy'], ['deployments-disagree']]);
    expect(names(printed(box, 'prod --for argocd').entries)).toEqual(['policy', 'web']);
  });

  test('a remote base gets a warning', () => {
    const box = repository({ resources: ['hpa.yaml', 'https://example.com/remote'] }, {});
    expect(printed(box, 'prod --for argocd').codes).toEqual(['objects-out-of-sight']);
  });

  test('--into takes only what that object deploys, under the names that it gives', () => {
    const source = { path: 'prod', kustomize: { nameSuffix: '-1' } };
    const box = repository(...PREFIXED, { 'app.yaml': yaml(application({ source })) });
    expect(truce(box, 'ignore-rules . --into app.yaml')).toMatchObject({ codes: [], changed: ['app.yaml'] });
    expect(names(documents(box.read('app.yaml'))[0].spec.ignoreDifferences)).toEqual(['prod-policy-1', 'prod-web-1']);
  });

  test.each([
    application({ source: { path: 'prod', kustomize: { namePrefix: 'x-' } } }),
    kustomization({ path: './prod', namePrefix: 'x-' }),
  ])("the prefix of the $kind replaces its folder's, and leaves the suffix", (holder) => {
    const box = repository({ namePrefix: 'prod-', nameSuffix: '-a' }, {}, { 'app.yaml': yaml(holder) });
    box.must('truce ignore-rules prod --into app.yaml');
    expect(box.read('app.yaml')).toContain('name: x-web-a\n');
  });

  test('--into warns if it is given another overlay than its own, but not of a finished build', () => {
    const files = { 'app.yaml': yaml(application({ source: { path: 'prod' } })), 'built.yaml': scaled('prod-web') };
    const box = repository(...PREFIXED, files);
    expect(truce(box, 'ignore-rules staging --into app.yaml --diff').codes).toEqual(['app.yaml deploys-other-folder']);
    expect(truce(box, 'ignore-rules built.yaml --into app.yaml --diff').codes).toEqual([]);
  });

  test("an overlay's namespace is left off a custom resource that may have none", () => {
    const issuer = (name) => object(`example.com/v1 Issuer ${name}`, { spec: { a: 1 } }, owning('spec.a'));
    const box = repository({ namespace: 'shop' }, {}, { 'base/web.yaml': yaml(issuer('a'), issuer('other/b')) });
    const { entries } = printed(box, 'prod --for argocd');
    expect(entries.map(({ name, namespace }) => [name, namespace])).toEqual([
      ['a', undefined],
      ['b', 'shop'],
    ]);
  });

  test('but stays where it keeps the entry off a namesake without the owner', () => {
    const rollout = object('example.com/v1 Rollout web', { spec: { replicas: 2 } });
    const hpa = object('autoscaling/v2 HorizontalPodAutoscaler web', {
      spec: { scaleTargetRef: { apiVersion: 'example.com/v1', kind: 'Rollout', name: 'web' } },
    });
    const files = { 'base/web.yaml': yaml(rollout), 'prod/hpa.yaml': yaml(hpa) };
    const box = repository({ namespace: 'prod' }, { namespace: 'staging' }, files);
    expect(printed(box, '--for argocd')).toMatchObject({ entries: [{ name: 'web', namespace: 'prod' }], codes: [] });
  });

  test('a field whose entry is held back does not count as nothing to ignore', () => {
    const box = repository({}, {}, { 'base/web.yaml': yaml(deployment('web')) });
    const { codes, stderr } = printed(box, '--for argocd');
    expect(codes).toEqual(['deployments-disagree']);
    expect(stderr).not.toContain('nothing-to-ignore');
  });

  test("a Flux Kustomization's namespace is followed in a plain folder, and missed in a pipe with a warning", () => {
    const holder = yaml(kustomization({ path: './plain', targetNamespace: 'live', ignore: [] }));
    const box = repository({}, {}, { 'sync.yaml': holder, 'plain/web.yaml': scaled('shop/web') });
    expect(truce(box, 'ignore-rules plain --into sync.yaml').codes).toEqual([]);
    expect(documents(box.read('sync.yaml'))[0].spec.ignore).toMatchObject([{ target: { namespace: 'live' } }]);
    expect(printed(box, '- --into sync.yaml --diff', scaled('shop/web')).codes).toEqual([
      'entry-misses-object',
      'entry-removed',
    ]);
  });
});

describe('--into', () => {
  const INTO = 'ignore-rules app --into sync.yaml';
  const specOf = (box) => documents(box.read('sync.yaml'))[0].spec;
  const codesOf = (box) => truce(box, INTO).findings.map(({ code }) => code);

  /** Also checks that a second run changes nothing, and gives no information. */
  function spliced(holder, manifests = scaled('shop/web')) {
    const box = new Sandbox({ 'sync.yaml': yaml(holder), 'app/web.yaml': manifests });
    const codes = codesOf(box);
    expect(box.must(`truce ${INTO} --check`).stdout).toMatch(/^sync.yaml: 0 files would change.*\n$/);
    return { box, codes, spec: specOf(box) };
  }

  const BY_HAND = `# The shop.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: 'shop'   # ours
spec:
  ignoreDifferences:
    # Set by the on-call.
    - {kind: ConfigMap, jsonPointers: [/data/limit]}
  syncPolicy:
    syncOptions: [CreateNamespace=true]
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
`;

  test.each(['\n', '\r\n'])('keeps every other byte, with the line end %j', (end) => {
    const box = new Sandbox({ 'sync.yaml': BY_HAND.replaceAll('\n', end), 'app/web.yaml': scaled('shop/web') });
    expect(truce(box, `${INTO} --check`)).toMatchObject({ status: 1, changed: [] });
    const patched = box.clone();
    patched.must(`truce ${INTO} --diff | git apply`);
    expect(truce(box, `${INTO} --fail-on-change`)).toMatchObject({ status: 1, changed: ['sync.yaml'] });
    expect(patched.files()).toEqual(box.files());
    const [digests] = /(?<=ignore-rules: )\S+/.exec(box.read('sync.yaml'));
    const expected = BY_HAND.replace('# ours\n', `$&  annotations:\n    krm-truce/ignore-rules: ${digests}\n`)
      .replace(
        '[/data/limit]}\n',
        `$&    - group: apps
      kind: Deployment
      name: web
      namespace: shop
      jsonPointers:
        - /spec/replicas
`,
      )
      .replace('CreateNamespace=true', '$&, RespectIgnoreDifferences=true');
    expect(box.read('sync.yaml')).toBe(expected.replaceAll('\n', end));
  });

  test('knows its own entries after a formatter, and replaces only those', () => {
    const box = new Sandbox({
      'sync.yaml': BY_HAND,
      'app/web.yaml': scaled('shop/web') + '---\n' + yaml(webhook('a')),
    });
    box.must(`truce ${INTO}`);
    const sortKeys = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
    const asSortedJson = JSON.stringify(documents(box.read('sync.yaml'))[0], sortKeys, 2);
    for (const text of [box.must(`${ROOT}/node_modules/.bin/prettier sync.yaml`).stdout, asSortedJson]) {
      const copy = box.clone().write({ 'sync.yaml': text });
      expect(truce(copy, INTO).changed).toEqual([]);
      copy.write({ 'app/web.yaml': scaled('shop/cart') }).must(`truce ${INTO}`);
      expect(specOf(copy).ignoreDifferences).toEqual([
        { kind: 'ConfigMap', jsonPointers: ['/data/limit'] },
        replicasOf('cart', 'shop'),
      ]);
    }
  });

  test('JSON stays JSON', () => {
    const box = new Sandbox({ 'sync.json': JSON.stringify(application(), null, 2), 'app/a.yaml': yaml(webhook('a')) });
    box.must('truce ignore-rules app --into sync.json');
    expect(JSON.parse(box.read('sync.json')).spec.ignoreDifferences[0].jqPathExpressions).toEqual([
      '.webhooks[]? | select(.name == "a.example") | .clientConfig.caBundle',
    ]);
  });

  test('an entry that the user wrote or edited is never repeated or removed', () => {
    const own = replicasOf('web', 'shop');
    const { box, spec } = spliced(
      application({ ignoreDifferences: [own] }),
      scaled('shop/web') + '---\n' + scaled('shop/cart'),
    );
    expect(spec.ignoreDifferences).toEqual([own, replicasOf('cart', 'shop')]);
    box.edit('sync.yaml', 'name: cart', 'name: basket').write({ 'app/web.yaml': yaml(deployment('web')) });
    box.must(`truce ${INTO}`);
    expect(specOf(box).ignoreDifferences).toEqual([own, replicasOf('basket', 'shop')]);
  });

  test('with nothing to ignore, its entries and its annotation go, and nothing is added', () => {
    const nothing = yaml(deployment('web'));
    const { box } = spliced(kustomization({ prune: true }));
    box.write({ 'app/web.yaml': nothing }).must(`truce ${INTO}`);
    expect(box.read('sync.yaml')).toBe(yaml(kustomization({ prune: true })));
    expect(spliced(application(), nothing).spec).toEqual({});
  });

  test('the comments of a list outlive its entries', () => {
    const comments = ['# Off for now:', '# - kind: Service', '# - ServerSideApply=true'];
    const spec = `spec:
  project: shop
  ignoreDifferences:
    ${comments[0]}
    ${comments[1]}
  syncPolicy:
    syncOptions:
      ${comments[2]}
`;
    const holder = yaml(object('argoproj.io/v1alpha1 Application shop')) + spec;
    const box = new Sandbox({ 'sync.yaml': holder, 'app/web.yaml': scaled('shop/web') });
    box.must(`truce ${INTO}`);
    box.write({ 'app/web.yaml': yaml(deployment('web')) }).must(`truce ${INTO}`);
    expect(box.read('sync.yaml').match(/#.*/g)).toEqual(comments);
    expect(specOf(box)).toEqual({ project: 'shop' });
  });

  test.each([application(), release()])('an entry of the $kind gains a path where it stands', (holder) => {
    const web = (spec) =>
      yaml(
        deployment(
          'shop/web',
          spec,
          owning(
            Object.keys(spec)
              .map((key) => `spec.${key}`)
              .join(),
          ),
        ),
      );
    const { box } = spliced(holder, web({ replicas: 1 }));
    const [indent] = /^ *(?=- (group|target))/m.exec(box.read('sync.yaml'));
    box.edit('sync.yaml', '- /spec/replicas\n', `- /spec/replicas # stays\n${indent}- {kind: Mine}\n`);
    const withoutDigests = () => box.read('sync.yaml').replace(/ignore-rules: .*/, '');
    const expected = withoutDigests().replace(/( *)- \/spec\/replicas # stays\n/, '$&$1- /spec/paused\n');
    box.write({ 'app/web.yaml': web({ replicas: 1, paused: true }) }).must(`truce ${INTO}`);
    expect(withoutDigests()).toBe(expected);
    expect(truce(box, `${INTO} --check`).status).toBe(0);
  });

  test('an ApplicationSet gets them in its template, with no braces of ours', () => {
    const set = object('argoproj.io/v1alpha1 ApplicationSet shop', {
      spec: { template: { spec: { project: '{{p}}' } } },
    });
    const { spec } = spliced(set, yaml(object('a.b/v1 C c', { spec: { '{{x}}': 1 } }, owning("spec['{{x}}']"))));
    expect(spec.template.spec).toEqual({
      project: '{{p}}',
      ignoreDifferences: [{ group: 'a.b', kind: 'C', name: 'c', jqPathExpressions: ['.spec["\\u007b\\u007bx}}"]'] }],
      syncPolicy: { syncOptions: ['RespectIgnoreDifferences=true'] },
    });
  });

  const RESPECT = 'RespectIgnoreDifferences=true';
  const OUT_OF_SYNC_ONLY = 'ApplyOutOfSyncOnly=true';
  const withOptions = (syncOptions, rest) => application({ syncPolicy: { syncOptions }, ...rest });

  test.each([
    [[RESPECT], scaled('web'), [RESPECT], []],
    [['RespectIgnoreDifferences=false'], scaled('web'), ['RespectIgnoreDifferences=false'], ['entries-switched-off']],
    [[], yaml(ROUTES), [OUT_OF_SYNC_ONLY], ['list-would-freeze']],
    [[RESPECT], yaml(ROUTES), [RESPECT], ['list-is-frozen']],
  ])("Argo CD's options %j, case %#", (before, manifests, after, codes) => {
    expect(spliced(withOptions(before), manifests)).toMatchObject({
      codes,
      spec: { syncPolicy: { syncOptions: after } },
    });
  });

  test.each([{ jqPathExpressions: ['.spec.http[].route[0].weight'] }, { jsonPointers: ['/spec/http/0'] }])(
    "the user's entry %j does not come to freeze a list",
    (paths) => {
      const ignoreDifferences = [{ group: 'networking.istio.io', kind: 'VirtualService', ...paths }];
      const { spec, codes } = spliced(withOptions([], { ignoreDifferences }));
      expect([spec.syncPolicy.syncOptions, codes]).toEqual([[OUT_OF_SYNC_ONLY], ['list-would-freeze']]);
    },
  );

  test('the option that it set is taken back once it would freeze a list', () => {
    const { box } = spliced(application());
    expect(codesOf(box.write({ 'app/routes.yaml': yaml(ROUTES) }))).toEqual(['list-would-freeze']);
    expect(specOf(box).syncPolicy.syncOptions).toEqual([OUT_OF_SYNC_ONLY]);
  });

  test.each([
    [yaml(ROUTES), OUT_OF_SYNC_ONLY, scaled('web'), RESPECT],
    [scaled('web'), RESPECT, yaml(ROUTES), OUT_OF_SYNC_ONLY],
  ])("its option stays its own while only the user's entries are left, case %#", (first, before, last, after) => {
    const { box } = spliced(
      application({ ignoreDifferences: [{ kind: 'ConfigMap', jsonPointers: ['/data'] }] }),
      first,
    );
    box.write({ 'app/web.yaml': yaml(deployment('web')) }).must(`truce ${INTO}`);
    expect(specOf(box).syncPolicy.syncOptions).toEqual([before]);
    box.write({ 'app/web.yaml': last }).must(`truce ${INTO}`);
    expect(specOf(box).syncPolicy.syncOptions).toEqual([after]);
  });

  test("its option goes with the last entry, and the user's stays", () => {
    const { box } = spliced(withOptions([RESPECT.replace('true', 'false')]), yaml(ROUTES));
    box.write({ 'app/web.yaml': yaml(deployment('web')) }).must(`truce ${INTO}`);
    expect(box.read('sync.yaml')).toBe(yaml(withOptions(['RespectIgnoreDifferences=false'])));
  });

  test.each([application(), release()])('names what a run takes out of the $kind', (holder) => {
    const map = (paths) => object('v1 ConfigMap shop/a.b', { data: { x: '', y: '' } }, owning(paths));
    const { box } = spliced(holder, `${scaled('shop/web')}---\n${yaml(map('data.x'))}`);
    const removed = (...items) =>
      truce(box.write({ 'app/web.yaml': yaml(...items) }), INTO).findings.map(
        ({ code, message }) => `${code} ${message}`,
      );
    expect(removed(map('data.x, data.y'))).toEqual([
      expect.stringMatching(/^entry-removed .*\/spec\/replicas of Deployment shop\/web/),
    ]);
    expect(removed(map('data.y'))).toEqual([expect.stringMatching(/ignores \/data\/x of ConfigMap shop\/a\.b,/)]);
    expect(removed(map('data.y'))).toEqual([]);
  });

  test('an entry that only loses its namespace is not named as removed', () => {
    const { box } = spliced(application());
    expect(codesOf(box.write({ 'app/web.yaml': scaled('web') }))).toEqual([]);
    expect(specOf(box).ignoreDifferences).toEqual([replicasOf('web')]);
  });

  test('a file that also holds a Secret is only named by --diff', () => {
    const secret = object('v1 Secret repo', { stringData: { password: 'hunter2' } });
    const text = `${yaml(application({ project: 'a' }))}---\nstringData: {password: hunter2}\n${yaml({ ...secret, stringData: undefined })}`;
    const box = new Sandbox({ 'sync.yaml': text, 'app/web.yaml': scaled('web') });
    expect(box.run(`truce ${INTO} --diff`).stderr).toContain('would update sync.yaml');
    for (const format of ['text', 'json', 'github']) {
      expect(box.run(`truce ${INTO} --diff --format ${format}`).output).not.toContain('hunter2');
    }
  });

  test.each([
    [undefined, 'warn', []],
    ['enabled', 'enabled', []],
    ['disabled', 'disabled', ['entries-switched-off']],
  ])("a HelmRelease's mode %s becomes %s", (before, mode, codes) => {
    const driftDetection = { mode, ignore: [{ paths: ['/spec/replicas'] }] };
    expect(spliced(release({ driftDetection: { mode: before } }))).toMatchObject({ codes, spec: { driftDetection } });
  });

  test('a Flux Kustomization is warned of the version once', () => {
    const { box, codes, spec } = spliced(kustomization());
    expect(spec.ignore).toMatchObject([{ paths: ['/spec/replicas'] }]);
    expect([codes, codesOf(box)]).toEqual([['needs-flux-2-9'], []]);
  });

  test.each(
    [
      ['into-needs-manifests', {}, 'ignore-rules --into sync.yaml'],
      ['no-manifests', { 'app/web.yaml': '' }],
      ['no-manifests', {}, 'ignore-rules - --into sync.yaml'],
      ['no-manifests', {}, 'ignore-rules sync.yaml --into sync.yaml'],
      ['invalid-yaml', { 'app/more.yaml': 'apiVersion: v1\nkind: [' }],
      ['unknown-setting', {}, `${INTO} -- path=a`],
      ['path-malformed', { 'app/more.yaml': yaml(object('v1 ConfigMap a', {}, owning('data[?'))) }],
      ['no-syncer-object', {}, `${INTO} --for flux`],
      ['no-syncer-object', { 'sync.yaml': yaml(application(), release()) }],
      ['setting-is-no-list', { 'sync.yaml': yaml(application({ ignoreDifferences: { kind: 'A' } })) }],
      ['wrong-shape', { 'sync.yaml': yaml(application({ syncPolicy: 'auto' })) }],
      ['syncer-file-not-editable', { 'sync.yaml': yaml({ ...application(), sops: { mac: 'x' } }) }],
      ['syncer-file-not-editable', { 'sync.yaml': `${yaml(application())}{{- if .a }}\nb: 1\n{{- end }}\n` }],
      ['file-error', {}, 'ignore-rules app --into missing.yaml'],
      ['not-a-regular-file', {}, 'ignore-rules app --into app'],
    ].map(([code, files, words = INTO]) => [code, words, files]),
  )('%s leaves the file as it is: %s', (name, words, files) => {
    const box = new Sandbox({ 'sync.yaml': yaml(application()), 'app/web.yaml': scaled('web'), ...files });
    const { status, findings, changed } = truce(box, words);
    expect([status, findings.map((each) => each.code), changed]).toEqual([2, [codeOf(name)], []]);
    expect(findings[0].message).toContain(wordsOf(name));
  });
});

test.each([
  ['', 'no-syncer'],
  ['--for argo', 'unknown-choice'],
  ['--for flux --check', 'option-needs-into'],
  ['- . --for flux', 'stdin-not-alone'],
  ['- --for flux', 'no-manifests'],
  ['--for flux -- limit', 'not-key-value'],
])('"ignore-rules %s" is the error %s, and prints no setting', (words, name) => {
  expect(printed(new Sandbox(), words)).toMatchObject({
    status: 2,
    stdout: '',
    codes: [codeOf(name)],
    stderr: expect.stringContaining(wordsOf(name)),
  });
});
