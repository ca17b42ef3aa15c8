import { describe, expect, test } from '@jest/globals';
import { anchor, configMap, FROM, HNC, isCopy, namespace } from '../../test/namespace-trees';
import { inFile, kptfile, LOCAL, object, run, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import propagate from '.';

const TREE = [
  namespace('org'),
  namespace('a', 'org', { tier: 'gold' }),
  namespace('a1', 'a'),
  namespace('b', 'org', { tier: 'tin' }),
];

const render = (items, data = {}) => run(propagate, items, { types: 'ConfigMap', ...data });
const copies = ({ items }) =>
  items
    .filter(isCopy)
    .map(({ metadata, data }) => `${metadata.namespace}=${data?.value}`)
    .sort();

describe('every change of mode', () => {
  const MODES = ['propagate', 'ignore', 'remove', 'allowPropagate'];
  const sources = (value) => [
    namespace('org'),
    namespace('a', 'org'),
    configMap('org/plain', {}, `plain${value}`),
    configMap('org/asks', { all: 'true' }, `asks${value}`),
  ];
  const made = (mode, value) =>
    ({ propagate: [`a=asks${value}`, `a=plain${value}`], allowPropagate: [`a=asks${value}`] })[mode] ?? [];

  test.each(MODES.flatMap((from) => MODES.map((to) => [from, to])))(
    '%s to %s, while the sources change',
    (from, to) => {
      const first = render(sources(1), { types: `ConfigMap:${from.toUpperCase()}` });
      const second = render([...sources(2), ...first.items.filter(isCopy)], { types: `ConfigMap:${to}` });
      expect(copies(second)).toEqual(to === 'ignore' ? made(from, 1) : made(to, 2));
      expect(second.items.slice(0, 4)).toEqual(sources(2));
    },
  );
});

describe('exceptions', () => {
  test.each([
    [{}, 'a a1 b'],
    [{ select: 'tier=gold' }, 'a'],
    [{ select: 'tier in (gold, tin), !a.tree.hnc.x-k8s.io/depth' }, 'b'],
    [{ select: 'tier notin (gold)' }, 'a1 b'],
    [{ select: 'org.tree.hnc.x-k8s.io/depth==2' }, 'a1'],
    [{ select: 'kubernetes.io/metadata.name=b' }, 'b'],
    [{ select: ' tier = gold\n' }, 'a'],
    [{ treeSelect: ' a\n' }, 'a a1'],
    [{ treeSelect: 'a' }, 'a a1'],
    [{ treeSelect: 'a, !a1' }, 'a'],
    [{ none: 'T', all: 'true' }, ''],
    [{ none: '0' }, 'a a1 b'],
  ])('%j reaches "%s"', (exceptions, reached) => {
    expect(
      copies(render([...TREE, configMap('org/x', exceptions)]))
        .map((copy) => copy.replace('=1', ''))
        .sort()
        .join(' '),
    ).toBe(reached);
  });

  test.each([
    { select: 'tier!=gold' },
    { select: 'tier,' },
    { treeSelect: 'a,b' },
    { treeSelect: 'a,' },
    { none: 'yes' },
    { treeSelect: '!c1-' },
    { treeSelect: `!${'x'.repeat(64)}` },
    { treeSelect: ' ' },
    { select: '!a/b/c' },
    { select: 'l notin (a b)' },
    { none: ' false ' },
    { all: 'true\n' },
  ])('%j is a warning, makes no copies and deletes none', (exceptions) => {
    const source = configMap('org/x', exceptions, '2');
    expect(copies(render([...TREE, source]))).toEqual([]);
    const result = render([...TREE, source, ...render([...TREE, configMap('org/x')]).items.filter(isCopy)]);
    expect([copies(result), result.warnings]).toEqual([
      ['a1=1', 'a=1', 'b=1'],
      [expect.stringContaining('Correct the annotation')],
    ]);
  });

  test('some objects never propagate', () => {
    const never = [
      object('v1 ConfigMap org/a', {}, { finalizers: ['x'] }),
      object('v1 ConfigMap org/b', {}, { annotations: LOCAL }),
      object('v1 ConfigMap org/c', {}, { annotations: { 'openshift.io/description': '' } }),
      object('v1 ConfigMap org/d', {}, { labels: { 'cattle.io/creator': 'norman' } }),
      object('v1 ConfigMap org/e', {}, { labels: { 'cli-utils.sigs.k8s.io/inventory-id': 'x' } }),
      configMap('org/kube-root-ca.crt', { all: 'true' }),
      object('v1 Secret org/f', { type: 'helm.sh/release.v1' }),
      object('kpt.dev/v1alpha1 ResourceGroup org/g'),
    ];
    expect(copies(render([...TREE, ...never], { types: 'ConfigMap,Secret,ResourceGroup' }))).toEqual([]);
  });

  test('only --verbose says why', () => {
    const binding = object(
      'rbac.authorization.k8s.io/v1 RoleBinding org/owners',
      {},
      { labels: { 'cattle.io/creator': 'norman' }, annotations: { 'propagate.hnc.x-k8s.io/all': 'true' } },
    );
    const box = new Sandbox({ 'tree.yaml': yaml(...TREE, binding) });
    expect(box.must('truce eval propagate-objects --verbose').stdout).toContain(
      "RoleBinding org/owners: never copied, because it has Rancher's label cattle.io/creator=norman.",
    );
    expect(box.must('truce eval propagate-objects').stdout).not.toContain('never');
    expect(render([...TREE, binding]).results.map(({ tags }) => tags.code)).toEqual(['propagated']);
  });

  test("where the ancestor's object is excluded, a descendant's own is a source", () => {
    expect(
      copies(render([...TREE, configMap('org/x', { treeSelect: '!a' }, 'org'), configMap('a/x', {}, 'a')])),
    ).toEqual(['a1=a', 'b=org']);
  });

  test('exclude freezes copies and keeps new ones away', () => {
    const old = render([...TREE, configMap('org/x')]).items.filter(isCopy);
    expect(copies(render([...TREE, configMap('org/x', {}, '2'), ...old], { exclude: '[{namespace: a}]' }))).toEqual([
      'a1=2',
      'a=1',
      'b=2',
    ]);
    expect(copies(render([...TREE, ...old], { include: '[{namespace: org}]' }))).toEqual([]);
  });
});

describe('the tree', () => {
  test('two parents are an error that shows both links', () => {
    const hierarchy = inFile('h.yaml', object(`${HNC} HierarchyConfiguration a/hierarchy`, { spec: { parent: 'b' } }));
    expect(render([inFile('n.yaml', TREE[1]), hierarchy]).errors).toEqual([
      expect.stringContaining('a -> org in n.yaml, and a -> b in h.yaml'),
    ]);
  });

  test('a namespace name cannot lead out of the folder', () => {
    expect(render([object(`${HNC} SubnamespaceAnchor org/x`, {}, { name: '../x' })]).errors[0]).toContain(
      'not a valid namespace name',
    );
  });

  test('a parent outside the package is a warning', () => {
    expect(render([TREE[1]]).warnings).toEqual([expect.stringContaining('"org" is outside this package')]);
  });

  test('a generated Namespace goes with its anchor, unless it is in use, and gives way to a declared one', () => {
    const base = [namespace('org'), configMap('org/x')];
    const generated = render([...base, anchor('org/a')]).items.slice(3);
    expect(generated.map(({ kind }) => kind)).toEqual(['Namespace', 'ConfigMap']);
    expect(render([...base, ...generated]).items).toEqual(base);
    expect(render([...base, configMap('a/own'), ...generated]).items.at(-1)).toEqual(generated[0]);
    expect(render([...base, anchor('org/a'), namespace('a'), ...generated]).items.slice(3)).toEqual([
      namespace('a'),
      generated[1],
    ]);
  });

  test('tree labels follow a move', () => {
    const [, moved] = render([namespace('b'), namespace('a', 'b', { 'org.tree.hnc.x-k8s.io/depth': '1' })], {
      treeLabels: 'true',
    }).items;
    expect(moved.metadata.labels).toEqual({ 'a.tree.hnc.x-k8s.io/depth': '0', 'b.tree.hnc.x-k8s.io/depth': '1' });
  });

  test("the older HNCConfiguration works, and so does a type that only the package's objects show", () => {
    const config = object(
      `${HNC} HNCConfiguration config`,
      { spec: { types: [{ apiVersion: 'example.com/v1', kind: 'Policy' }] } },
      { annotations: LOCAL },
    );
    const plural = { ...config, spec: { resources: [{ group: 'example.com', resource: 'policies' }] } };
    for (const each of [config, plural])
      expect(copies(run(propagate, [...TREE, each, object('example.com/v1 Policy org/x')]))).toHaveLength(3);
  });
});

describe('a copy whose source is not in the input', () => {
  const whole = render([namespace('org'), anchor('org/a'), configMap('org/x')]).items;
  const generated = whole.slice(3);
  const [, copy] = generated;

  test.each([
    ['only what was generated', generated],
    ['its own Namespace, still linked to a parent outside', [namespace('a', 'org'), copy]],
  ])('stays, with a warning, in a folder that holds %s', (_, items) => {
    const result = render(items);
    expect(result.items).toEqual(items);
    expect(result.warnings).toContainEqual(expect.stringContaining('may be only part of the tree'));
  });

  test.each([
    ['a Kptfile', [kptfile('shop'), copy]],
    ["its source's Namespace", [namespace('org'), copy]],
    ['its own Namespace, without the link', [namespace('a'), copy]],
    ["its own Namespace, and others of the source's objects", [namespace('a', 'org'), object('v1 Pod org/p'), copy]],
  ])('goes from a folder that holds %s', (_, items) => {
    expect(copies(render(items))).toEqual([]);
  });

  test('goes anywhere in the mode remove', () => {
    expect(copies(render([copy], { types: 'ConfigMap:remove' }))).toEqual([]);
  });
});

describe('a copy', () => {
  const PAIR = [namespace('org'), namespace('con', 'org')];
  const PATH = 'internal.config.kubernetes.io/path';

  test('inherits neither ids, ownership nor unpropagated keys', () => {
    const annotations = Object.fromEntries(
      [
        'kept',
        'secret',
        'config.k8s.io/id',
        'config.k8s.io/owning-inventory',
        'internal.kpt.dev/upstream-identifier',
        'internal.config.kubernetes.io/package-path',
      ].map((key) => [key, '1']),
    );
    const source = object('v1 ConfigMap org/x', {}, { uid: '1', labels: { kept: '1', argo: '1' }, annotations });
    const { metadata } = render([...PAIR, source], {
      unpropagatedLabels: 'argo',
      unpropagatedAnnotations: 'secret',
    }).items.at(-1);
    const path = 'propagated/con_/configmap_x.yaml';
    expect(metadata).toEqual({
      name: 'x',
      namespace: 'con',
      labels: { kept: '1', [FROM]: 'org' },
      annotations: { kept: '1', [PATH]: path, 'config.kubernetes.io/path': path },
    });
  });

  test('has a safe file name of its own, whatever it is called', () => {
    const names = ['a:b', 'a-b', 'a_b', 'A-b', '../x', 'a\\b', '名', '..', 'x'.repeat(253), `${'x'.repeat(252)}y`];
    const roles = names.map((name) => object('rbac.authorization.k8s.io/v1 Role org/x', {}, { name }));
    const { items } = render([...PAIR, ...roles, object('example.com/v1 Role org/a-b')], { types: 'Role' });
    const paths = items.filter(isCopy).map(({ metadata }) => metadata.annotations[PATH]);
    expect(new Set(paths).size).toBe(names.length + 1);
    for (const path of paths) expect(path).toMatch(/^propagated\/con_\/[a-z\d_.-]{1,100}\.yaml$/);
  });
});
