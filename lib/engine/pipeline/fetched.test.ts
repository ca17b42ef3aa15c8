import { describe, expect, test } from '@jest/globals';
import { kptfile, LOCAL, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';

const COMMIT = 'git add -A && git commit -qm change';
const pod = (name, namespace = 'shop') => yaml(object(`v1 Pod ${namespace}/${name}`));
const codesOf = (box, line = 'truce render') =>
  JSON.parse(box.run(`${line} --format json`).stdout)
    .findings.filter(({ severity }) => severity !== 'info')
    .map(({ code }) => code);

describe('a new inventory after a skipped step', () => {
  const setNamespace = (namespace, rest) => ({ image: 'set-namespace:v0.4', configMap: { namespace }, ...rest });
  const setters = (configMap) => ({ image: 'apply-setters:v9', configMap });
  const replace = (path, value) => ({ image: 'search-replace', configMap: { 'by-path': path, 'put-value': value } });
  const config = (title, body) => yaml(object(title, body, { annotations: LOCAL }));
  const inFile = (image) => ({ image, configPath: 'config.yaml' });
  const script = (source) => config('fn.kpt.dev/v1alpha1 StarlarkRun tools/script', { source });
  const context = (name) => config('v1 ConfigMap kptfile.kpt.dev', { data: { name } });
  const packageWith = (step, text = '') =>
    new Sandbox({
      Kptfile: yaml(kptfile('shop', [step, 'generate-inventory'])),
      'a.yaml': pod('a').replace('namespace: shop', 'namespace: shop # kpt-set: ${where}'),
      'role.yaml': yaml(object('rbac.authorization.k8s.io/v1 ClusterRole reader')),
      'config.yaml': text,
    });

  test.each([
    ['says nothing of namespaces', { image: 'set-labels', configMap: { app: 'web' } }],
    ['only selects by namespace', { exec: './mine', selectors: [{ namespace: 'shop' }] }],
    ['has a config that lives in a namespace', inFile('starlark'), script('pass')],
    ['has a config that is missing', { image: 'starlark', configPath: 'gone.yaml' }],
    ['has set the namespace already', setNamespace('shop')],
    ['has done so from a typed config', inFile('set-namespace'), config('v1 SetNamespace a', { namespace: 'shop' })],
    ['has done so from the package context', inFile('set-namespace'), context('shop')],
    ['selects no object', setNamespace('other', { selectors: [{ kind: 'Service' }] })],
    ['has applied its setters', setters({ where: 'shop' })],
    ['has setters for other fields', setters({ namespace: 'other' })],
    ['has replaced the namespace', replace('metadata.namespace', 'shop')],
    ['replaces another field', replace('spec.nodeName', 'other')],
  ])('needs no setting if that %s', (_, step, text = '') => {
    const box = packageWith(step, text);
    box.must('truce render');
    expect(box.read('resourcegroup.yaml')).toContain('  name: shop\n  namespace: shop\n');
  });

  test.each([
    ['sets another namespace', setNamespace('other')],
    ['does so from the package context', inFile('set-namespace'), context('other')],
    ['has a setter for it', setters({ where: 'other' })],
    ['replaces it', replace('metadata.namespace', 'other')],
    ['is a script about namespaces', inFile('starlark'), script('r["metadata"]["namespace"] = "x"')],
    ['has it among its arguments', { exec: `yq '.items[].metadata.namespace = "x"'` }],
  ])('needs its namespace if that %s', (_, step, text = '') => {
    expect(codesOf(packageWith(step, text))).toEqual(['no-inventory-namespace']);
  });

  test('needs its namespace if an object has yet to get one', () => {
    const box = packageWith(setNamespace('shop')).write({ 'b.yaml': yaml(object('v1 Pod b')) });
    expect(codesOf(box)).toEqual(['no-inventory-namespace']);
  });
});

describe('an inventory without a step', () => {
  const LOST = ['inventory-step-lost'];
  const FETCHED = { upstream: { type: 'git', git: { repo: 'https://example.com/a', directory: '/', ref: 'v1' } } };
  const withSteps = (steps, rest = {}) => ({ 'shop/Kptfile': yaml(kptfile('shop', steps, rest)) });
  const shop = (steps, rest) => new Sandbox({ ...withSteps(steps, rest), 'shop/a.yaml': pod('a') });

  test.each(['generate-inventory', { image: 'example.com/krm-truce/generate-inventory:v1' }])(
    'has lost it if an earlier commit had %j, until that is accepted',
    (step) => {
      const box = shop([step]);
      box.must(`git init -q && truce render && ${COMMIT}`);
      expect(codesOf(box.write(withSteps([])))).toEqual(LOST);
      box.must(`${COMMIT} && git commit -q --allow-empty -m later`);
      expect(codesOf(box, 'truce render --check')).toEqual(LOST);
      box.edit('shop/resourcegroup.yaml', '  annotations:\n', `$&    krm-truce/silence: ${LOST[0]}\n`);
      expect(codesOf(box)).toEqual([]);
    },
  );

  test('is left in peace if eval has always kept it, even while it is out of date', () => {
    const box = shop([], FETCHED).edit('shop/Kptfile', /^/, '# Kept with truce-generate-inventory.\n');
    box.must(`git init -q && truce eval generate-inventory shop && ${COMMIT}`);
    expect(codesOf(box.write({ 'shop/b.yaml': pod('b') }))).toEqual([]);
  });

  test("and if it is somebody else's", () => {
    const box = shop(['generate-inventory']);
    box.must(`git init -q && ${COMMIT}`);
    box.write({ ...withSteps([]), 'shop/rg.yaml': yaml(object('kpt.dev/v1alpha1 ResourceGroup shop/theirs')) });
    expect(codesOf(box)).toEqual([]);
  });

  test.each([
    ['outside git', 'true'],
    ['before the first commit', 'git init -q'],
    ['if it was never committed', 'git init -q && git commit -q --allow-empty -m first'],
    [
      'in a shallow clone',
      `git init -q && ${COMMIT} && git commit -q --allow-empty -m later && git clone -q --depth 1 "file://$PWD" clone && rm -rf .git && mv clone/.git . && rm -r clone`,
    ],
  ])('%s, has lost it if the package is fetched and the list is out of date', (_, line) => {
    const box = shop(['generate-inventory'], FETCHED);
    box.must('truce render');
    box.write(withSteps([], FETCHED)).must(line);
    expect(codesOf(box)).toEqual([]);
    expect(codesOf(box.write({ 'shop/b.yaml': pod('b') }))).toEqual(LOST);
    expect(codesOf(box.write(withSteps([])))).toEqual([]);
  });
});

test("the command for a copied inventory has the step's settings, so the next render agrees with it", () => {
  const configMap = { namespace: 'infra', clusterScoped: 'Issuer.example.com, Zone', members: 'false' };
  const box = new Sandbox({
    'blue/Kptfile': yaml(kptfile('blue', [{ exec: 'truce-generate-inventory', configMap }])),
    'blue/a.yaml': pod('a'),
  });
  box.must('truce render && cp -r blue "my green"');
  const { stderr } = box.edit('my green/Kptfile', 'blue', 'green').run('truce render');
  const [, command] = /Run "(.*)" for a copy/.exec(stderr);
  expect(command).toBe(
    "truce eval generate-inventory 'my green' -- identity=new namespace=infra clusterScoped=Issuer.example.com,Zone members=false",
  );
  box.must(`${command} && truce render --check`);
});
