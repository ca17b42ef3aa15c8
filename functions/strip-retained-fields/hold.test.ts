import { describe, expect, test } from '@jest/globals';
import { autoscaler, repository, workload } from '../../test/git-states';
import { documents, kptfile, object, run, yaml } from '../../test/objects';
import { Sandbox } from '../../test/sandbox';
import { truce } from '../../test/truce';
import strip from '.';

const STRIP = 'eval strip-retained-fields';
const WEB = workload('shop/web');
const HPA = autoscaler('shop/web');
const HELD = { changed: [], codes: ['web.yaml hand-over-first'] };
const GONE = { changed: ['web.yaml'], codes: [] };

const committed = (text = WEB) => repository({ 'web.yaml': text }).write({ 'hpa.yaml': HPA });
const webhook = (caBundle, annotations) =>
  yaml(
    object(
      'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration gate',
      { webhooks: [{ name: 'gate.example.com', clientConfig: { caBundle } }] },
      { annotations },
    ),
  );

describe("by git's last commit", () => {
  test('a committed count is held, and the warning has the next command', () => {
    const { findings, ...outcome } = truce(committed(), STRIP);
    expect(outcome).toMatchObject({ ...HELD, status: 0 });
    expect(findings[0].message).toMatch(
      /^kept spec.replicas.*: kubectl get deployment.apps -A -o yaml --show-managed-fields \| truce hand-over \.$/,
    );
  });

  test.each([
    ['a count of 1', WEB.replace('replicas: 3', 'replicas: 1'), GONE],
    ['a count that Flux substitutes', WEB.replace('replicas: 3', 'replicas: ${COUNT}'), HELD],
    ['a real CA', webhook('Y2E=', { 'cert-manager.io/inject-ca-from': 'a/b' }), HELD],
    ['a placeholder', webhook('Cg=='), GONE],
  ])('%s', (_, text, expected) => {
    expect(truce(committed(text), STRIP)).toMatchObject(expected);
  });

  test.each([
    ['a new object', workload('shop/other')],
    ['an object that was in another namespace', workload('shed/web')],
    ['an object that was committed without the field', WEB.replace('  replicas: 3\n', '')],
  ])('%s is stripped at once', (_, before) => {
    expect(truce(committed(before).write({ 'web.yaml': WEB }), STRIP)).toMatchObject(GONE);
  });

  test('so is any before the first commit', () => {
    const box = new Sandbox({ 'web.yaml': WEB, 'hpa.yaml': HPA });
    box.must('git init -q');
    expect(truce(box, STRIP)).toMatchObject(GONE);
  });

  test.each([
    ['mv old.yaml web.yaml', STRIP],
    ['git mv old.yaml web.yaml && git add -A', `${STRIP} --staged`],
    ['cp old.yaml web.yaml && echo "# moved" > old.yaml', STRIP],
  ])('an object that has moved by %s is held', (move, words) => {
    const box = repository({ 'old.yaml': WEB }).write({ 'hpa.yaml': HPA });
    box.must(move);
    expect(truce(box, words)).toMatchObject(HELD);
  });

  test('a namesake that stays in another folder is no sign', () => {
    const box = repository({ 'a/web.yaml': WEB });
    box.write({ 'a/web.yaml': `${WEB}# edited\n`, 'b/web.yaml': WEB, 'b/hpa.yaml': HPA });
    expect(truce(box, `${STRIP} b`).changed).toEqual(['b/web.yaml']);
  });

  test("a field of the user's own rule is held too", () => {
    expect(truce(repository({ 'web.yaml': WEB }), `${STRIP} -- paths=spec.replicas`)).toMatchObject(HELD);
  });

  test('handedOver strips it, without a warning', () => {
    expect(truce(committed(), `${STRIP} -- handedOver=true`)).toMatchObject(GONE);
  });

  test('reportOnly fails on it', () => {
    expect(truce(committed(), `${STRIP} -- reportOnly=true`)).toMatchObject({
      status: 1,
      codes: ['web.yaml sets-owned-field'],
    });
  });

  test('a stream is stripped, also in a repository', () => {
    const { stdout } = committed().must(`truce ${STRIP} -`, `${WEB}---\n${HPA}`);
    expect(stdout).not.toContain('replicas');
  });

  test('each package gets one warning, which names its objects', () => {
    const apps = ['a', 'b']
      .map((name) => `${workload(`shop/${name}`)}---\n${autoscaler(`shop/${name}`)}`)
      .join('---\n');
    const files = (name) => ({ [`${name}/Kptfile`]: yaml(kptfile(name)), [`${name}/apps.yaml`]: apps });
    const { findings } = truce(repository({ ...files('p'), ...files('q') }), STRIP);
    expect(findings.map(({ file }) => file)).toEqual(['p/apps.yaml', 'q/apps.yaml']);
    expect(findings[0].message).toMatch(/of Deployment shop\/a.*of Deployment shop\/b/);
  });
});

describe('by the inventory', () => {
  const [web, hpa] = documents(`${WEB}---\n${HPA}`);
  const member = (name) => ({ group: 'apps', kind: 'Deployment', namespace: 'shop', name });
  const group = (spec) => object('kpt.dev/v1alpha1 ResourceGroup shop/p', { spec });
  const ID = { labels: { 'cli-utils.sigs.k8s.io/inventory-id': 'x' } };

  test.each([
    ['a ResourceGroup that lists it', group({ resources: [member('web')] }), 3],
    ['one that lists others', group({ resources: [member('api')] }), undefined],
    ['one that lists nothing', group({ resources: [] }), undefined],
    ['one without a list, as kpt makes it', group(undefined), 3],
    ["a Kptfile's", kptfile('p', [], { inventory: { name: 'p', namespace: 'shop', inventoryID: 'x' } }), 3],
    ['a ConfigMap that lists it', object('v1 ConfigMap shop/p', { data: { shop_web_apps_Deployment: '' } }, ID), 3],
  ])('%s', (_, inventory, replicas) => {
    expect(run(strip, [web, hpa, inventory]).items[0].spec.replicas).toBe(replicas);
  });

  test("the root's counts for a subpackage's step, and for single files", () => {
    const box = new Sandbox({
      Kptfile: yaml(kptfile('p', ['generate-inventory'])),
      'sub/Kptfile': yaml(kptfile('sub', ['strip-retained-fields'])),
      'sub/web.yaml': WEB,
    });
    box.must('truce render');
    box.write({ 'sub/hpa.yaml': HPA });
    for (const words of ['render', `${STRIP} sub`, `${STRIP} sub/web.yaml sub/hpa.yaml`]) {
      expect(truce(box, words).codes).toEqual(['sub/web.yaml hand-over-first']);
      expect(box.read('sub/web.yaml')).toBe(WEB);
    }
  });

  test('one without a list does not hold what git knows to be new', () => {
    const box = repository({ 'rg.yaml': yaml(group(undefined)) }).write({ 'web.yaml': WEB, 'hpa.yaml': HPA });
    expect(truce(box, STRIP)).toMatchObject(GONE);
  });
});

test('with neither sign the field goes, and a warning says what to do if the object is running', () => {
  expect(truce(new Sandbox({ 'web.yaml': WEB, 'hpa.yaml': HPA }), STRIP)).toMatchObject({
    changed: ['web.yaml'],
    findings: [{ code: 'hand-over-first', message: expect.stringMatching(/^removed.*truce hand-over/) }],
  });
});

test('an object that Argo CD replaces is sent to ignore-rules', () => {
  const replaced = WEB.replace(
    '  name: web\n',
    '  name: web\n  annotations: {argocd.argoproj.io/sync-options: Replace=true}\n',
  );
  expect(truce(new Sandbox({ 'web.yaml': replaced, 'hpa.yaml': HPA }), STRIP).findings).toMatchObject([
    { code: 'applier-replaces', message: expect.stringContaining('truce ignore-rules') },
  ]);
});
