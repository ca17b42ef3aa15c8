import { describe, expect, test } from '@jest/globals';
import { configMap, FROM, namespace, plainCopy, settle } from '../../test/namespace-trees';
import { MANAGED_BY, object } from '../../test/objects';

const PAIR = [namespace('org'), namespace('a', 'org')];

describe('a SealedSecret', () => {
  const CLUSTER_WIDE = { 'sealedsecrets.bitnami.com/cluster-wide': 'true' };
  const sealed = (title, annotations = {}, template = {}) =>
    object(
      `bitnami.com/v1alpha1 SealedSecret ${title}`,
      { spec: { encryptedData: { key: 'QWdC' }, template } },
      { annotations },
    );
  const render = (...items) => settle([...PAIR, ...items], { types: 'SealedSecret' });

  test.each([
    ['of the default scope', sealed('org/x')],
    ['that is namespace-wide', sealed('org/x', { 'sealedsecrets.bitnami.com/namespace-wide': 'true' })],
    ['that is cluster-wide only in its template', sealed('org/x', {}, { metadata: { annotations: CLUSTER_WIDE } })],
  ])('%s gets a warning and no copy', (_, source) => {
    expect(render(source)).toMatchObject({ copies: [], codes: ['sealed-to-namespace'] });
  });

  test('that is cluster-wide is copied with its scope', () => {
    const { copies, codes } = render(sealed('org/x', CLUSTER_WIDE));
    expect([copies.map(({ metadata }) => metadata.annotations), codes]).toMatchObject([[CLUSTER_WIDE], []]);
  });

  test("does not conflict with a descendant's own", () => {
    expect(render(sealed('org/x'), sealed('a/x')).errors).toEqual([]);
  });

  test('keeps a copy that exists, until it is annotated or gone', () => {
    const copy = plainCopy(sealed('org/x'), 'a');
    expect(render(sealed('org/x'), copy)).toMatchObject({ copies: [copy], codes: ['sealed-to-namespace'] });
    const annotated = sealed('org/x', { 'propagate.hnc.x-k8s.io/none': 'true' });
    expect(render(annotated, copy)).toMatchObject({ copies: [], codes: [] });
    expect(render(copy)).toMatchObject({ copies: [], codes: [] });
  });
});

describe("a ServiceAccount's copy", () => {
  const references = (...names) => names.map((name) => ({ name }));
  const account = (title, fields) => object(`v1 ServiceAccount ${title}`, fields);
  const copyOf = (...items) =>
    settle([...PAIR, ...items], { types: 'ServiceAccount,Secret' }).copies.find(({ kind }) => kind !== 'Secret');

  test('leaves out tokens, known by their Secret or their generated name, and keeps other credentials', () => {
    const copy = copyOf(
      account('org/ci', {
        secrets: references('login', 'ci-token-x7k2p', 'ci-token-github', 'ci-token-owned', 'git'),
        imagePullSecrets: references('ci-dockercfg-9zq4w', 'ci-dockercfg-b2c4d', 'registry'),
      }),
      object('v1 Secret org/login', { type: 'kubernetes.io/service-account-token' }),
      object('v1 Secret org/ci-token-owned', { type: 'Opaque' }),
      object('v1 Secret org/ci-dockercfg-b2c4d', {}, { annotations: { 'kubernetes.io/service-account.name': 'ci' } }),
    );
    expect(copy.secrets).toEqual(references('ci-token-github', 'ci-token-owned', 'git'));
    expect(copy.imagePullSecrets).toEqual(references('registry'));
  });

  test('keeps a credential that its source inherits', () => {
    const secrets = references('ci-token-owned');
    const copy = copyOf(namespace('a1', 'a'), account('a/ci', { secrets }), object('v1 Secret org/ci-token-owned'));
    expect(copy.secrets).toEqual(secrets);
  });

  test('that names a token is mended, and its source is left alone', () => {
    const source = account('org/ci', { secrets: references('ci-token-x7k2p') });
    const { items } = settle([...PAIR, source, plainCopy(source, 'a')], { types: 'ServiceAccount' });
    expect(items).toEqual([...PAIR, source, plainCopy(account('org/ci'), 'a')]);
  });
});

describe("a syncer's tracking marks", () => {
  const MARKS = {
    'Argo CD': {
      labels: { 'argocd.argoproj.io/instance': 'org' },
      annotations: { 'argocd.argoproj.io/tracking-id': 'org:/ConfigMap:org/x' },
    },
    Flux: {
      labels: {
        'kustomize.toolkit.fluxcd.io/name': 'org',
        'kustomize.toolkit.fluxcd.io/namespace': 'flux-system',
        'helm.toolkit.fluxcd.io/name': 'org',
      },
    },
    Helm: { annotations: { 'meta.helm.sh/release-name': 'org', 'meta.helm.sh/release-namespace': 'org' } },
    'Config Sync': {
      labels: { 'configsync.gke.io/declared-version': 'v1' },
      annotations: {
        'configmanagement.gke.io/managed': 'enabled',
        'configsync.gke.io/resource-id': '_configmap_org_x',
        'configsync.gke.io/manager': ':root',
      },
    },
    ApplySet: {
      labels: { 'applyset.kubernetes.io/part-of': 'applyset-x-v1' },
      annotations: { 'applyset.kubernetes.io/tooling': 'kubectl/v1.33.1' },
    },
  };
  const source = (metadata) => object('v1 ConfigMap org/x', {}, metadata);
  const render = (...items) => settle([...PAIR, ...items], { types: 'ConfigMap' });

  test.each(Object.entries(MARKS))('of %s reach no new copy, and leave an old one', (_, marks) => {
    expect(render(source(marks)).copies).toEqual(render(source({})).copies);
    const { items } = render(source(marks), plainCopy(source(marks), 'a'));
    expect(items).toEqual([...PAIR, source(marks), plainCopy(source({}), 'a')]);
  });

  test.each(['Helm', 'configmanagement.gke.io'])(
    'include the managed-by label %s, but not one set on the copy',
    (manager) => {
      const marked = source({ labels: { [MANAGED_BY]: manager } });
      expect(render(marked).copies[0].metadata.labels).toEqual({ [FROM]: 'org' });
      expect(render(marked, plainCopy(marked, 'a')).copies).toEqual([plainCopy(marked, 'a')]);
    },
  );

  test('do not include what users tell a syncer', () => {
    const instructions = {
      labels: { 'app.kubernetes.io/instance': 'org', [MANAGED_BY]: 'kpt' },
      annotations: {
        'argocd.argoproj.io/sync-wave': '1',
        'kustomize.toolkit.fluxcd.io/prune': 'disabled',
        'helm.sh/resource-policy': 'keep',
        'configmanagement.gke.io/managed': 'disabled',
        'configsync.gke.io/cluster-name-selector': 'east',
      },
    };
    expect(render(source(instructions)).copies).toMatchObject([{ metadata: instructions }]);
  });
});

describe('a namespace that HNC leaves out', () => {
  const treeWith = (name) => [namespace('org'), namespace(name, 'org'), configMap('org/x'), configMap('org/y')];

  test.each(['kube-system', 'kube-public', 'kube-node-lease', 'hnc-system'])(
    '%s gets its copies, and one warning on every run',
    (name) => {
      const first = settle(treeWith(name), { types: 'ConfigMap' });
      expect(first.copies).toHaveLength(2);
      for (const { warnings } of [first, settle(first.items, { types: 'ConfigMap' })])
        expect(warnings).toEqual([expect.stringContaining(`copied into "${name}"`)]);
    },
  );

  test('is no warning when it is excluded', () => {
    const settings = { types: 'ConfigMap', exclude: '[{namespace: kube-system}]' };
    expect(settle(treeWith('kube-system'), settings)).toMatchObject({ copies: [], codes: [] });
  });
});
