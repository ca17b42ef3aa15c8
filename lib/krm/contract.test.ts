import { describe, expect, test } from '@jest/globals';
import setManagedBy from '../../functions/set-managed-by';
import { kptfile, LOCAL, MANAGED_BY, object, resourceList, run, runText, yaml } from '../../test/objects';
import { shellCommand, splitList } from '.';

const labelled = ({ items }) =>
  items.filter((item) => item?.metadata?.labels?.[MANAGED_BY]).map(({ metadata }) => metadata.name);
const LIST = { apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList' };
const withConfig = (functionConfig, items = [object('v1 ConfigMap a')]) =>
  runText(setManagedBy, yaml({ ...LIST, items, functionConfig }));
const typed = (spec, items) => withConfig(object('fn.kpt.dev/v1alpha1 SetManagedBy owner', { spec }), items);

describe('the ResourceList', () => {
  test.each([
    ['', 'the input is empty'],
    ['a: b: c', 'cannot read the input as YAML: line 1, column 5'],
    ['kind: Pod', 'not a ResourceList: it is a Pod'],
    [yaml({ ...LIST, apiVersion: 'v9' }), 'has apiVersion "v9"'],
    [yaml({ ...LIST, items: 'none' }), 'items are not a list'],
    [yaml(LIST, LIST), 'several documents'],
  ])('%j gives a message and no output', (input, message) => {
    expect(runText(setManagedBy, input)).toMatchObject({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  test('JSON stays JSON, v1alpha1 is accepted, and earlier results come first', () => {
    const input = {
      ...LIST,
      apiVersion: 'config.kubernetes.io/v1alpha1',
      items: [object('v1 Pod a')],
      results: [{ message: 'earlier' }],
    };
    for (const indent of [0, 2]) {
      const output = JSON.parse(runText(setManagedBy, JSON.stringify(input, null, indent)).stdout);
      expect(labelled(output)).toEqual(['a']);
      expect(output.results.map(({ message }) => message)).toEqual([
        'earlier',
        `The label ${MANAGED_BY}: kpt is on 1 object.`,
      ]);
    }
  });

  test('items that are no objects pass through, and Lists are edited inside', () => {
    const odd = [
      null,
      'text',
      ['list'],
      { kind: 'Nameless' },
      { metadata: { name: 'kindless' } },
      { kind: 'Pod', metadata: 7 },
    ];
    const { items } = run(setManagedBy, [...odd, { apiVersion: 'v1', kind: 'RoleList', items: [object('v1 Role a')] }]);
    expect(items.slice(0, -1)).toEqual(odd);
    expect(labelled(items.at(-1))).toEqual(['a']);
  });

  test('an error undoes the edits before it, and names the place', () => {
    const input = [object('v1 Pod a'), object('v1 Pod b', {}, { labels: ['x'] })];
    const { exitCode, items, results } = run(setManagedBy, input);
    expect([exitCode, items]).toEqual([1, input]);
    expect(results).toMatchObject([
      { message: expect.stringContaining('metadata.labels is not a map'), resourceRef: { name: 'b' } },
    ]);
  });

  test('warnings go to stderr too, unless kpt will show them', () => {
    const helm = (annotations) => [object('v1 Pod a', {}, { labels: { [MANAGED_BY]: 'Helm' }, annotations })];
    expect(run(setManagedBy, helm({})).stderr).toContain('truce-set-managed-by: warning: Pod a');
    expect(
      run(
        setManagedBy,
        helm({ 'internal.config.kubernetes.io/seqindent': 'wide', 'internal.config.kubernetes.io/id': '1' }),
      ).stderr,
    ).toBe('');
  });

  test('a name cannot start a line or drive a terminal', () => {
    const { stderr } = run(setManagedBy, [object('v1 Pod a\n\u001b[2J', {}, { labels: { [MANAGED_BY]: 'Helm' } })]);
    expect(stderr).toContain('Pod a\\u000a\\u001b[2J');
  });
});

describe('config', () => {
  test('a scalar is the string that it looks like', () => {
    for (const word of ['yes', '1.10', '007']) {
      const { items } = runText(
        setManagedBy,
        `${resourceList([object('v1 Pod a')])}functionConfig: {kind: ConfigMap, data: {manager: ${word}}}`,
      );
      expect(items[0].metadata.labels[MANAGED_BY]).toBe(word);
    }
  });

  test.each([
    [{ overwrite: 'ture' }, 'setting overwrite cannot be "ture": it must be true or false. Did you mean "true"?'],
    [
      { exclude: [{ knd: 'Pod' }] },
      'unknown setting "exclude[0].knd"; allowed: apiVersion, kind, name, namespace, labels, annotations. Did you mean "kind"?',
    ],
    [{ exclude: ['a b'] }, 'it must be *, Kind or Kind.group'],
    [{ include: '' }, 'setting include is empty'],
    [{ exclude: [{}] }, 'setting exclude[0] is empty'],
    [{ manager: '' }, 'must be a label value'],
    [JSON.parse('{"__proto__": "x"}'), 'unknown setting "__proto__"'],
    [{ constructor: 'x' }, 'unknown setting "constructor"'],
    ['text', 'the config cannot be "text": it must be a map'],
  ])('%j is an error', (spec, message) => {
    expect(typed(spec).errors).toEqual([expect.stringContaining(message)]);
  });

  test('a config for something else, or with its settings misplaced, is an error', () => {
    expect(withConfig(object('v1 DisableStatus a')).errors[0]).toContain('takes a ConfigMap or a SetManagedBy');
    expect(withConfig(object('v1 SetManagedBy a', { manager: 'x' })).errors[0]).toContain('settings go under "spec"');
  });

  test('lists split at line breaks, and at commas outside brackets and quotes', () => {
    expect(splitList("a, b['x,y'],c[1,2]\n d[?@.e=='\\',']\n")).toEqual(['a', "b['x,y']", 'c[1,2]', "d[?@.e=='\\',']"]);
  });
});

describe('targets', () => {
  const items = [
    object('v1 Service shop/core', {}, { labels: { tier: 'old' } }),
    object('serviceusage.cnrm.cloud.google.com/v1beta1 Service cloud'),
    object('rbac.authorization.k8s.io/v1 Role shop/a.b:c'),
  ];

  test.each([
    ['*', ['core', 'cloud', 'a.b:c']],
    ['Service', ['core', 'cloud']],
    ['Service.core', ['core']],
    ['*.cnrm.cloud.google.com', ['cloud']],
    ['Role/a.b:c', ['a.b:c']],
    ['*/cloud', ['cloud']],
    [{ namespace: 'shop', labels: { tier: 'old' } }, ['core']],
    [{ apiVersion: 'v1' }, ['core']],
  ])('the selector %j', (selector, names) => {
    expect(labelled(typed({ include: [selector] }, items))).toEqual(names);
    expect(labelled(typed({ exclude: [selector] }, items))).toHaveLength(3 - names.length);
  });

  test('a ConfigMap can hold a list of maps as YAML', () => {
    expect(labelled(run(setManagedBy, items, { include: '- {namespace: shop, kind: Role}\n- "*/cloud"' }))).toEqual([
      'cloud',
      'a.b:c',
    ]);
  });

  test('include never widens, and warns when it matches nothing', () => {
    const others = [
      kptfile('a'),
      object('v1 Pod b', {}, { annotations: LOCAL }),
      object('kustomize.config.k8s.io/v1beta1 Kustomization c'),
    ];
    const result = run(setManagedBy, others, { include: '*,Secret' });
    expect(labelled(result)).toEqual([]);
    expect(result.warnings).toEqual([expect.stringContaining('"Secret" matches nothing')]);
  });

  test('the skip annotation holds "true" or function names', () => {
    const skipping = ['true', 'disable-status, set-managed-by', 'disable-status', 'false'];
    const pods = skipping.map((skip) => object(`v1 Pod ${skip}`, {}, { annotations: { 'krm-truce/skip': skip } }));
    expect(labelled(run(setManagedBy, pods))).toEqual(['disable-status', 'false']);
    expect(run(setManagedBy, pods).warnings).toEqual([]);
  });

  test('a misspelt name in the skip annotation is a warning, with a suggestion', () => {
    const pod = object('v1 Pod a', {}, { annotations: { 'krm-truce/skip': 'Truce-Disable-Status, set-manged-by' } });
    expect(run(setManagedBy, [pod]).warnings).toEqual([
      expect.stringMatching(/^"set-manged-by" .* Did you mean "set-managed-by"\?$/),
    ]);
  });
});

test('a printed command keeps each word whole', () => {
  expect(shellCommand(['kubectl', "a'; rm $(x)", '--namespace=b'])).toBe(`kubectl 'a'\\''; rm $(x)' --namespace=b`);
});
