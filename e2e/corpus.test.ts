/** Nine public packages, in the folder that CORPUS names. They are not part of the project. */
import { readdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { FIVE, MANAGED_BY } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { changedLines, describeWith, objectsByFile, RENDER, skip, withPipeline } from './tools';

const { CORPUS } = process.env;
const copy = (name) => Sandbox.copyOf(`${CORPUS}/${name}`);
const allObjects = (box) => Object.values(objectsByFile(box)).flat();

const KPT_ACCEPTS = [
  'acm-namespace-inheritance',
  'blueprints-anthos-cluster',
  'blueprints-landing-zone',
  'gke-samples',
  'nephio-cluster-capi',
  'nephio-metallb',
  'nephio-resource-backend',
];
const INVALID_UPSTREAM = /dashboard\.json$|vllm-llama3-8b-instruct\.yaml$/;

/** What the five functions may add and remove in a file that exists. */
const INTENDED = new RegExp(
  `^(${[
    '\\+(labels|annotations):',
    `\\+${MANAGED_BY}: kpt`,
    '\\+alpha.cnrm.cloud.google.com/reconciler: direct',
    '-replicas: [1-9]\\d*',
    '-rules: \\[\\]',
    '-status: \\{\\}',
  ].join('|')})$`,
);

/** Two samples share their labels with selectors through an anchor. Those aliases have to be written out. */
const SHARED_LABELS = /^(-\w+: \*labels|\+(matchLabels|selector):|\+app: qdrant-(chatbot|docs-embedder))$/;

function withoutLabel(objects, manager) {
  for (const { metadata } of objects.flatMap((each) => each.items ?? each)) {
    if (metadata?.labels?.[MANAGED_BY] !== manager) continue;
    Reflect.deleteProperty(metadata.labels, MANAGED_BY);
    if (Object.keys(metadata.labels).length === 0) delete metadata.labels;
  }
  return objects;
}

const describeCorpus = CORPUS ? describe : (title, body) => skip(title, 'CORPUS is not set', body);

describeCorpus('the corpus', () => {
  describeWith(['kpt'], 'under kpt', () => {
    test.each(KPT_ACCEPTS)(
      '%s differs from a render through cat only by the intended lines, and truce agrees',
      (name) => {
        const [byKpt, byTruce] = [withPipeline(copy(name), FIVE), withPipeline(copy(name), FIVE)];
        const byCat = withPipeline(
          copy(name),
          FIVE.map(() => ({ exec: 'cat' })),
        );
        byKpt.must(RENDER);
        byCat.must(RENDER);
        const lines = changedLines(byCat, byKpt, 'Kptfile', 'resourcegroup.yaml');
        expect(lines).toContain(`+${MANAGED_BY}: kpt`);
        expect(lines.filter((line) => !INTENDED.test(line) && !SHARED_LABELS.test(line))).toEqual([]);

        byTruce.must('truce render');
        const expected = objectsByFile(byKpt);
        expect(objectsByFile(byTruce)).toEqual(expected);
        byKpt.must('truce render --check');
        byTruce.must(RENDER);
        expect(objectsByFile(byTruce)).toEqual(expected);
      },
    );
  });

  test.each([...KPT_ACCEPTS, 'gke-inference-gateway', 'kube-prometheus'])(
    '%s gains only label lines, and loses them again',
    (name) => {
      const before = copy(name);
      for (const path of Object.keys(before.files()).filter((each) => INVALID_UPSTREAM.test(each))) before.remove(path);
      const box = before.clone();
      box.must('truce eval set-managed-by . -- manager=probe');
      const lines = changedLines(before, box);
      expect(lines).toContain(`+${MANAGED_BY}: probe`);
      const isLabelLine = (line) => line === '+labels:' || line === `+${MANAGED_BY}: probe`;
      expect(lines.filter((line) => !isLabelLine(line) && !SHARED_LABELS.test(line))).toEqual([]);
      expect(withoutLabel(allObjects(box), 'probe')).toEqual(allObjects(before));

      box.must('truce eval set-managed-by . -- manager=probe remove=true');
      expect(allObjects(box)).toEqual(allObjects(before));
      for (const [path, text] of Object.entries(before.files())) {
        if (!text.includes('labels: &')) expect(box.read(path)).toBe(text);
      }
    },
  );

  test("metallb's committed caBundle and every headless Service stay, with every rule on", () => {
    const kept = (box) => JSON.stringify(box.files()).match(/caBundle: [\w=]+|clusterIP: None/g);
    for (const [name, least] of [
      ['nephio-metallb', 2],
      ['kube-prometheus', 3],
    ]) {
      const box = copy(name);
      const before = kept(box);
      box.must(
        'truce eval strip-retained-fields -- enable=cluster-ip,node-port,service-account-tokens,bound-volume,job-selector,node-name,owner-references',
      );
      expect(before.length).toBeGreaterThanOrEqual(least);
      expect(kept(box)).toEqual(before);
    }
  });

  test('each kpt package, nested ones too, is set up and rendered with no flag, and a second render changes nothing', () => {
    const kptfiles = readdirSync(CORPUS, { recursive: true }).filter((path) => basename(path) === 'Kptfile');
    expect(kptfiles.length).toBeGreaterThan(0);
    for (const folder of kptfiles.map(dirname)) {
      const box = copy(folder);
      expect(box.must('truce init').output).not.toMatch(/will fail|no-forecast/);
      box.must('truce render');
      const rendered = box.files();
      expect(rendered['resourcegroup.yaml']).toContain('krm-truce/package');
      box.must('truce render');
      expect(box.files()).toEqual(rendered);
    }
  });

  test('one init sets up every package, and the first render fits on two screens', () => {
    const TWO_SCREENS = 100;
    const box = Sandbox.copyOf(CORPUS);
    for (const path of Object.keys(box.files()).filter((each) => INVALID_UPSTREAM.test(each))) box.remove(path);
    const steps = 'strip-retained-fields,generate-inventory,set-managed-by,disable-status';
    const settings = '--set generate-inventory.namespace=inventories --set set-managed-by.manager=platform';
    const init = box.must(`git init -q && truce init */ --steps ${steps} ${settings}`);
    expect(init.stdout).toContain('9 folders: 9 Kptfiles changed');
    expect(init.output).not.toMatch(/will fail|no-forecast|controller-changes/);

    const { output } = box.must('truce render');
    expect(output).toMatch(/^9 packages: \d+ files changed/m);
    expect(output).not.toContain('update-live-inventory');
    expect(output.split('\n').length).toBeLessThanOrEqual(TWO_SCREENS);
    expect(Object.keys(box.files()).filter((path) => /^[^/]+\/resourcegroup.yaml$/.test(path))).toHaveLength(9);
    box.must('truce render --check');
  });

  test('init warns of each object that the opt-in moves to another controller', () => {
    const box = copy('blueprints-landing-zone');
    expect(box.must('truce init --diff').output).toContain('So init left opt-in-reconciler out of');
    const line = 'truce init --steps opt-in-reconciler,generate-inventory --format json --verbose';
    const { findings } = JSON.parse(box.must(line).stdout);
    const withCode = (wanted) => findings.filter(({ code }) => code === wanted);
    expect(withCode('needs-allow-exec')).toHaveLength(1);

    box.must('truce render');
    const moved = allObjects(box)
      .filter(({ metadata }) => metadata.annotations?.['alpha.cnrm.cloud.google.com/reconciler'] === 'direct')
      .map(({ kind, metadata }) => `${kind} ${metadata.namespace}/${metadata.name}`);
    const foretold = withCode('controller-changes').map(({ object }) => object);
    expect(moved).toHaveLength(5);
    expect(foretold.sort()).toEqual(moved.sort());
  });

  // These lists are read off upstream's table, not off the function's output.
  test.each([
    ['1.151', ['IAMPartialPolicy']],
    ['1.155.1', ['IAMPartialPolicy', 'Service']],
  ])('at %s the blueprints opt in exactly the kinds that the table calls for', (version, kinds) => {
    const objects = ['blueprints-anthos-cluster', 'blueprints-landing-zone'].flatMap((name) => {
      const box = copy(name);
      box.must(`truce eval opt-in-reconciler -- version=${version}`);
      return allObjects(box);
    });
    const annotated = objects.filter(
      ({ metadata }) => metadata.annotations?.['alpha.cnrm.cloud.google.com/reconciler'] === 'direct',
    );
    expect(annotated.length).toBeGreaterThan(0);
    expect(annotated).toEqual(objects.filter(({ kind }) => kinds.includes(kind)));
  });
});
