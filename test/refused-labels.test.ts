/** No order of our steps gives an object both the direct controller and a label that Google then refuses. */
import { describe, expect, test } from '@jest/globals';
import optIn from '../functions/opt-in-reconciler';
import propagate from '../functions/propagate-objects';
import setManagedBy from '../functions/set-managed-by';
import { CONTEXT_NAME } from '../lib/kube/config-connector/installation';
import { TABLE } from '../lib/kube/config-connector/table';
import { RECONCILER } from '../lib/kube/keys';
import { FROM, isCopy, namespace, plainCopy, settle } from './namespace-trees';
import { documents, kptfile, LOCAL, MANAGED_BY, object, run, yaml } from './objects';
import { Sandbox } from './sandbox';
import { truce } from './truce';

const CAN_OPT_IN = ['AlloyDBCluster', 'BigQueryDataset', 'ComputeImage', 'ComputeInstance', 'DataprocCluster'];
const ALWAYS_DIRECT = [
  'ConfigDeliveryFleetPackage',
  'DataprocBatch',
  'DataprocSession',
  'DataprocSessionTemplate',
  'NetworkSecurityAuthzPolicy',
  'NetworkServicesServiceBinding',
  'WorkflowsExecution',
];
/** Each kind of the table, with the first name of its group: a row starts with `BigQueryDataset.bigquery `. */
const GROUPS = new Map(
  TABLE.trim()
    .split('\n')
    .map((line) => line.split(/[. ]/)),
);
const cloud = (kind, metadata, name = 'a') =>
  object(`${GROUPS.get(kind)}.cnrm.cloud.google.com/v1beta1 ${kind} data/${name}`, {}, metadata);
const dataset = (metadata, name) => cloud('BigQueryDataset', metadata, name);
const context = (spec = {}) =>
  object(`core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext data/${CONTEXT_NAME}`, { spec });

const CLUSTER_MODE = object('core.cnrm.cloud.google.com/v1beta1 ConfigConnector a', { spec: { mode: 'cluster' } });
const ANNOTATED = { annotations: { [RECONCILER]: 'direct' } };
const LABELLED = { labels: { [MANAGED_BY]: 'kpt' } };
const OVERRIDE = {
  experiments: { controllerOverrides: { 'BigQueryDataset.bigquery.cnrm.cloud.google.com': 'direct' } },
};
const NAMED = { version: '1.155' };

const ofEveryKind = (metadata) => [...GROUPS.keys()].map((kind) => cloud(kind, metadata));

const saying = (...parts) => parts.map((part) => expect.stringContaining(part));
const kindsWithout = (items, has) =>
  items
    .filter((item) => !has(item.metadata))
    .map(({ kind }) => kind)
    .sort();

describe('opt-in-reconciler', () => {
  test('a label holds back exactly the kinds that would send it', () => {
    const optedIn = (metadata) =>
      run(optIn, ofEveryKind(metadata), NAMED)
        .items.filter((item) => item.metadata.annotations)
        .map(({ kind }) => kind);
    const despiteLabel = optedIn(LABELLED);
    expect(optedIn({}).filter((kind) => !despiteLabel.includes(kind))).toEqual(CAN_OPT_IN);
  });

  test.each(['a.b', 'a/b'])('the key %s holds an object back, and the summary counts it', (key) => {
    const items = [dataset({ labels: { team: 'a', [key]: 'c' } }), dataset({ labels: { team: 'a.b' } }, 'b')];
    const outcome = run(optIn, items, NAMED);
    expect(outcome.items.map(({ metadata }) => metadata.annotations)).toEqual([undefined, ANNOTATED.annotations]);
    expect(outcome.warnings).toEqual(saying(`not opted in: the direct controller would send ${key} to Google`));
    expect(outcome.infos).toEqual(['1 object opted in, 0 already direct, 0 without a direct controller, 1 left out.']);
  });

  test('force opts it in, and warns of the pair', () => {
    expect(run(optIn, [dataset(LABELLED)], { ...NAMED, force: 'true' })).toMatchObject({
      items: [dataset({ ...LABELLED, ...ANNOTATED })],
      warnings: saying(`Take off ${MANAGED_BY}`),
    });
  });

  test('no override is written that would move a labelled object', () => {
    const items = [context(), dataset(LABELLED), dataset({}, 'b')];
    const outcome = run(optIn, items, { ...NAMED, via: 'context' });
    expect(outcome.items).toEqual(items);
    expect(outcome.warnings).toEqual(saying('not opted in', 'no override for BigQueryDataset'));
  });
});

describe('set-managed-by', () => {
  test.each([
    [{}, ALWAYS_DIRECT],
    [ANNOTATED, [...ALWAYS_DIRECT, ...CAN_OPT_IN].sort()],
  ])('of all kinds with %j, it leaves out exactly those that would fail', (metadata, kinds) => {
    const { items, warnings, infos } = run(setManagedBy, ofEveryKind(metadata));
    expect(kindsWithout(items, ({ labels }) => labels)).toEqual(kinds);
    expect(warnings).toEqual(saying(...kinds.map(() => 'not labelled')));
    expect(infos).toEqual([`The label ${MANAGED_BY}: kpt is on ${GROUPS.size - kinds.length} objects.`]);
  });

  test('an override counts, except in cluster mode', () => {
    expect(run(setManagedBy, [dataset(), context(OVERRIDE)]).items[0]).toEqual(dataset());
    expect(run(setManagedBy, [dataset(), context(OVERRIDE), CLUSTER_MODE]).items[0]).toEqual(dataset(LABELLED));
  });

  test.each(['1.100', '1.140', '1.999', 'latest', ['a']])(
    'a context at the release %j makes no difference',
    (version) => {
      const { items, errors, warnings } = run(setManagedBy, [
        dataset(),
        cloud('ComputeImage', ANNOTATED),
        context({ version }),
      ]);
      expect(kindsWithout(items, ({ labels }) => labels)).toEqual(['ComputeImage']);
      expect([...errors, ...warnings]).toEqual(saying('not labelled'));
    },
  );

  test('remove takes the label off, without a warning', () => {
    expect(run(setManagedBy, [dataset({ ...LABELLED, ...ANNOTATED })], { remove: 'true' })).toEqual(
      expect.objectContaining({ items: [dataset(ANNOTATED)], warnings: [] }),
    );
  });
});

test.each([
  [`, or else the annotation ${RECONCILER}.`, [dataset({ ...LABELLED, ...ANNOTATED })]],
  [', or else the override in its ConfigConnectorContext.', [dataset(LABELLED), context(OVERRIDE)]],
  [
    `, or else the annotation ${RECONCILER} and the override`,
    [dataset({ ...LABELLED, ...ANNOTATED }), context(OVERRIDE)],
  ],
  ['.', [cloud('DataprocBatch', LABELLED)]],
])('an object that has both keeps them, and each function says: take off the label%s', (rest, items) => {
  const labelling = run(setManagedBy, items);
  for (const outcome of [run(optIn, items, NAMED), labelling]) {
    expect(outcome.items[0]).toEqual(items[0]);
    expect(outcome.warnings).toEqual(saying(`Take off ${MANAGED_BY}${rest}`));
  }
  expect(labelling.infos[0]).toMatch(new RegExp(` is on ${items.length} object`));
});

const codesOf = (box, words) =>
  truce(box, words)
    .findings.filter(({ severity }) => severity === 'warning')
    .map(({ code }) => code);

describe('orders', () => {
  const LABEL = { exec: 'truce-set-managed-by' };
  const LABEL_SELECTED = { ...LABEL, selectors: [{ kind: 'ComputeImage' }] };
  const optInWith = (settings) => ({ exec: 'truce-opt-in-reconciler', configMap: { ...NAMED, ...settings } });
  const ANNOTATE = optInWith({});
  const VIA_CONTEXT = optInWith({ via: 'context', tidy: 'true' });
  const AS_DIRECT_KIND = optInWith({ version: '1.140', directKinds: 'ComputeImage' });

  /** The context names a release in which the kind has no direct controller, so only a step's settings move it. */
  function packageWith({ root = [], sub = [], bfs = false }, metadata = {}) {
    const file = kptfile('root', root);
    file.metadata.annotations = { ...LOCAL, 'kpt.dev/bfs-rendering': String(bfs) };
    return new Sandbox({
      Kptfile: yaml(file),
      'context.yaml': yaml(context({ version: '1.140' })),
      'sub/Kptfile': yaml(kptfile('sub', sub)),
      'sub/image.yaml': yaml(cloud('ComputeImage', metadata)),
    });
  }

  function stateOf(box) {
    const [{ metadata }] = documents(box.read('sub/image.yaml'));
    const hasOverride = box.read('context.yaml').includes('controllerOverrides');
    return [metadata.annotations && 'annotation', hasOverride && 'override', metadata.labels && 'label'].filter(
      Boolean,
    );
  }

  test.each([
    ['opt in, then label', { root: [ANNOTATE, LABEL] }, 'annotation'],
    ['label, then opt in', { root: [LABEL, ANNOTATE] }, 'label'],
    ['directKinds, then label', { root: [AS_DIRECT_KIND, LABEL] }, 'annotation'],
    ['label, then directKinds', { root: [LABEL, AS_DIRECT_KIND] }, 'label'],
    ['override, then label', { root: [VIA_CONTEXT, LABEL] }, 'override'],
    ['label, then override', { root: [LABEL, VIA_CONTEXT] }, 'label'],
    ['opt in, then label by selectors', { root: [ANNOTATE, LABEL_SELECTED] }, 'annotation'],
    ['override, then label by selectors', { root: [VIA_CONTEXT, LABEL_SELECTED] }, 'label'],
    ['opt in below, label above', { sub: [ANNOTATE], root: [LABEL] }, 'annotation'],
    ['label below, opt in above', { sub: [LABEL], root: [ANNOTATE] }, 'label'],
    ['label below, override above', { sub: [LABEL], root: [VIA_CONTEXT] }, 'label'],
    ['opt in above, then label below', { bfs: true, root: [ANNOTATE], sub: [LABEL] }, 'annotation'],
    ['override above, then label below', { bfs: true, root: [VIA_CONTEXT], sub: [LABEL] }, 'label'],
    ['label above, then opt in below', { bfs: true, root: [LABEL], sub: [ANNOTATE] }, 'label'],
  ])('%s: only the first stays, with a warning, and a second render changes nothing', (_, steps, state) => {
    const box = packageWith(steps);
    const codes = codesOf(box, 'render').filter((code) => code !== 'step-order');
    expect(codes).toEqual([state === 'label' ? 'held-back' : 'label-left-off']);
    expect(stateOf(box)).toEqual([state]);
    expect(truce(box, 'render').changed).toEqual([]);
  });

  test('tidy keeps the annotation that a step without the context goes by', () => {
    const box = packageWith({ sub: [LABEL], root: [VIA_CONTEXT] }, ANNOTATED);
    box.must('truce render && truce render --check');
    expect(stateOf(box)).toEqual(['annotation', 'override']);
  });

  test.each([
    ["a subpackage's step", { sub: [LABEL] }, 'render'],
    ['a step with selectors', { root: [{ ...LABEL, selectors: [{ kind: 'BigQueryDataset' }] }] }, 'render'],
    ['eval on one file', {}, 'eval set-managed-by sub/image.yaml'],
    ['eval on a subpackage', {}, 'eval set-managed-by sub'],
  ])('%s heeds an override that it is not given', (_, steps, words) => {
    const box = packageWith(steps);
    box.write({ 'context.yaml': yaml(context(OVERRIDE)), 'sub/image.yaml': yaml(dataset()) }).must('git init -q');
    expect(codesOf(box, words)).toEqual(['label-left-off']);
    expect(stateOf(box)).toEqual(['override']);
  });

  test('two steps that see one pair warn once', () => {
    const box = packageWith({ root: [ANNOTATE, LABEL] }, { ...LABELLED, ...ANNOTATED });
    expect(codesOf(box, 'render')).toEqual(['labels-refused']);
  });
});

describe('a context outside the input', () => {
  const OVERRIDING = yaml(context(OVERRIDE));

  test.each([
    ['counts without a Kptfile', { 'setup/context.yaml': OVERRIDING }, false],
    ['counts where it is the nearest', { 'a/context.yaml': OVERRIDING, 'b/context.yaml': yaml(context()) }, false],
    ['yields to a nearer one', { 'a/context.yaml': yaml(context()), 'b/context.yaml': OVERRIDING }, true],
    ['does not count for another namespace', { 'context.yaml': OVERRIDING.replace(': data', ': other') }, true],
    ['does not count in another package', { 'b/Kptfile': yaml(kptfile('b')), 'b/context.yaml': OVERRIDING }, true],
    ['does not count in cluster mode', { 'context.yaml': OVERRIDING, 'mode.yaml': yaml(CLUSTER_MODE) }, true],
  ])('%s', (_, files, isLabelled) => {
    const box = new Sandbox({ 'a/dataset.yaml': yaml(dataset()), ...files });
    box.must('git init -q && truce eval set-managed-by a/dataset.yaml');
    expect(documents(box.read('a/dataset.yaml'))).toEqual([dataset(isLabelled ? LABELLED : {})]);
  });
});

test.each([
  [`so take off the annotation ${RECONCILER}.`, dataset({ labels: { [FROM]: 'org' }, ...ANNOTATED })],
  ['so exclude its source from propagate-objects', cloud('DataprocBatch', { labels: { [FROM]: 'org' } })],
])('a propagated copy that has both needs its label, %s', (advice, copy) => {
  expect(run(optIn, [copy], NAMED).warnings).toEqual(saying(`A propagated copy needs its label, ${advice}`));
});

test("a propagated copy's own label holds it back, while its source moves", () => {
  const box = new Sandbox({
    Kptfile: yaml(
      kptfile('root', [
        { exec: 'truce-propagate-objects', configMap: { types: 'BigQueryDataset' } },
        { exec: 'truce-opt-in-reconciler', configMap: NAMED },
      ]),
    ),
    'source.yaml': yaml(
      dataset(),
      object('v1 Namespace data'),
      object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor data/team', {}, { annotations: LOCAL }),
    ),
  });
  box.must('truce render');
  expect(truce(box, 'render')).toMatchObject({
    changed: [],
    codes: [expect.stringMatching(/^propagated.* held-back$/)],
  });
  expect(box.must(`grep -rl ${RECONCILER}`).stdout).toBe('source.yaml\n');
});

describe('overlays', () => {
  const TEAM_LABEL = { labels: [{ pairs: { 'example.com/team': 'a' } }] };
  const PATCH = { patches: [{ patch: yaml(dataset(ANNOTATED)) }] };
  const BUILD_METADATA = { buildMetadata: ['managedByLabel'] };
  const labelTransformer = (fieldSpec) => {
    const fieldSpecs = [{ path: 'metadata/labels', create: true, ...fieldSpec }];
    return { transformers: [yaml(object('builtin LabelTransformer a', { labels: { 'a/b': 'c' }, fieldSpecs }))] };
  };
  const WITH_OWN = { resources: ['../base', 'own.yaml'] };

  function overlays(prod, base, own = []) {
    const box = new Sandbox({
      'base/kustomization.yaml': 'resources: [dataset.yaml]\n',
      'base/dataset.yaml': yaml(dataset(base)),
      'dev/kustomization.yaml': 'resources: [../base]\n',
      'prod/kustomization.yaml': yaml({ resources: ['../base'], ...prod }),
      'prod/own.yaml': yaml(...own),
    });
    box.must('git init -q');
    return box;
  }
  const OPT_IN = 'eval opt-in-reconciler base -- version=1.155';
  const LABEL = 'eval set-managed-by base';
  const viaContext = (folder) => `eval opt-in-reconciler ${folder} -- version=1.155 via=context`;

  test.each([
    ["an overlay's label holds the base back", [TEAM_LABEL], OPT_IN, 'held-back'],
    ["kustomize's managed-by label holds the base back", [BUILD_METADATA], OPT_IN, 'held-back'],
    ['a LabelTransformer holds the base back', [labelTransformer()], OPT_IN, 'held-back'],
    [
      "kustomize's managed-by label on an opted-in base is a pair",
      [BUILD_METADATA, ANNOTATED],
      OPT_IN,
      'labels-refused',
    ],
    ["an overlay's annotation keeps the label off", [PATCH], LABEL, 'label-left-off'],
    ["an overlay's override keeps the label off", [WITH_OWN, {}, [context(OVERRIDE)]], LABEL, 'label-left-off'],
    ["an overlay's label on an opted-in base is a pair", [TEAM_LABEL, ANNOTATED], OPT_IN, 'labels-refused'],
    ["an overlay's annotation on a labelled base is a pair", [PATCH, LABELLED], LABEL, 'labels-refused'],
    [
      'a labelled base stops an override',
      [WITH_OWN, LABELLED, [context(), dataset({}, 'b')]],
      viaContext('prod'),
      'override-moves-others',
    ],
  ])('%s', (_, tree, words, code) => {
    const box = overlays(...tree);
    const before = box.files();
    expect(codesOf(box, words)).toEqual([code]);
    expect(box.files()).toEqual(before);
  });

  test.each([
    { buildMetadata: ['originAnnotations'] },
    labelTransformer({ kind: 'Deployment' }),
    labelTransformer({ path: 'spec/template/metadata/labels' }),
    labelTransformer({ create: false }),
  ])('%j gives the object no label, and holds nothing back', (prod) => {
    const box = overlays(prod);
    expect(codesOf(box, OPT_IN)).toEqual([]);
    expect(box.read('base/dataset.yaml')).toContain(RECONCILER);
  });

  test("force opts the base in, and warns of the overlay's label", () => {
    const box = overlays(TEAM_LABEL);
    expect(codesOf(box, `${OPT_IN} force=true`)).toEqual(['labels-refused']);
    expect(box.read('base/dataset.yaml')).toContain(RECONCILER);
  });
});

describe('propagate-objects', () => {
  const propagated = (source, ...more) => {
    const outcome = run(propagate, [namespace('data'), namespace('child', 'data'), source, ...more], {
      types: source.kind,
    });
    return { copies: outcome.items.filter(isCopy).map(({ metadata }) => metadata), warnings: outcome.warnings };
  };
  const NO_COPY = { copies: [], warnings: saying('not copied to child') };

  test('a copy does not inherit an opt-in that its label would fail, and does inherit any other', () => {
    const { copies, warnings } = propagated(dataset(ANNOTATED));
    expect([copies, warnings]).toMatchObject([[{ namespace: 'child', labels: { [FROM]: 'data' } }], []]);
    expect(copies[0].annotations[RECONCILER]).toBeUndefined();
    expect(propagated(cloud('PubSubTopic', ANNOTATED)).copies).toMatchObject([ANNOTATED]);
  });

  test.each(ALWAYS_DIRECT)('a %s is not copied', (kind) => {
    expect(propagated(cloud(kind))).toEqual(NO_COPY);
  });

  test("the context that counts is that of the copy's namespace", () => {
    const inChild = { ...context(OVERRIDE), metadata: { name: CONTEXT_NAME, namespace: 'child' } };
    expect(propagated(dataset(), inChild)).toEqual(NO_COPY);
    expect(propagated(dataset(), context(OVERRIDE)).copies).toHaveLength(1);
  });
});

describe('a propagated context', () => {
  const TYPES = { types: 'ConfigConnectorContext,BigQueryDataset' };
  const PROPAGATE = { exec: 'truce-propagate-objects', configMap: TYPES };
  const VIA_CONTEXT = { exec: 'truce-opt-in-reconciler', configMap: { ...NAMED, via: 'context' } };
  const TREE = [namespace('data'), namespace('child', 'data')];

  test.each([
    ['before', [PROPAGATE, VIA_CONTEXT]],
    ['after', [VIA_CONTEXT, PROPAGATE]],
  ])('does not move the labelled copies, when it is copied %s the opt-in', (_, steps) => {
    const box = new Sandbox({
      Kptfile: yaml(kptfile('root', steps)),
      'source.yaml': yaml(...TREE, context({ googleServiceAccount: 'a' }), dataset()),
    });
    box.must('truce render');
    const { changed, findings } = truce(box, 'render');
    expect(changed).toEqual([]);
    expect(findings.map(({ code }) => code).filter((code) => code !== 'step-order')).toEqual(['held-back']);
    expect(box.must('grep -rl controllerOverrides').stdout).toBe('source.yaml\n');
  });

  const overriding = (controllerOverrides) => ({ experiments: { controllerOverrides } });
  const HARMLESS = { 'SpannerInstance.spanner.cnrm.cloud.google.com': 'direct' };
  const BOTH = overriding({ ...OVERRIDE.experiments.controllerOverrides, ...HARMLESS });
  const SOME = { googleServiceAccount: 'a' };

  test.each([
    ['starts with the harmless overrides', BOTH, undefined, overriding(HARMLESS)],
    ['gains only the harmless overrides', BOTH, SOME, overriding(HARMLESS)],
    ['keeps an override that it has', BOTH, OVERRIDE, BOTH],
    ['loses an override with its source', SOME, OVERRIDE, SOME],
  ])('%s', (_, source, before, after) => {
    const existing = before ? [plainCopy(context(before), 'child')] : [];
    const { copies } = settle([...TREE, context(source), ...existing], { types: 'ConfigConnectorContext' });
    expect(copies.map(({ spec }) => spec)).toEqual([after]);
  });
});
