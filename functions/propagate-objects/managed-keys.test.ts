import { describe, expect, test } from '@jest/globals';
import { anchor, configMap, externalRoot, FROM, HNC, namespace, settle } from '../../test/namespace-trees';
import { inFile, kptfile, LOCAL, object, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';

const RECORD = 'krm-truce/managed-labels';
const ANY = { managedLabels: '*', managedAnnotations: '*' };
const TREE = [namespace('org'), namespace('a', 'org'), namespace('a1', 'a')];

const pairs = (map) => Object.entries(map).map(([key, value]) => ({ key, value }));
const hierarchy = (name, spec) =>
  object(`${HNC} HierarchyConfiguration ${name}/hierarchy`, { spec }, { annotations: LOCAL });
const asking = (name, labels) => hierarchy(name, { labels: pairs(labels) });
const namespacesIn = ({ items }) => items.filter(({ kind }) => kind === 'Namespace');
const tiers = (result) => namespacesIn(result).map(({ metadata }) => metadata.labels?.tier);
/** The tree after `org` has handed down `tier: gold`. */
const goldTree = () => namespacesIn(settle([...TREE, asking('org', { tier: 'gold' })], ANY));

describe.each([
  ['labels', 'managedLabels', 'managedAnnotations'],
  ['annotations', 'managedAnnotations', 'managedLabels'],
])('spec.%s', (field, setting, otherSetting) => {
  const source = (map) => anchor('org/a', { [field]: pairs(map) });

  test('reach the Namespace and its descendants, follow their source, and go with it', () => {
    const valuesIn = (result) => namespacesIn(result).map(({ metadata }) => metadata[field]?.tier);
    const first = settle([...TREE, source({ tier: 'gold' })], { [setting]: 'tier' });
    expect([valuesIn(first), first.codes]).toEqual([[undefined, 'gold', 'gold'], []]);
    const second = settle([...namespacesIn(first), source({ tier: 'no' })], { [setting]: 'tier' });
    expect(valuesIn(second)).toEqual([undefined, 'no', 'no']);
    expect(settle(namespacesIn(second), { [setting]: 'tier' }).items).toEqual(TREE);
  });

  test(`are a warning unless ${setting} lists them`, () => {
    const items = [...TREE, source({ tier: 'gold' })];
    expect(settle(items, { [otherSetting]: '*' })).toMatchObject({
      items,
      warnings: [`no Namespace gets tier from here. List each key that is wanted in ${setting}.`],
    });
  });
});

describe('the allowed keys', () => {
  test.each([
    ['example.com/*', ['example.com/a']],
    ['*a', ['example.com/a', 'examplexcom/a', 'a']],
    ['a,ab', ['a', 'ab']],
  ])('%s allows %j', (managedLabels, keys) => {
    const source = asking('org', { 'example.com/a': '1', 'examplexcom/a': '1', a: '1', ab: '1' });
    const { metadataOf, codes } = settle([namespace('org'), source], { managedLabels });
    expect([Object.keys(metadataOf('org').labels), codes]).toEqual([keys, ['unmanaged-key']]);
  });

  test("are not given as HNC's regular expressions", () => {
    expect(settle(TREE, { managedLabels: 'example\\.com/.*' }).errors[0]).toContain('not a regular expression');
  });

  test.each([FROM, 'x.tree.hnc.x-k8s.io/depth', 'kubernetes.io/metadata.name', 'config.kubernetes.io/local-config'])(
    'never include %s',
    (key) => {
      const entries = pairs({ [key]: 'true' });
      const items = [...TREE, hierarchy('org', { labels: entries, annotations: entries })];
      expect(settle(items, ANY)).toMatchObject({ items, codes: ['unreadable-managed-key', 'unreadable-managed-key'] });
    },
  );

  test('leave a key as it is when they stop listing it', () => {
    for (const settings of [{}, { managedLabels: 'other' }])
      expect(settle(goldTree(), settings).items).toEqual(goldTree());
  });
});

describe('precedence', () => {
  test("the highest ancestor wins, and the descendant's value returns when that goes", () => {
    const own = asking('a', { tier: 'tin' });
    const both = settle([...TREE, asking('org', { tier: 'gold' }), own], ANY);
    expect(tiers(both)).toEqual(['gold', 'gold', 'gold']);
    expect(tiers(settle([...namespacesIn(both), own], ANY))).toEqual([undefined, 'tin', 'tin']);
  });

  test('an anchor wins over the HierarchyConfiguration of its namespace, in either order', () => {
    const sources = [anchor('org/a', { labels: pairs({ tier: 'gold' }) }), asking('a', { tier: 'tin', zone: 'x' })];
    for (const ordered of [sources, sources.toReversed()]) {
      const items = [...TREE, ...ordered, configMap('org/x', { select: 'tier=gold' })];
      const { metadataOf, copies } = settle(items, { ...ANY, types: 'ConfigMap' });
      expect([metadataOf('a').labels, copies.length]).toEqual([{ tier: 'gold', zone: 'x' }, 2]);
    }
  });

  test('a namespace that moves trades its keys', () => {
    const [org, a, a1] = goldTree();
    a.metadata.annotations['hnc.x-k8s.io/subnamespace-of'] = 'b';
    const sources = [asking('org', { tier: 'gold' }), asking('b', { zone: 'x' })];
    const { labels, annotations } = settle([org, a, a1, namespace('b'), ...sources], ANY).metadataOf('a1');
    expect([labels, annotations[RECORD]]).toEqual([{ zone: 'x' }, 'zone from b']);
  });

  test('an externally managed root hands down its own keys, and is left alone', () => {
    const root = inFile('root.yaml', externalRoot('org', { tier: 'gold', 'app.kubernetes.io/managed-by': 'kpt' }));
    const { items, metadataOf } = settle([root, TREE[1], asking('org', { tier: 'tin', zone: 'x' })], ANY);
    expect(items[0]).toEqual(root);
    expect(metadataOf('a').labels).toEqual({ tier: 'gold', zone: 'x' });
    expect(Object.keys(metadataOf('a').annotations)).toEqual(['hnc.x-k8s.io/subnamespace-of', RECORD]);
  });
});

describe('a key that the user wrote on a Namespace', () => {
  test.each([
    ['gold', []],
    ['tin', ['managed-key-conflict']],
  ])('keeps the value %s, also when the source goes', (tier, codes) => {
    const tree = [TREE[0], namespace('a', 'org', { tier, mine: '1' }), TREE[2]];
    const first = settle([...tree, asking('org', { tier: 'gold' })], ANY);
    expect([tiers(first), first.codes]).toEqual([['gold', tier, 'gold'], codes]);
    expect(settle(namespacesIn(first), ANY).items[1]).toEqual(tree[1]);
  });

  test('is not handed down', () => {
    const tree = [namespace('org', undefined, { tier: 'gold' }), TREE[1]];
    expect(settle(tree, ANY).items).toEqual(tree);
  });
});

describe('a key stays', () => {
  test.each([
    ['a map', { tier: 'gold' }],
    ['an entry without a key', [{ name: 'tier', value: 'gold' }]],
    ['an invalid key', pairs({ 'tier ': 'gold' })],
    ['an invalid value', pairs({ tier: 'solid gold' })],
    ['a list for a value', pairs({ tier: ['gold'] })],
  ])('when its source has %s, which is a warning', (_, labels) => {
    const items = [...goldTree(), hierarchy('org', { labels })];
    expect(settle(items, ANY)).toMatchObject({ items, codes: ['unreadable-managed-key'] });
  });

  test('on an excluded Namespace, and under an excluded source', () => {
    const items = [...goldTree(), asking('org', { tier: 'tin' })];
    expect(tiers(settle(items, { ...ANY, exclude: 'Namespace/a' }))).toEqual(['tin', 'gold', 'tin']);
    expect(settle(items, { ...ANY, exclude: 'HierarchyConfiguration' })).toMatchObject({ items, codes: [] });
  });

  test("in a folder that may be only part of the tree, even against a descendant's value", () => {
    const part = goldTree().slice(1);
    const result = settle([...part, asking('a', { tier: 'tin' })], ANY);
    expect([tiers(result), result.codes]).toEqual([
      ['gold', 'gold'],
      ['parent-outside', 'managed-keys-kept'],
    ]);
    expect(tiers(settle([kptfile('tree'), ...part], ANY))).toEqual([undefined, undefined]);
  });

  test('while its source may be in a file that was not read', () => {
    const box = new Sandbox({ 'tree.yaml': yaml(...goldTree()), 'org.YAML': yaml(asking('org', { tier: 'gold' })) });
    const before = box.files();
    expect(box.must('truce eval propagate-objects -- managedLabels=tier').stderr).toContain('managed-keys-kept');
    expect(box.files()).toEqual(before);
  });
});

test('selectors see a label that is not allowed, and none that has just gone', () => {
  const source = configMap('org/x', { select: 'tier=gold' });
  expect(settle([...TREE, asking('org', { tier: 'gold' }), source], { types: 'ConfigMap' }).copies).toHaveLength(2);
  expect(settle([...goldTree(), source], { ...ANY, types: 'ConfigMap' }).copies).toEqual([]);
});

test('keys do not leave an encrypted file, nor cross into another root package', () => {
  const source = hierarchy('org', { annotations: pairs({ owner: 'ENC[AES256_GCM,data:YQ==,type:str]' }) });
  const sops = { mac: 'ENC[AES256_GCM,data:Yg==,type:str]', version: '3.9.0' };
  const encrypted = [...TREE, inFile('org.yaml', { ...source, sops })];
  expect(settle(encrypted, ANY)).toMatchObject({ items: encrypted, codes: ['encrypted-file'] });

  const box = new Sandbox({
    'east/Kptfile': yaml(kptfile('east')),
    'east/org.yaml': yaml(TREE[0], asking('org', { tier: 'gold' })),
    'west/Kptfile': yaml(kptfile('west')),
    'west/a.yaml': yaml(TREE[1]),
  });
  const before = box.files();
  expect(box.must('truce eval propagate-objects -- managedLabels=tier').stderr).toContain('other-package');
  expect(box.files()).toEqual(before);
});

test('keys that can reach no Namespace are a warning', () => {
  const outside = hierarchy('a', { parent: 'org' });
  expect(settle([TREE[0], outside, asking('org', { tier: 'gold' })], ANY).codes).toEqual(['namespace-outside']);
  const misnamed = asking('org', { tier: 'gold' });
  misnamed.metadata.name = 'org';
  const items = [...TREE, misnamed];
  expect(settle(items, ANY)).toMatchObject({ items, codes: ['misnamed-hierarchy'] });
});

test.each([
  [ANY, { labels: pairs({ tier: 'gold' }) }, 'managed labels (tier)'],
  [ANY, { annotations: pairs({ tier: 'gold' }) }, 'managed annotations (tier)'],
  [{ treeLabels: 'true' }, {}, "its ancestors' depth labels"],
])('with %j, what %j puts on a namespace that HNC leaves out is a warning', (data, spec, what) => {
  const items = [namespace('org'), namespace('kube-system', 'org'), hierarchy('org', spec)];
  expect(settle(items, data).warnings).toEqual([expect.stringContaining(`${what} go on "kube-system"`)]);
  const excluded = settle(items, { ...data, exclude: 'Namespace/kube-system' });
  expect([excluded.items[1], excluded.codes]).toEqual([items[1], []]);
});

test('a typing error in spec.labels does not delete the copies that the label selected', () => {
  const data = { types: 'ConfigMap', ...ANY };
  const source = configMap('org/x', { select: 'tier' });
  const { copies } = settle([...TREE, source, asking('a', { tier: 'gold' })], data);
  expect(copies).toHaveLength(2);
  expect(settle([...TREE, source, ...copies, asking('a', { tier: 'not gold' })], data)).toMatchObject({
    copies,
    codes: ['unreadable-managed-key'],
  });
});
