import { spawnSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import { documents, FIVE, kptfile, LOCAL, MANAGED_BY, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';

const POD = yaml(object('v1 Pod shop/a'));
const HELM = yaml(object('v1 Pod shop/b', {}, { labels: { [MANAGED_BY]: 'Helm' } }));
const LABEL = 'truce eval set-managed-by';

describe('flags and formats', () => {
  test.each([
    ['', 0, true, 'updated a.yaml\n1 folder: 1 file changed.\n'],
    ['--check', 1, false, 'would update a.yaml\n1 folder: 1 file would change.\n'],
    ['--diff', 0, false, `+    ${MANAGED_BY}: kpt\n`],
    ['--diff --check', 1, false, `+    ${MANAGED_BY}: kpt\n`],
    ['--fail-on-change', 1, true, '1 file changed.\n'],
  ])('"%s" exits %i', (flags, status, writes, ending) => {
    const box = new Sandbox({ 'a.yaml': POD });
    const result = box.run(`${LABEL} ${flags}`);
    expect([result.status, box.read('a.yaml') !== POD, result.stdout.slice(-ending.length)]).toEqual([
      status,
      writes,
      ending,
    ]);
    box.must(`${LABEL} && ${LABEL} ${flags}`);
  });

  test('json', () => {
    const { findings, ...rest } = JSON.parse(
      new Sandbox({ 'a.yaml': POD, 'b.yaml': HELM }).run(`${LABEL} --check --format json`).stdout,
    );
    expect(findings[0]).toMatchObject({
      severity: 'warning',
      file: 'b.yaml',
      line: 7,
      function: 'set-managed-by',
      code: 'other-manager',
      object: 'Pod shop/b',
    });
    expect(rest).toEqual({
      changes: [{ file: 'a.yaml', action: 'update', written: false }],
      summary: '1 folder: 1 file would change, 1 warning.',
      exitCode: 1,
    });
  });

  test('github annotations keep names as text', () => {
    const box = new Sandbox({ 'a.yaml': POD, 'b,c:%.yaml': HELM.replace('Helm', '"%0A\\n::error::x"') });
    expect(box.run(`${LABEL} --check --format github`).stdout.split('\n')).toEqual([
      '::error file=a.yaml::truce would update this file.',
      expect.stringMatching(
        /^::warning file=b%2Cc%3A%25.yaml,line=7,title=set-managed-by%3A other-manager::Pod shop\/b .*"%250A\\u000a::error::x"/,
      ),
      '1 folder: 1 file would change, 1 warning.',
      '',
    ]);
  });

  test('git applies a patch of odd names, many edits and deletions, from any folder', () => {
    const many = yaml(
      ...Array.from({ length: 400 }, (_, n) =>
        object(`v1 Pod shop/p${n}`, { spec: Array.from({ length: n % 20 }, () => 'x') }),
      ),
    );
    const copy = yaml(
      object('rbac.authorization.k8s.io/v1 Role team/old', {}, { labels: { 'krm-truce/inherited-from': 'shop' } }),
    );
    const box = new Sandbox({
      'p/Kptfile': yaml(kptfile('shop', ['propagate-objects', ...FIVE.slice(2)])),
      'p/grüß "x" y.yaml': POD,
      'p/many.yaml': many,
      'p/propagated/team/old.yaml': copy,
    });
    box.must('git init -q');
    const rendered = box.clone();
    rendered.must('truce render && test ! -e p/propagated');
    box.must('cd p && truce render --diff | git apply');
    expect(box.files()).toEqual(rendered.files());
  });

  const hasScript = spawnSync('script', ['--version']).status === 0;
  (hasScript ? test : test.skip)(
    "on a terminal there is colour, unless NO_COLOR, and a function shows its help (needs util-linux's script)",
    () => {
      const onTerminal = (line) =>
        new Sandbox({ 'b.yaml': HELM }).must(`TERM=xterm script -qec '${line}' /dev/null`).stdout;
      expect(onTerminal(`NO_COLOR= ${LABEL}`)).toContain('\u001b[33mwarning');
      expect(onTerminal(`NO_COLOR=1 ${LABEL}`)).toContain('b.yaml:7: warning');
      expect(onTerminal('truce-set-managed-by')).toContain('Usage: truce-set-managed-by');
    },
  );

  test.each([
    ['truce rendr', 'Did you mean "render"?'],
    ['truce eval managed-by', 'Did you mean "set-managed-by"?'],
    ['truce eval', 'needs the name of a function'],
    ['truce render --chek', 'Did you mean "--check"?'],
    ['truce render --format xml', 'use text, json, github'],
    ['truce render --staged', 'needs a git repository'],
    [`${LABEL} -- manager`, 'is not key=value'],
    [`${LABEL} --fn-config`, 'needs a value'],
    ['truce snapshot', 'needs --cluster'],
    ['truce snapshot --cluster a', 'the input is empty'],
    ['echo NAME READY | truce snapshot --cluster a', 'no Kubernetes object'],
  ])('%s exits 2', (line, message) => {
    expect(new Sandbox().run(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('eval', () => {
  test('takes a config file, and single files', () => {
    const config = yaml(object('fn.kpt.dev/v1alpha1 SetManagedBy a', { spec: { manager: 'flux' } }));
    const box = new Sandbox({ 'config.yaml': config, 'x/a.yaml': POD, 'x/b.yaml': POD, 'y/c.yaml': POD });
    box.must(`${LABEL} x/a.yaml y --fn-config config.yaml`);
    expect(['x/a.yaml', 'x/b.yaml', 'y/c.yaml'].map((file) => box.read(file).includes('flux'))).toEqual([
      true,
      false,
      true,
    ]);
  });

  test.each(['generate-inventory x/a.yaml', 'propagate-objects x'])('%s is refused as part of a package', (args) => {
    const box = new Sandbox({ Kptfile: yaml(kptfile('shop')), 'x/a.yaml': POD });
    expect(box.run(`truce eval ${args}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs the whole package'),
    });
  });

  test('a failed reportOnly is a finding', () => {
    expect(
      new Sandbox({ 'a.yaml': `${POD}status: {}\n` }).run('truce eval strip-retained-fields -- reportOnly=true').status,
    ).toBe(1);
  });
});

describe('audit', () => {
  const inventory = (name, id) =>
    object(`kpt.dev/v1alpha1 ResourceGroup shop/${name}`, {}, { labels: { 'cli-utils.sigs.k8s.io/inventory-id': id } });
  const audit = (...packages) => {
    const files = packages.flatMap(([cluster, item], n) => [
      [`p${n}/Kptfile`, yaml(object('kpt.dev/v1 Kptfile p', {}, { annotations: { 'krm-truce/cluster': cluster } }))],
      [`p${n}/a.yaml`, yaml(item)],
    ]);
    const { status, stdout } = new Sandbox(Object.fromEntries(files)).run('truce audit --format json');
    return [status, ...JSON.parse(stdout).findings.map(({ file, message }) => `${file}: ${message.split('. ')[0]}`)];
  };
  const pod = object('v1 Pod shop/a');

  test('finds a shared name, id or object', () => {
    const both = 'p1/a.yaml: this package and the one at p0/a.yaml:1 share';
    expect(audit([undefined, inventory('a', '1')], [undefined, inventory('a', '2')])).toEqual([
      1,
      `${both} the inventory shop/a`,
    ]);
    expect(audit(['east', inventory('a', '1')], ['east', inventory('b', '1')])).toEqual([
      1,
      `${both} the inventory id 1`,
    ]);
    expect(audit(['east', pod], [undefined, pod])).toEqual([1, `${both} Pod shop/a`]);
  });

  test('packages for different clusters do not conflict', () => {
    expect(audit(['east', pod], ['west', pod])).toEqual([0]);
  });

  test("uses each package's defaultNamespace", () => {
    const files = ['a', 'b'].flatMap((name) => [
      [
        `${name}/Kptfile`,
        yaml(kptfile(name, [{ exec: 'truce-generate-inventory', configMap: { defaultNamespace: name } }])),
      ],
      [`${name}/a.yaml`, yaml(object('v1 Pod same'))],
    ]);
    expect(new Sandbox(Object.fromEntries(files)).must('truce audit').stdout).toBe('2 packages: 0 conflicts.\n');
  });
});

test('snapshot keeps the objects, in order, without server state or secrets', () => {
  const noise = {
    uid: '1',
    managedFields: [{}],
    annotations: { 'kubectl.kubernetes.io/last-applied-configuration': 'hunter2' },
  };
  const federated = (data, clusterOverrides) =>
    object('types.kubefed.io/v1beta1 FederatedSecret shop/c', {
      spec: { template: { ...data }, overrides: [{ clusterOverrides }] },
    });
  const items = [
    federated({ data: { a: 'hunter2' } }, [{ path: '/data/a', value: 'hunter2' }]),
    object('v1 Secret shop/b', { data: { a: 'hunter2' }, stringData: { a: 'hunter2' } }, noise),
    object('v1 Pod shop/a', { spec: { enabled: 'on' }, status: {} }, noise),
  ];
  const list = { apiVersion: 'v1', kind: 'List', items };
  for (const input of [yaml(list), JSON.stringify(list), yaml(...items)]) {
    const spec = {
      cluster: 'East_1',
      objects: [object('v1 Pod shop/a', { spec: { enabled: 'on' } }), object('v1 Secret shop/b'), federated({}, [])],
    };
    expect(documents(new Sandbox().must('truce snapshot --cluster East_1', input).stdout)).toEqual([
      object('fn.kpt.dev/v1alpha1 LiveSnapshot live-east-1', { spec }, { annotations: LOCAL }),
    ]);
  }
});
