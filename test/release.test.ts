/**
 * The promises to users of release 1: what it wrote still opens, and its interface is still offered.
 *
 * These tests only run the built programs, so that no change to the source can change what they expect. They do not
 * look at the wording of messages or the layout of text, and they allow for more flags, settings and keys.
 */
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { handOver, hookLine, object, objectsIn, read, render, reportOf, schemaErrors, yaml } from './releases';
import { ROOT, Sandbox } from './sandbox';

const RELEASE = 'testdata/release-1';
const INTERFACE = JSON.parse(read(`${RELEASE}/interface.json`));
const EXIT = INTERFACE.exitCodes.truce;
const FUNCTION_EXIT = INTERFACE.exitCodes.function;

const INVENTORY_ID = 'cli-utils.sigs.k8s.io/inventory-id';
const MANAGED_BY = 'app.kubernetes.io/managed-by';
const OWNING_INVENTORY = 'config.k8s.io/owning-inventory';
const RECONCILER = 'alpha.cnrm.cloud.google.com/reconciler';
const STATUS = 'configsync.gke.io/status';

const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 40);

/** A writable copy of one of the release's packages. */
const stored = (name) => Sandbox.copyOf(`${RELEASE}/packages/${name}`);

describe('what release 1 stored', () => {
  test.each(readdirSync(`${ROOT}/${RELEASE}/packages`))('%s opens, and a render leaves every byte', (name) => {
    const box = stored(name);
    expect(box.run('truce render --check --strict')).toMatchObject({ status: EXIT.success });
    expect(render(box)).toEqual([]);
  });

  describe('inventories', () => {
    const newcomer = (namespace) => ({ 'new.yaml': yaml(object(`v1 ConfigMap ${namespace}/new`)) });

    test.each([
      ['resource-group', 'books'],
      ['typed-configs', 'metrics'],
    ])('the ResourceGroup of %s gains a member and keeps the rest', (name, namespace) => {
      const box = stored(name);
      const [before] = objectsIn(box, 'resourcegroup.yaml');
      expect(render(box.write(newcomer(namespace)))).toEqual(['new.yaml', 'resourcegroup.yaml']);
      const resources = [{ group: '', kind: 'ConfigMap', namespace, name: 'new' }, ...before.spec.resources];
      expect(objectsIn(box, 'resourcegroup.yaml')).toEqual([{ ...before, spec: { ...before.spec, resources } }]);
    });

    test('a ResourceGroup loses the member that left a subpackage', () => {
      const box = stored('resource-group');
      const [before] = objectsIn(box, 'resourcegroup.yaml');
      box.remove('reviews/service.yaml');
      expect(render(box)).toEqual(['resourcegroup.yaml']);
      const resources = before.spec.resources.filter(({ name }) => name !== 'reviews');
      expect(objectsIn(box, 'resourcegroup.yaml')).toEqual([{ ...before, spec: { ...before.spec, resources } }]);
    });

    test('a ConfigMap inventory gains a key and keeps the rest', () => {
      const box = stored('configmap-inventory');
      const [before] = objectsIn(box, 'inventory-template.yaml');
      expect(render(box.write(newcomer('mail')))).toEqual(['inventory-template.yaml', 'new.yaml']);
      const data = { ...before.data, mail_new__ConfigMap: '' };
      expect(objectsIn(box, 'inventory-template.yaml')).toEqual([{ ...before, data }]);
    });

    test("a Kptfile's block stays the inventory, and owns a new object", () => {
      const box = stored('kptfile-inventory');
      const [{ inventory }] = objectsIn(box, 'Kptfile');
      expect(render(box.write(newcomer('wiki')))).toEqual(['new.yaml']);
      expect(objectsIn(box, 'new.yaml')[0].metadata.annotations[OWNING_INVENTORY]).toBe(inventory.inventoryID);
    });

    test('an inventory without members stays without', () => {
      expect(render(stored('context-overrides').write(newcomer('events')))).toEqual([]);
    });

    test.each([
      ['resource-group', 'resourcegroup.yaml', 'a1e2d3b8264f652d001940c569a7155b1dbbf747'],
      ['configmap-inventory', 'inventory-template.yaml', 'dad60e49ddb813beea5dfbecf470ab9468f88f8a'],
      ['typed-configs', 'resourcegroup.yaml', 'metrics-stack-1'],
    ])(
      "the inventory of %s, if deleted, comes back as it was, with the id that is set or its members'",
      (name, file, id) => {
        const box = stored(name);
        const before = objectsIn(box, file);
        box.remove(file);
        expect(render(box)).toEqual([file]);
        before[0].metadata.labels[INVENTORY_ID] = id;
        expect(objectsIn(box, file)).toEqual(before);
      },
    );
  });

  describe('snapshots and retained values', () => {
    const kubectlOutput = (cluster) => read(`${RELEASE}/kubectl/${cluster}.yaml`);
    const takeSnapshot = (box, cluster, live) =>
      box.must(`truce snapshot --cluster ${cluster} > live-${cluster}.yaml`, live);

    test('a stored snapshot still gives its values', () => {
      const box = stored('retained-in-place');
      const before = box.files();
      box.edit('workloads.yaml', 'replicas: 5', 'replicas: 1').edit('workloads.yaml', 'indexer:1.4', 'indexer:0.1');
      box.edit('workloads.yaml', '30080', '30001').edit('webhook.yaml', btoa('north-ca'), btoa('stale-ca'));
      render(box);
      expect(box.files()).toEqual(before);
    });

    test('a new snapshot refreshes a value', () => {
      const box = stored('retained-in-place');
      const expected = box.read('workloads.yaml').replace('replicas: 5', 'replicas: 7');
      takeSnapshot(box, 'north', kubectlOutput('north').replace('replicas: 5', 'replicas: 7'));
      expect(render(box)).toEqual(['workloads.yaml']);
      expect(box.read('workloads.yaml')).toBe(expected);
    });

    test('values in krm-truce/retained go when the cluster no longer has them', () => {
      const box = stored('retained-in-place');
      takeSnapshot(box, 'north', kubectlOutput('north').replace(/^ *(caBundle|nodePort|replicas): .*\n/gm, ''));
      expect(render(box)).toEqual(['webhook.yaml', 'workloads.yaml']);
      expect(box.read('webhook.yaml')).not.toContain('caBundle');
      expect(box.read('workloads.yaml')).not.toMatch(/nodePort|replicas: 5|spec\.replicas/);
    });

    test('strip-retained-fields leaves the values in krm-truce/retained, and only those', () => {
      const box = stored('retained-in-place');
      box.must('truce eval strip-retained-fields');
      const deployments = objectsIn(box, 'workloads.yaml').filter(({ kind }) => kind === 'Deployment');
      const replicas = Object.fromEntries(deployments.map(({ metadata, spec }) => [metadata.name, spec.replicas]));
      expect(replicas).toEqual({ indexer: 5, crawler: undefined });
    });

    test("a new snapshot refreshes its own cluster's override", () => {
      const box = stored('retained-overrides');
      const rotate = (text) => text.replace(btoa('east-ca'), btoa('next-ca'));
      const expected = rotate(box.read('webhook.yaml'));
      takeSnapshot(box, 'east', rotate(kubectlOutput('east')));
      expect(render(box)).toEqual(['webhook.yaml']);
      expect(box.read('webhook.yaml')).toBe(expected);
    });

    test("an override goes when its cluster no longer has the value, and the user's own stay", () => {
      const box = stored('retained-overrides');
      const [east, west] = objectsIn(box, 'webhook.yaml')[0].spec.overrides;
      const [usersPatch] = east.clusterOverrides;
      takeSnapshot(box, 'east', kubectlOutput('east').replace(/^ *caBundle: .*\n/m, ''));
      render(box);
      const { overrides } = objectsIn(box, 'webhook.yaml')[0].spec;
      expect(overrides).toEqual([{ ...east, clusterOverrides: [usersPatch] }, west]);
    });
  });

  describe('propagated copies', () => {
    const copiesIn = (box) => Object.keys(box.files()).filter((path) => path.startsWith('propagated/'));
    const inBothChildren = (file) => [`propagated/studio-audio/${file}`, `propagated/studio-video/${file}`];

    test('a changed source updates its copies', () => {
      const box = stored('propagated-copies').edit('settings.yaml', 'quality: high', 'quality: low');
      const copies = inBothChildren('configmap_settings.yaml');
      const expected = copies.map((copy) => box.read(copy).replace('quality: high', 'quality: low'));
      expect(render(box)).toEqual(copies);
      expect(copies.map((copy) => box.read(copy))).toEqual(expected);
    });

    test('a removed source takes its copies along', () => {
      const box = stored('propagated-copies');
      const copies = inBothChildren('rolebinding_studio-editors_0d9b9db552ad.yaml');
      box.remove('editors.yaml');
      expect(render(box)).toEqual([...copies, 'resourcegroup.yaml']);
      expect(copiesIn(box).filter((path) => copies.includes(path))).toEqual([]);
    });

    test('a removed anchor takes its generated Namespace and the copies in it along', () => {
      const box = stored('propagated-copies');
      const others = copiesIn(box).filter((path) => !path.includes('studio-video'));
      box.remove('anchor.yaml');
      render(box);
      expect(copiesIn(box)).toEqual(others);
    });

    test('deleted copies come back as they were, under the same file names', () => {
      const box = stored('propagated-copies');
      const contents = () => copiesIn(box).map((path) => [path, objectsIn(box, path)]);
      const before = contents();
      box.remove('propagated');
      render(box);
      handOver(box);
      expect(contents()).toEqual(before);
    });
  });

  describe('annotations', () => {
    test('krm-truce/skip is what keeps the functions off', () => {
      const box = stored('resource-group').edit('annotated.yaml', /^ *krm-truce\/skip: .*\n/gm, '');
      render(box);
      const managers = objectsIn(box, 'annotated.yaml').map(({ metadata }) => metadata.labels?.[MANAGED_BY]);
      expect(managers).toEqual(['kpt', 'kpt']);
    });

    test('krm-truce/controller-owned names fields to strip', () => {
      const box = stored('resource-group');
      const before = box.files();
      render(box.edit('annotated.yaml', '  lease:', '  leader: me\n  term: "4"\n  lease:'));
      handOver(box);
      expect(box.files()).toEqual(before);
    });

    test('krm-truce/cluster tells whether two packages conflict', () => {
      const box = stored('.');
      box.must('cp -r resource-group twin');
      expect(box.run('truce audit').status).toBe(EXIT.findings);
      box.edit('twin/Kptfile', 'krm-truce/cluster: east', 'krm-truce/cluster: west');
      expect(box.run('truce audit').status).toBe(EXIT.success);
    });

    test.each(['resource-group', 'configmap-inventory', 'kptfile-inventory'])(
      'krm-truce/package stops a copy of %s from sharing its inventory',
      (name) => {
        const box = stored(name).edit('Kptfile', /name: .*/, 'name: copy');
        expect(box.run('truce render').status).toBe(EXIT.error);
        box.must('truce eval generate-inventory -- identity=keep');
        expect(box.run('truce render --check').status).toBe(EXIT.success);
      },
    );
  });

  describe('configs', () => {
    test('the typed configs still act on their package', () => {
      const box = stored('typed-configs');
      const contents = () => ['cloud.yaml', 'services.yaml', 'syncs.yaml'].map((file) => objectsIn(box, file));
      const before = contents();
      box.edit('cloud.yaml', /alpha\.(?=cnrm)/g, '');
      box.edit('services.yaml', 'managed-by: platform', 'managed-by: kubectl\n    example.com/shard: "3"');
      box.edit('services.yaml', 'port: 4317', 'port: 4317\n      nodePort: 30317\n  loadBalancerIP: 192.0.2.10');
      box.edit('syncs.yaml', '  override:\n    statusMode: disabled\n', '');
      render(box);
      handOver(box);
      expect(contents()).toEqual(before);
    });

    test("a context's stored override can be taken off", () => {
      const box = stored('context-overrides');
      box.must('truce eval opt-in-reconciler -- version=1.155 via=context remove=true');
      expect(box.read('cloud.yaml')).not.toContain('direct');
    });

    test.each(Object.keys(INTERFACE.functions))('schemas/%s.json accepts the typed configs', (name) => {
      const box = stored('.');
      const configs = Object.keys(box.files())
        .flatMap((file) => objectsIn(box, file))
        .filter(({ kind }) => kind === INTERFACE.functions[name].kind);
      expect(configs).not.toEqual([]);
      expect(configs.flatMap((config) => schemaErrors(name, config))).toEqual([]);
    });
  });
});

/** A package in which set-managed-by has `web.yaml` to label. */
function unlabelled(pipeline = { mutators: [{ exec: 'truce-set-managed-by' }] }) {
  return new Sandbox({
    'shop/Kptfile': yaml(object('kpt.dev/v1 Kptfile shop', { pipeline })),
    'shop/web.yaml': yaml(object('v1 ConfigMap shop/web')),
  });
}

const managerOfWeb = (box) => objectsIn(box, 'shop/web.yaml')[0].metadata.labels?.[MANAGED_BY];
const stageAll = (box) => box.must('git init --quiet && git add .');

/** Two packages with one object, which is a conflict for `truce audit`. */
function withTwin(box) {
  box.must('cp -r shop twin');
  return box;
}

describe('the commands of release 1', () => {
  const expectFormats = (line, box, status) => {
    const outputs = {
      text: (result) => expect(result).toEqual(box.run(line)),
      json: ({ stdout }) => expect(JSON.parse(stdout).exitCode).toBe(status),
      github: ({ stdout }) => expect(stdout).toMatch(/^::error .*file=\w+\/web\.yaml.*::/m),
    };
    const [, command] = line.split(' ');
    for (const format of INTERFACE.commands[command]['--format'].values) {
      const result = box.run(`${line} --format ${format}`);
      expect(result.status).toBe(status);
      outputs[format](result);
    }
  };

  /** The flags that render and eval share. Each line has a path after the flag, which must not be taken for a value. */
  const writingFlags = (command) => ({
    '--check'(box) {
      expect(box.run(`${command} --check shop`).status).toBe(EXIT.findings);
      expect(managerOfWeb(box)).toBeUndefined();
      box.must(`${command} shop`);
      expect(box.run(`${command} --check shop`).status).toBe(EXIT.success);
    },
    '--diff'(box) {
      stageAll(box);
      const patch = box.must(`${command} --diff shop`).stdout;
      expect(managerOfWeb(box)).toBeUndefined();
      box.must('git apply', patch);
      expect(managerOfWeb(box)).toBe('kpt');
    },
    '--fail-on-change'(box) {
      expect(box.run(`${command} --fail-on-change shop`).status).toBe(EXIT.findings);
      expect(managerOfWeb(box)).toBe('kpt');
      expect(box.run(`${command} --fail-on-change shop`).status).toBe(EXIT.success);
    },
    '--format': (box) => expectFormats(`${command} shop --check`, box, EXIT.findings),
  });

  const FLAG_USES = {
    render: {
      ...writingFlags('truce render'),
      '--staged'(box) {
        box.must('git init --quiet && truce render --staged');
        expect(managerOfWeb(box)).toBeUndefined();
        box.must('git add . && truce render --staged');
        expect(managerOfWeb(box)).toBe('kpt');
      },
      '--strict'() {
        const box = unlabelled({ mutators: [{ image: 'registry.example.com/set-labels:v1' }] });
        expect(box.run('truce render shop').status).toBe(EXIT.success);
        expect(box.run('truce render --strict shop').status).toBe(EXIT.error);
      },
    },
    eval: {
      ...writingFlags('truce eval set-managed-by'),
      '--fn-config'(box) {
        box.write({
          'typed.yaml': yaml(object('fn.kpt.dev/v1alpha1 SetManagedBy owner', { spec: { manager: 'flux' } })),
          'map.yaml': yaml(object('v1 ConfigMap owner', { data: { manager: 'argocd', overwrite: 'true' } })),
        });
        box.must('truce eval set-managed-by shop --fn-config typed.yaml');
        expect(managerOfWeb(box)).toBe('flux');
        box.must('truce eval set-managed-by shop --fn-config=map.yaml');
        expect(managerOfWeb(box)).toBe('argocd');
      },
    },
    audit: {
      '--format': (box) => expectFormats('truce audit', withTwin(box), EXIT.findings),
    },
    snapshot: {
      '--cluster'(box) {
        const live = object('v1 ConfigMap shop/web');
        expect(parse(box.must('truce snapshot --cluster east', yaml(live)).stdout)).toMatchObject({
          apiVersion: 'fn.kpt.dev/v1alpha1',
          kind: 'LiveSnapshot',
          spec: { cluster: 'east', objects: [live] },
        });
      },
    },
  };

  describe.each(Object.entries(INTERFACE.commands))('truce %s', (command, flags) => {
    test('--help', () => {
      expect(new Sandbox().must(`truce ${command} --help`).stdout).toContain(command);
    });

    for (const [flag, { takesValue }] of Object.entries(flags)) {
      test(flag, () => {
        FLAG_USES[command][flag](unlabelled());
        if (takesValue) expect(unlabelled().run(`truce ${command} ${flag}`).status).toBe(EXIT.error);
      });
    }
  });

  test('truce eval takes a single file, and settings after --', () => {
    const box = unlabelled();
    box.must('truce eval set-managed-by shop/web.yaml -- manager=flux');
    expect(managerOfWeb(box)).toBe('flux');
  });

  test('truce init adds the same steps', () => {
    const box = new Sandbox();
    box.must('mkdir -p books/reviews && truce init books && truce init books/reviews');
    for (const file of ['Kptfile', 'reviews/Kptfile']) {
      const [{ pipeline }] = objectsIn(stored('resource-group'), file);
      expect(objectsIn(box, `books/${file}`)[0].pipeline).toEqual(pipeline);
    }
  });

  test('truce list names the functions', () => {
    const words = new Sandbox().must('truce list').stdout.match(/[\w-]+/g);
    expect(words).toEqual(expect.arrayContaining(Object.keys(INTERFACE.functions)));
  });

  test('a failed validator is a finding', () => {
    const configMap = { reportOnly: 'true', paths: 'data.leader' };
    const box = unlabelled({ validators: [{ exec: 'truce-strip-retained-fields', configMap }] });
    expect(box.run('truce render').status).toBe(EXIT.success);
    box.write({ 'shop/web.yaml': yaml(object('v1 ConfigMap shop/web', { data: { leader: 'me' } })) });
    expect(box.run('truce render').status).toBe(EXIT.findings);
  });

  test.each([
    'truce no-such-command',
    'truce render --no-such-flag',
    'truce render no-such-folder',
    'truce eval no-such-function',
    'truce eval set-managed-by -- noSuchSetting=1',
  ])('%s is an error', (line) => {
    expect(unlabelled().run(line).status).toBe(EXIT.error);
  });

  describe('--format json', () => {
    test('has the keys of a report and of a change', () => {
      const report = reportOf(unlabelled(), 'truce render --diff');
      const [change] = report.changes;
      expect(Object.keys(report)).toEqual(expect.arrayContaining(INTERFACE.json.report));
      expect(Object.keys(change)).toEqual(expect.arrayContaining(INTERFACE.json.change));
      expect(report).toMatchObject({ summary: expect.any(String), exitCode: EXIT.success });
      expect(change).toMatchObject({
        file: 'shop/web.yaml',
        written: false,
        diff: expect.stringContaining(`+    ${MANAGED_BY}: kpt`),
      });
    });

    test('has the keys of a finding', () => {
      const findingFor = (text, wanted) => {
        const { findings } = reportOf(unlabelled().write({ 'shop/web.yaml': text }), 'truce render');
        return findings.find(({ severity }) => severity === wanted);
      };
      // No one finding has every key: only a syntax error has a column, and it has no object.
      const managedByHelm = yaml(object('v1 ConfigMap shop/web', {}, { labels: { [MANAGED_BY]: 'Helm' } }));
      const warning = findingFor(managedByHelm, 'warning');
      const syntaxError = findingFor(`${managedByHelm}data: a: b\n`, 'error');
      expect(Object.keys({ ...warning, ...syntaxError })).toEqual(expect.arrayContaining(INTERFACE.json.finding));
      expect(warning).toMatchObject({
        message: expect.any(String),
        file: 'shop/web.yaml',
        line: 7,
        function: 'set-managed-by',
        object: 'ConfigMap shop/web',
        field: `metadata.labels['${MANAGED_BY}']`,
      });
      expect(syntaxError).toMatchObject({ file: 'shop/web.yaml', line: 8, column: expect.any(Number) });
    });

    test('names each action', () => {
      const box = stored('propagated-copies');
      const [created, deleted] = ['namespace', 'networkpolicy_deny-ingress'].map(
        (name) => `propagated/studio-video/${name}.yaml`,
      );
      box.remove(created);
      box.remove('network.yaml');
      expect(reportOf(box, 'truce render').changes).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ file: created, action: 'create', written: true }),
          expect.objectContaining({ file: 'resourcegroup.yaml', action: 'update', written: true }),
          expect.objectContaining({ file: deleted, action: 'delete', written: true }),
        ]),
      );
    });

    test('reports an error too', () => {
      expect(reportOf(unlabelled(), 'truce render no-such-folder')).toMatchObject({
        findings: [{ severity: 'error' }],
        changes: [],
        exitCode: EXIT.error,
      });
    });
  });
});

describe('the hooks of release 1', () => {
  /** Each hook meets a staged package that is not rendered and has a twin. */
  const HOOK_USES = {
    'truce-render': { manager: 'kpt', cure: 'git add .' },
    'truce-check': { manager: undefined, cure: 'truce render && git add .' },
    'truce-eval': { args: 'set-managed-by shop -- manager=flux', manager: 'flux', cure: 'git add .' },
    'truce-audit': { manager: undefined, cure: 'git rm -rf twin' },
  };

  test.each(INTERFACE.hooks)('%s stops a commit until it is cured', (id) => {
    const { args = '', manager, cure } = HOOK_USES[id];
    const line = hookLine(id, args, 'shop/web.yaml');
    const box = withTwin(unlabelled());
    stageAll(box);
    expect(box.run(line).status).toBe(EXIT.findings);
    expect(managerOfWeb(box)).toBe(manager);
    box.must(cure);
    expect(box.run(line).status).toBe(EXIT.success);
  });
});

test.each(INTERFACE.executables)('%s of release 1 is installed, and answers --help and --version', (name) => {
  const { bin, version } = JSON.parse(read('package.json'));
  const program = `"${join(ROOT, bin[name])}"`;
  expect(new Sandbox().must(`${program} --help`).stdout).toContain(name);
  expect(new Sandbox().must(`${program} --version`).stdout).toBe(`${version}\n`);
});

/** Runs a function's executable on objects, as an orchestrator would. */
function runFunction(name, objects, functionConfig) {
  const items = objects.map((each, position) => {
    const path = each.kind === 'Kptfile' ? 'Kptfile' : `${position}.yaml`;
    const annotations = { ...each.metadata.annotations, 'internal.config.kubernetes.io/path': path };
    return { ...each, metadata: { ...each.metadata, annotations } };
  });
  const input = yaml({ apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList', items, functionConfig });
  const { status, stdout } = new Sandbox().run(`truce-${name}`, input);
  const output = parse(stdout);
  return { status, sent: items, items: output.items, results: output.results ?? [] };
}

function typedConfig(name, spec) {
  const { apiVersion, kind } = INTERFACE.functions[name];
  return object(`${apiVersion} ${kind} config`, { spec });
}

/** In a ConfigMap a list of strings is comma-separated, and a list of maps is YAML. */
function configMap(settings) {
  const asText = (value) => (typeof value[0] === 'object' ? JSON.stringify(value) : String(value));
  const data = Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, asText(value)]));
  return object('v1 ConfigMap config', { data });
}

const liveSnapshot = (cluster, objects) =>
  object(
    `fn.kpt.dev/v1alpha1 LiveSnapshot live-${cluster}`,
    { spec: { cluster, objects } },
    { annotations: { 'config.kubernetes.io/local-config': 'true' } },
  );

const autoscalerOf = (name) =>
  object(`autoscaling/v2 HorizontalPodAutoscaler shop/${name}`, {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name }, maxReplicas: 9 },
  });

/*
 * A use of a setting gives `objects` to the function, with any other settings in `beside`. `look` takes from the
 * outcome what the setting is about, which is `unset` without the setting and `set` when the setting has `value`.
 */

/** The uses of `include` and `exclude`, for a function that changes objects named `a` and `b`. */
function targetUses(objects, isChanged) {
  const look = ({ items }) => items.filter(isChanged).map(({ metadata }) => metadata.name);
  const shared = { objects, look, unset: ['a', 'b'] };
  return {
    include: [{ ...shared, value: ['*/a'], set: ['a'] }],
    exclude: [{ ...shared, value: [{ name: 'a' }], set: ['b'] }],
  };
}

/** The settings that stripping and retaining share. `handled` and `untouched` say whether a field is there after. */
function retentionUses({ inputFor, handled, untouched }) {
  const service = (spec) => object('v1 Service shop/web', { spec: { type: 'LoadBalancer', ...spec } });
  const nodePort = {
    objects: inputFor([service({ healthCheckNodePort: 30000 })], [service({})]),
    look: ({ items }) => 'healthCheckNodePort' in items[0].spec,
  };
  const deployments = (spec) => ['a', 'b'].map((name) => object(`apps/v1 Deployment shop/${name}`, { spec }));
  const autoscaled = [
    ...inputFor(deployments({ paused: false, replicas: 3 }), deployments({ paused: false })),
    ...['a', 'b'].map(autoscalerOf),
  ];
  const hasReplicas = ({ spec }) => 'replicas' in spec;
  const path = 'spec.healthCheckNodePort';
  return {
    enable: [{ ...nodePort, value: ['node-name', 'node-port'], unset: untouched, set: handled }],
    disable: [
      {
        objects: autoscaled,
        look: ({ items }) => hasReplicas(items[0]),
        value: ['autoscaled-replicas'],
        unset: handled,
        set: untouched,
      },
    ],
    paths: [{ ...nodePort, value: [path], unset: untouched, set: handled }],
    rules: [{ ...nodePort, value: [{ include: ['Service'], paths: [path] }], unset: untouched, set: handled }],
    ...targetUses(autoscaled, (item) => item.kind === 'Deployment' && hasReplicas(item) === handled),
  };
}

function stripUses() {
  return {
    ...retentionUses({ inputFor: (withField) => withField, handled: false, untouched: true }),
    reportOnly: [
      {
        objects: [object('apps/v1 Deployment shop/web', { spec: { replicas: 3 } }), autoscalerOf('web')],
        look: ({ status, items }) => ({ status, replicas: items[0].spec.replicas }),
        value: true,
        unset: { status: FUNCTION_EXIT.success },
        set: { status: FUNCTION_EXIT.error, replicas: 3 },
      },
    ],
  };
}

function retainUses() {
  const inputFor = (withField, withoutField) => [...withoutField, liveSnapshot('east', withField)];
  const uses = retentionUses({ inputFor, handled: true, untouched: false });
  const lease = (leader) => object('v1 ConfigMap shop/lease', { data: { leader } });
  const leader = { look: ({ items }) => items[0].data.leader, unset: 'nobody' };
  const ruleUse = (rule, set) => ({
    ...leader,
    objects: inputFor([lease('east-1')], [lease('nobody')]),
    value: [{ paths: ['data.leader'], ...rule }],
    set,
  });
  return {
    ...uses,
    rules: [
      ...uses.rules,
      ruleUse({ clusters: ['east'] }, 'east-1'),
      ruleUse({ clusters: ['west'] }, 'nobody'),
      ruleUse({ ifAbsent: true }, 'nobody'),
      ruleUse({ exclude: ['ConfigMap'] }, 'nobody'),
    ],
    cluster: [
      {
        ...leader,
        objects: [lease('nobody'), liveSnapshot('east', [lease('east-1')]), liveSnapshot('west', [lease('west-1')])],
        beside: { paths: ['data.leader'] },
        value: 'west',
        set: 'west-1',
      },
    ],
  };
}

function propagateUses() {
  const marks = { labels: { tier: 'gold' }, annotations: { contact: 'desk' } };
  const objects = [
    object('v1 Namespace parent'),
    object('v1 Namespace child', {}, { annotations: { 'hnc.x-k8s.io/subnamespace-of': 'parent' } }),
    object('hnc.x-k8s.io/v1alpha2 SubnamespaceAnchor parent/child'),
    object('rbac.authorization.k8s.io/v1 Role parent/a', {}, marks),
    object('rbac.authorization.k8s.io/v1 Role parent/b'),
    object('v1 ConfigMap parent/c'),
  ];
  const isCopy = ({ metadata }) => metadata.namespace === 'child';
  const copiedNames = ({ items }) =>
    items
      .filter(isCopy)
      .map(({ metadata }) => metadata.name)
      .sort();
  const copyOfA = ({ items }) => items.find((item) => isCopy(item) && item.metadata.name === 'a').metadata;
  const types = (value, set) => ({ objects, look: copiedNames, value, unset: ['a', 'b'], set });
  return {
    types: [
      types(['ConfigMap'], ['a', 'b', 'c']),
      types(['ConfigMap:propagate', 'Role:ignore'], ['c']),
      types([{ group: 'rbac.authorization.k8s.io', kind: 'Role', mode: 'remove' }], []),
    ],
    treeLabels: [
      {
        objects,
        look: ({ items }) => items[1].metadata.labels?.['parent.tree.hnc.x-k8s.io/depth'],
        value: true,
        unset: undefined,
        set: '1',
      },
    ],
    unpropagatedLabels: [
      { objects, look: (outcome) => copyOfA(outcome).labels.tier, value: ['tier'], unset: 'gold', set: undefined },
    ],
    unpropagatedAnnotations: [
      {
        objects,
        look: (outcome) => copyOfA(outcome).annotations?.contact,
        value: ['contact'],
        unset: 'desk',
        set: undefined,
      },
    ],
    ...targetUses(objects, isCopy),
  };
}

function optInUses() {
  const topic = (name, annotations = {}) =>
    object(`pubsub.cnrm.cloud.google.com/v1beta1 PubSubTopic shop/${name}`, {}, { annotations });
  const context = (spec) =>
    object(
      'core.cnrm.cloud.google.com/v1beta1 ConfigConnectorContext shop/configconnectorcontext.core.cnrm.cloud.google.com',
      { spec },
    );
  const overriddenTo = (controller) => ({
    experiments: { controllerOverrides: { 'PubSubTopic.pubsub.cnrm.cloud.google.com': controller } },
  });
  const isDirect = ({ metadata }) => metadata.annotations?.[RECONCILER] === 'direct';
  const optsIn = { look: ({ items }) => isDirect(items[0]), unset: false, set: true };
  const optsOut = { ...optsIn, unset: true, set: false };
  const via = {
    objects: [topic('a'), context({})],
    look: ({ items }) => ({ annotated: isDirect(items[0]), context: items[1].spec }),
    unset: { annotated: true, context: {} },
  };
  return {
    // PubSubTopic has had a direct controller since 1.153.
    version: [{ ...optsOut, objects: [topic('a')], value: '1.152' }],
    via: [
      { ...via, value: 'annotation', set: via.unset },
      { ...via, value: 'context', set: { annotated: false, context: overriddenTo('direct') } },
    ],
    directKinds: [
      { ...optsIn, objects: [object('metrics.cnrm.cloud.google.com/v1 MetricsSink shop/a')], value: ['MetricsSink'] },
    ],
    explain: [
      {
        objects: [topic('a')],
        look: ({ results }) =>
          results.some(({ severity, resourceRef }) => severity === 'info' && resourceRef?.name === 'a'),
        value: true,
        unset: false,
        set: true,
      },
    ],
    force: [{ ...optsIn, objects: [topic('a'), context(overriddenTo('tf'))], value: true }],
    tidy: [{ ...optsIn, objects: [topic('a', { [RECONCILER]: 'Direct' })], value: true }],
    remove: [{ ...optsOut, objects: [topic('a', { [RECONCILER]: 'direct' })], value: true }],
    ...targetUses([topic('a'), topic('b')], isDirect),
  };
}

function inventoryUses() {
  const idOf = (namespacedName) => hash(`${namespacedName}\n\0Service\0shop\0web`);
  const kptfile = object('kpt.dev/v1 Kptfile store', { upstreamLock: { type: 'git', git: { commit: 'c0ffee' } } });
  const web = object('v1 Service shop/web');
  const inventoryIn = (items) => items.find(({ metadata }) => metadata.labels?.[INVENTORY_ID]);
  const about = (look, others = [web]) => ({
    objects: [kptfile, ...others],
    look: ({ items }) => look(inventoryIn(items)),
  });

  const id = about(({ metadata }) => metadata.labels[INVENTORY_ID]);
  const format = { ...about(({ kind }) => kind), unset: 'ResourceGroup' };
  const memberNamespace = (member) => about(({ spec }) => spec.resources[0].namespace, [member]);
  const inherited = object(
    'kpt.dev/v1alpha1 ResourceGroup shop/original',
    {},
    { labels: { [INVENTORY_ID]: 'original-id' }, annotations: { 'krm-truce/package': 'original' } },
  );
  const identity = {
    objects: [kptfile, web, inherited],
    look: ({ status, items }) => [status, inventoryIn(items).metadata.labels[INVENTORY_ID]],
    unset: [FUNCTION_EXIT.error, 'original-id'],
  };
  return {
    name: [{ ...about(({ metadata }) => metadata.name), value: 'other', unset: 'store', set: 'other' }],
    namespace: [{ ...about(({ metadata }) => metadata.namespace), value: 'other', unset: 'shop', set: 'other' }],
    id: [{ ...id, value: 'other', unset: idOf('shop/store'), set: 'other' }],
    format: [
      { ...format, value: 'ResourceGroup', set: 'ResourceGroup' },
      { ...format, value: 'ConfigMap', set: 'ConfigMap' },
    ],
    members: [{ ...about((inventory) => 'spec' in inventory), value: false, unset: true, set: false }],
    defaultNamespace: [{ ...memberNamespace(object('v1 Service web')), value: 'shop', unset: 'default', set: 'shop' }],
    clusterScoped: [
      { ...memberNamespace(object('example.com/v1 Zone a')), value: ['Zone.example.com'], unset: 'default', set: '' },
    ],
    identity: [
      { ...identity, value: 'keep', set: [FUNCTION_EXIT.success, 'original-id'] },
      { ...identity, value: 'new', set: [FUNCTION_EXIT.success, idOf('shop/store')] },
    ],
    revision: [{ ...about(({ spec }) => spec.descriptor?.revision), value: true, unset: undefined, set: 'c0ffee' }],
    stampOwner: [
      {
        objects: [kptfile, web],
        look: ({ items }) => items[1].metadata.annotations[OWNING_INVENTORY],
        value: true,
        unset: undefined,
        set: idOf('shop/store'),
      },
    ],
  };
}

function managedByUses() {
  const managedBy = (manager) => object('v1 Service shop/web', {}, { labels: { [MANAGED_BY]: manager } });
  const managerOf = ({ metadata }) => metadata.labels?.[MANAGED_BY];
  const look = ({ items }) => managerOf(items[0]);
  const services = [object('v1 Service shop/a'), object('v1 Service shop/b')];
  return {
    manager: [{ objects: services, look, value: 'flux', unset: 'kpt', set: 'flux' }],
    overwrite: [{ objects: [managedBy('Helm')], look, value: true, unset: 'Helm', set: 'kpt' }],
    remove: [{ objects: [managedBy('kpt')], look, value: true, unset: 'kpt', set: undefined }],
    ...targetUses(services, managerOf),
  };
}

function statusUses() {
  const group = (name, annotations = {}) => object(`kpt.dev/v1alpha1 ResourceGroup shop/${name}`, {}, { annotations });
  const isDisabled = ({ metadata }) => metadata.annotations[STATUS] === 'disabled';
  const objects = [group('a', { [STATUS]: 'disabled' })];
  return {
    remove: [{ objects, look: ({ items }) => isDisabled(items[0]), value: true, unset: true, set: false }],
    ...targetUses([group('a'), group('b')], isDisabled),
  };
}

const SETTING_USES = {
  'strip-retained-fields': stripUses(),
  'retain-live-fields': retainUses(),
  'propagate-objects': propagateUses(),
  'opt-in-reconciler': optInUses(),
  'generate-inventory': inventoryUses(),
  'set-managed-by': managedByUses(),
  'disable-status': statusUses(),
};

describe.each(Object.entries(INTERFACE.functions))('%s of release 1', (name, { settings }) => {
  test.each(Object.entries(settings))('takes %s, from a typed config and from a ConfigMap', (key, recorded) => {
    const uses = SETTING_USES[name][key];
    expect(uses.map(({ value }) => value)).toEqual(expect.arrayContaining(recorded.values ?? []));

    for (const { objects, beside = {}, look, value, unset, set } of uses) {
      expect(Array.isArray(value) ? 'array' : typeof value).toBe(recorded.type);
      const seenWith = (config) => look(runFunction(name, objects, config));
      expect(seenWith(typedConfig(name, beside))).toEqual(unset);
      expect(seenWith(typedConfig(name, { ...beside, [key]: value }))).toEqual(set);
      expect(seenWith(configMap({ ...beside, [key]: value }))).toEqual(set);
      if ('default' in recorded)
        expect(seenWith(typedConfig(name, { ...beside, [key]: recorded.default }))).toEqual(unset);
    }
  });

  test('fails on a bad config with its items unchanged, and on bad input with no output', () => {
    const { status, sent, items, results } = runFunction(
      name,
      [object('v1 Service shop/web')],
      configMap({ noSuchSetting: 'true' }),
    );
    expect({ status, items }).toEqual({ status: FUNCTION_EXIT.error, items: sent });
    expect(results[0].severity).toBe('error');
    expect(new Sandbox().run(`truce-${name}`, '')).toMatchObject({ status: FUNCTION_EXIT.error, stdout: '' });
  });
});

describe('the built-in rules of release 1', () => {
  const webhook = (caBundle, metadata) =>
    object(
      'admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration policy',
      { webhooks: [{ name: 'policy.example.com', clientConfig: { caBundle } }] },
      metadata,
    );
  const CA_BUNDLE = 'webhooks.0.clientConfig.caBundle';

  /** A field that the rule claims, the object that has it, and any other evidence. */
  const RULE_USES = {
    'injected-ca-bundle': [
      CA_BUNDLE,
      webhook(btoa('ca'), { annotations: { 'cert-manager.io/inject-ca-from': 'shop/policy' } }),
    ],
    'placeholder-ca-bundle': [CA_BUNDLE, webhook('Cg==')],
    'autoscaled-replicas': [
      'spec.replicas',
      object('apps/v1 Deployment shop/web', { spec: { replicas: 3 } }),
      autoscalerOf('web'),
    ],
    'aggregated-rules': [
      'rules',
      object('rbac.authorization.k8s.io/v1 ClusterRole view', {
        aggregationRule: { clusterRoleSelectors: [{ matchLabels: { view: 'true' } }] },
        rules: [],
      }),
    ],
    'server-metadata': ['metadata.generation', object('v1 Service shop/web', {}, { generation: 2 })],
    'cluster-ip': ['spec.clusterIP', object('v1 Service shop/web', { spec: { clusterIP: '10.0.0.7' } })],
    'service-account-tokens': [
      'secrets.0',
      object('v1 ServiceAccount shop/web', { secrets: [{ name: 'web-token-x7k2p' }] }),
    ],
    'node-port': [
      'spec.ports.0.nodePort',
      object('v1 Service shop/web', { spec: { ports: [{ port: 80, nodePort: 30080 }] } }),
    ],
    'bound-volume': [
      'spec.claimRef.uid',
      object('v1 PersistentVolume data', { spec: { claimRef: { name: 'data', uid: 'a1' } } }),
    ],
    'job-selector': [
      'metadata.labels.job-name',
      object('batch/v1 Job shop/import', {}, { labels: { 'job-name': 'import' } }),
    ],
    'node-name': ['spec.nodeName', object('v1 Pod shop/web', { spec: { nodeName: 'node-1' } })],
    'owner-references': [
      'metadata.ownerReferences',
      object('v1 Pod shop/web', {}, { ownerReferences: [{ kind: 'Job', name: 'import' }] }),
    ],
  };

  test.each(INTERFACE.rules)('%s is switched on and off by its name', (rule) => {
    const [field, ...objects] = RULE_USES[rule];
    const strippedWith = (settings) => {
      const { status, items } = runFunction('strip-retained-fields', objects, configMap(settings));
      expect(status).toBe(FUNCTION_EXIT.success);
      return items[0];
    };
    expect(strippedWith({ enable: rule })).not.toHaveProperty(field);
    expect(strippedWith({ disable: rule })).toHaveProperty(field);
  });
});
