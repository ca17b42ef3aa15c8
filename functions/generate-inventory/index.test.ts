import { createHash } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { inFile, kptfile, LOCAL, object, run } from '../../test/objects';
import generateInventory from '.';

const ID = 'cli-utils.sigs.k8s.io/inventory-id';
const PACKAGE = 'krm-truce/package';
const SHOP = kptfile('shop');
const group = (annotations = {}, body = {}, id = 'abc') =>
  object('kpt.dev/v1alpha1 ResourceGroup old/name', body, { labels: { [ID]: id }, annotations });
const template = object('v1 ConfigMap old/name', {}, { labels: { [ID]: 'abc' } });
const block = { inventory: { name: 'name', namespace: 'old', inventoryID: 'abc' } };

const generate = (items, data) => {
  const result = run(generateInventory, items, data);
  const inventory = result.items.findLast((item) => item.metadata.labels?.[ID]);
  const { name, namespace, labels } = inventory?.metadata ?? {};
  return {
    ...result,
    inventory,
    identity: [namespace, name, labels?.[ID]],
    members: inventory?.spec?.resources?.map((each) => each.name),
  };
};
const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 40);

describe('identity', () => {
  test.each([
    [['v1 Pod a/x', 'v1 Namespace b'], {}, 'a'],
    [['v1 Pod a/x', 'v1 Pod b/y'], {}, 'default'],
    [['v1 Pod x'], { defaultNamespace: 'c' }, 'c'],
    [['v1 Pod a/x'], { namespace: 'd' }, 'd'],
  ])('%j with %j lives in %s', (titles, data, namespace) => {
    expect(generate([SHOP, ...titles.map((title) => object(title))], data).identity).toEqual([
      namespace,
      'shop',
      expect.stringMatching(/^[\da-f]{40}$/),
    ]);
  });

  test('a new id depends on the members, in any order and any files, and then stays', () => {
    const [a, b, c] = ['a', 'b', 'c'].map((name) => object(`v1 Pod shop/${name}`));
    const first = generate([SHOP, a, b]);
    expect(first.identity).toEqual(['shop', 'shop', hash('shop/shop\n\0Pod\0shop\0a\n\0Pod\0shop\0b')]);
    expect(generate([inFile('z/z.yaml', b), a, a, SHOP], { members: 'false' }).identity).toEqual(first.identity);
    expect(generate([...first.items, c]).identity).toEqual(first.identity);
    expect(generate([SHOP, a, c]).identity[2]).not.toBe(first.identity[2]);
    expect(generate([SHOP, a, c], { id: 'mine' }).identity[2]).toBe('mine');
  });

  test('identity=new gives the id that a new inventory would get', () => {
    const pod = object('v1 Pod shop/a');
    const renewed = generate([SHOP, pod, group({ [PACKAGE]: 'blue' })], { identity: 'new' });
    expect(renewed.identity).toEqual(generate([SHOP, pod]).identity);
  });

  test.each([
    ['no Kptfile', [object('v1 Pod a')], {}, 'nothing stable'],
    ["only a subpackage's Kptfile", [inFile('sub/Kptfile', SHOP)], {}, 'nothing stable'],
    ['a bad name', [SHOP], { name: 'Bad_Name' }, 'DNS subdomain'],
    ['a long id', [SHOP], { id: 'a'.repeat(64) }, 'label value'],
    ['a bad id in the file', [SHOP, group({}, {}, 'bad id!')], {}, 'is not a label value'],
    ['another name', [SHOP, inFile('rg.yaml', group())], { name: 'other' }, 'the inventory in rg.yaml has "name"'],
    [
      'two groups',
      [SHOP, inFile('a.yaml', group(LOCAL)), inFile('dir/b.yaml', group())],
      {},
      'a.yaml (ResourceGroup old/name), dir/b.yaml',
    ],
    ['a group and a block', [kptfile('shop', [], block), group()], {}, 'its inventory block'],
    ['a group and a template', [SHOP, group(), template], {}, 'has 2 inventories'],
    ['a conversion', [SHOP, template], { format: 'ResourceGroup' }, 'kpt live migrate'],
    ['converting a block', [kptfile('shop', [], block)], { format: 'ResourceGroup' }, 'kpt live migrate'],
    [
      'a new identity that is the old one',
      [SHOP, group({ [PACKAGE]: 'blue' })],
      { identity: 'new', id: 'abc' },
      'would share',
    ],
    [
      'selectors',
      [object('v1 Pod a', {}, { annotations: { 'internal.config.kubernetes.io/kpt-resource-id': '1' } })],
      { name: 'a' },
      'whole package',
    ],
  ])('%s is an error', (_, items, data, message) => {
    expect(generate(items, data)).toMatchObject({ exitCode: 1, items, errors: [expect.stringContaining(message)] });
  });

  test("a subpackage's inventory is neither the root's nor a member", () => {
    const { identity, members } = generate([
      SHOP,
      inFile('sub/Kptfile', kptfile('sub')),
      inFile('sub/rg.yaml', group()),
      inFile('sub/a.yaml', object('v1 Pod a/a')),
    ]);
    expect([identity[1], members]).toEqual(['shop', ['a']]);
  });

  test('a renamed package keeps its identity, and a copy gets a new one without a prune preview', () => {
    const items = [
      SHOP,
      group({ [PACKAGE]: 'blue' }, { spec: { resources: [{ group: '', kind: 'Pod', namespace: 'a', name: 'blue' }] } }),
    ];
    const [kept, renewed] = ['keep', 'new'].map((identity) => generate(items, { identity }));
    expect(kept.identity).toEqual(['old', 'name', 'abc']);
    expect(renewed.identity).toEqual(['default', 'shop', hash('default/shop')]);
    expect(renewed.infos.join()).not.toContain('no longer');
    for (const { items: output } of [kept, renewed]) {
      for (const data of [{}, { identity: 'new' }])
        expect(generate(output, data)).toMatchObject({ exitCode: 0, items: output });
    }
  });

  test('identity in the pipeline, and an id that Config Sync would claim, are warnings', () => {
    const left = kptfile('shop', [{ exec: 'truce-generate-inventory', configMap: { identity: 'keep' } }]);
    expect(generate([left], { identity: 'keep' }).warnings).toEqual([expect.stringContaining('meant for one eval')]);
    expect(generate([SHOP], { id: 'default_shop' }).warnings).toEqual([expect.stringContaining('one of its own')]);
  });

  test("a Kptfile's block stays the inventory", () => {
    const { items } = generate([kptfile('shop', [], block), object('v1 Pod a/a')]);
    expect(items).toHaveLength(2);
    expect(items[0].inventory).toEqual({ ...block.inventory, annotations: { [PACKAGE]: 'shop' } });
  });
});

describe('an inventory whose members leave its namespace', () => {
  const WARNING = [expect.stringContaining('stays in "placeholder", which its objects have left')];
  const objects = (titles) => titles.map((title) => object(`v1 ${title}`));
  const first = (titles, data) => generate([SHOP, ...objects(titles)], data).inventory;
  const next = (inventory, titles, data) => generate([SHOP, inventory, ...objects(titles)], data);

  test('stays, with a warning on every run until the namespace is named or used again', () => {
    const inventory = first(['Pod placeholder/a']);
    const moved = next(inventory, ['Pod shop/renamed']);
    expect(moved.warnings).toEqual(WARNING);
    expect(moved.inventory.metadata).toMatchObject(inventory.metadata);
    expect(generate(moved.items)).toMatchObject({ items: moved.items, warnings: WARNING });
    for (const cured of [
      generate(moved.items, { namespace: 'placeholder' }),
      next(moved.inventory, ['Pod placeholder/a']),
    ]) {
      expect(cured.warnings).toEqual([]);
      expect(cured.inventory.metadata).toEqual(inventory.metadata);
    }
  });

  test.each([
    ['it was put elsewhere', first(['Pod a/a'], { namespace: 'infra' }), ['Pod b/a']],
    ['it is in default', first(['Pod default/a']), ['Pod b/a']],
    ['a member stays', first(['Pod a/a', 'Pod a/b']), ['Pod a/a', 'Pod b/b']],
    ['the Namespace is a member', first(['Pod a/a']), ['Namespace a', 'Pod b/a']],
    ['its neighbour was only deleted', first(['Pod a/a', 'Pod b/b'], { namespace: 'a' }), ['Pod b/b']],
    ['it lists nothing yet', group(), ['Pod b/a']],
  ])('is no cause for a warning if %s', (_, inventory, titles) => {
    expect(next(inventory, titles)).toMatchObject({ exitCode: 0, warnings: [] });
  });
});

describe('members', () => {
  test("Gatekeeper's templates and constraints are cluster-scoped", () => {
    const { inventory, warnings } = generate([
      SHOP,
      object('templates.gatekeeper.sh/v1 ConstraintTemplate requiredowner'),
      object('constraints.gatekeeper.sh/v1beta1 RequiredOwner everywhere'),
    ]);
    expect([inventory.spec.resources.map(({ namespace }) => namespace), warnings]).toEqual([['', ''], []]);
  });

  test('the skip annotation does not apply, and there is no include', () => {
    expect(generate([SHOP, object('v1 Pod a/a', {}, { annotations: { 'krm-truce/skip': 'true' } })]).members).toEqual([
      'a',
    ]);
    expect(generate([SHOP], { exclude: 'Pod' }).errors[0]).toContain('unknown setting "exclude"');
  });

  test('what kpt would refuse or collapse is a warning', () => {
    const pod = object('v1 Pod a/a');
    const { members, warnings } = generate([
      SHOP,
      inFile('1.yaml', pod),
      inFile('2.yaml', pod),
      object('v1 Namespace a/b'),
      { kind: 'Job', metadata: { generateName: 'x-' } },
    ]);
    expect(members).toEqual(['b', 'a']);
    expect(warnings).toEqual(
      ['also defined in 1.yaml', 'cluster-scoped object that has a namespace', 'generateName'].map((text) =>
        expect.stringContaining(text),
      ),
    );
  });

  test('members: false leaves no spec, which stdin would refuse', () => {
    expect(generate([SHOP, group({}, { spec: { resources: [] } })], { members: 'false' }).inventory).not.toHaveProperty(
      'spec',
    );
  });

  test('the descriptor follows the Kptfile, and keeps what others wrote', () => {
    const fetched = kptfile('shop', [], {
      info: { description: 'A shop.' },
      upstreamLock: { git: { commit: '0123' } },
    });
    const { items, inventory } = generate([fetched, group({}, { spec: { descriptor: { type: 'app' } } })], {
      revision: 'true',
    });
    expect(inventory.spec.descriptor).toEqual({ type: 'app', description: 'A shop.', revision: '0123' });
    expect(generate(items).inventory.spec.descriptor).toEqual({ type: 'app', description: 'A shop.' });
  });

  test("stampOwner never replaces another inventory's id", () => {
    const theirs = object('v1 Pod a/a', {}, { annotations: { 'config.k8s.io/owning-inventory': 'theirs' } });
    const { items, warnings } = generate([SHOP, theirs], { stampOwner: 'true' });
    expect([items[1], warnings]).toEqual([theirs, [expect.stringContaining('"theirs", which is kept')]]);
  });

  test('the size warning comes before the 5,650 such members that a server takes', () => {
    const warnings = (length) =>
      generate([
        SHOP,
        ...Array.from({ length }, (_, n) => object(`apps/v1 Deployment thirteen-char/${String(n).padStart(20, 'a')}`)),
      ]).warnings;
    expect(warnings(4000)).toEqual([]);
    expect(warnings(5000)).toEqual([expect.stringContaining('about 88% of what')]);
  });
});

describe('the ConfigMap format', () => {
  const RBAC = 'rbac.authorization.k8s.io/v1';

  test.each([
    [`${RBAC} ClusterRole a_b`, 'unreadable'],
    [`${RBAC} ClusterRole a__b`, 'read back as "a:b"'],
    ['policy/v1 PodDisruptionBudget d/a:b', 'refuses ":"'],
    [`${RBAC} ClusterRole a@b`, 'refuses "@"'],
    [`v1 ConfigMap d/${'a'.repeat(241)}`, 'longer than 253'],
  ])('cannot carry %s', (title, reason) => {
    const [error] = generate([SHOP, object(title)], { format: 'ConfigMap' }).errors;
    expect(error).toContain(reason);
    expect(error).toContain('Use the ResourceGroup format');
  });

  test('an existing one keeps its format, is no member, and previews pruning', () => {
    const { inventory, infos } = generate([
      SHOP,
      { ...template, data: { d_gone__ConfigMap: '' } },
      object(`${RBAC} ClusterRole a::b`),
    ]);
    expect(inventory.data).toEqual({ '_a____b_rbac.authorization.k8s.io_ClusterRole': '' });
    expect(inventory.metadata.annotations).toEqual({ [PACKAGE]: 'shop' });
    expect(infos.join()).toContain('ConfigMap d/gone');
  });
});
