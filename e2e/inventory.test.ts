import { expect, test } from '@jest/globals';
import { documents, FIVE, kptfile, LOCAL, MANAGED_BY, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { APPLY, live, printedCommands, SERVER_TOOLS, useCluster } from './cluster';
import { describeWith, RENDER } from './tools';

const RBAC = 'rbac.authorization.k8s.io/v1';
const STATUS = 'configsync.gke.io/status';
const ID = 'cli-utils.sigs.k8s.io/inventory-id';

const names = (box, what) => live(box, what).items.map(({ metadata }) => metadata.name);
const sorted = (entries) =>
  entries.map(({ group, kind, namespace, name }) => [group, kind, namespace, name].join('/')).sort();
const listed = (box) => sorted(documents(box.read('resourcegroup.yaml'))[0].spec.resources);

const CRD = object('apiextensions.k8s.io/v1 CustomResourceDefinition zones.example.com', {
  spec: {
    group: 'example.com',
    scope: 'Cluster',
    names: { kind: 'Zone', plural: 'zones' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
});

describeWith(SERVER_TOOLS, 'inventories on a real API server', () => {
  const connect = useCluster();
  /** A package with a namespace of its own name, and a file for each ConfigMap. */
  const packageOf = (name, steps, configMaps, more = {}) =>
    connect(
      new Sandbox({
        Kptfile: yaml(kptfile(name, steps)),
        'namespace.yaml': yaml(object(`v1 Namespace ${name}`)),
        ...Object.fromEntries(configMaps.map((each) => [`${each}.yaml`, yaml(object(`v1 ConfigMap ${name}/${each}`))])),
        ...more,
      }),
    );

  test('the server accepts the ConfigMap form', () => {
    const step = { exec: 'truce-generate-inventory', configMap: { format: 'ConfigMap' } };
    const box = packageOf('legacy', [step], ['a'], { 'role.yaml': yaml(object(`${RBAC} Role legacy/system:reader`)) });
    box.must('truce render && kubectl create -f namespace.yaml -f inventory-template.yaml');
    expect(Object.keys(live(box, 'configmap legacy -n legacy').data)).toEqual([
      '_legacy__Namespace',
      'legacy_a__ConfigMap',
      'legacy_system__reader_rbac.authorization.k8s.io_Role',
    ]);
  });

  test('the server accepts a propagated tree', () => {
    const box = connect(Sandbox.copyOf('pipelines/namespace-tree'));
    box.must('truce render');
    const objects = Object.values(box.files())
      .flatMap(documents)
      .filter(({ metadata }) => !metadata.annotations?.['config.kubernetes.io/local-config']);
    box.must('kubectl create --dry-run=server -f -', yaml(...objects.filter(({ kind }) => kind === 'Namespace')));
    box.must(
      'kubectl create -f -',
      yaml(...objects.toSorted((a, b) => (b.kind === 'Namespace') - (a.kind === 'Namespace'))),
    );
    expect(names(box, 'rolebindings,networkpolicies,configmaps -n ledger')).toEqual(['sre:view', 'within-team']);
  });

  describeWith(['kpt'], 'with kpt', () => {
    test("two teams' packages of one name do not prune each other", () => {
      const [first, second] = ['team-a', 'team-b'].map((team) =>
        packageOf(team, [], ['data'], {
          Kptfile: yaml(kptfile('tenant', ['generate-inventory'])),
          'public.yaml': yaml(object(`v1 ConfigMap kube-public/${team}`)),
        }),
      );
      const underKpt = first.clone();
      underKpt.must(RENDER);
      first.must(`truce render && ${APPLY}`);
      const idIn = (box) => documents(box.read('resourcegroup.yaml'))[0].metadata.labels[ID];
      expect(idIn(underKpt)).toBe(idIn(first));

      const refused = second.run(`truce render && ${APPLY}`);
      expect(refused).toMatchObject({ status: 1, output: expect.stringContaining("doesn't match provided id") });
      expect(live(first, 'namespace team-a').status.phase).toBe('Active');
      expect(names(first, 'configmaps -n team-a')).toEqual(['data']);

      second.must(`truce eval generate-inventory -- identity=new name=tenant-b && ${APPLY}`);
      expect(names(first, 'configmaps -n kube-public')).toEqual(['team-a', 'team-b']);
    });

    test('the generated members are those that kpt records', () => {
      const list = (kind, ...items) => yaml({ apiVersion: 'v1', kind, metadata: { name: 'list' }, items });
      const box = packageOf('members', [{ exec: 'truce-generate-inventory', configPath: 'config.yaml' }], ['a'], {
        'config.yaml': yaml(object('v1 ConfigMap members/config', { data: { namespace: 'members' } })),
        'crd.yaml': yaml(CRD, object('example.com/v1 Zone north')),
        'rbac.yaml': yaml(object(`${RBAC} ClusterRole system:aggregate:reader`), object(`${RBAC} Role members/a::b`)),
        'sub/Kptfile': yaml(kptfile('sub', ['generate-inventory'])),
        'sub/a.yaml': yaml(object('v1 ConfigMap members/in-sub'), object('v1 ConfigMap no-namespace')),
        'local.yaml': yaml(
          ...['true', '', 'False', 'false', true].map((value, number) =>
            object(
              `v1 ConfigMap members/local-${number}`,
              {},
              { annotations: { 'config.kubernetes.io/local-config': value } },
            ),
          ),
        ),
        'list.yaml': list(
          'List',
          object('v1 ConfigMap members/in-list'),
          object('v1 ConfigMap members/local-in-list', {}, { annotations: LOCAL }),
        ),
        'typed-list.yaml': list('ConfigMapList', object('v1 ConfigMap members/in-typed-list')),
        'json.json': JSON.stringify(object('v1 ConfigMap members/json')),
        'ignored.yaml': yaml(object('v1 ConfigMap members/ignored')),
        '.krmignore': 'ignored.yaml\n',
      });
      const byTruce = box.clone();
      byTruce.must('truce render');
      box.must(RENDER);
      expect(listed(box)).toEqual(listed(byTruce));
      // kpt now and then never sees an object become ready whose kind is new in the same apply, and then times out.
      byTruce.must('kubectl apply -f -', yaml(CRD));
      byTruce.must('until kubectl get zones; do sleep 0.2; done');
      byTruce.must(`${APPLY} --inventory-policy=adopt`);
      expect(listed(box)).toEqual(sorted(live(box, 'resourcegroup members -n members').spec.resources));
      expect(listed(box)).toContain('/ConfigMap/members/in-sub');
    });

    test('the label and the annotation reach a new inventory, and an existing one through the printed commands', () => {
      const marks = (box, name) => {
        const { labels, annotations } = live(box, `resourcegroup ${name} -n ${name}`).metadata;
        return [labels[MANAGED_BY], annotations?.[STATUS]];
      };
      const fresh = connect(Sandbox.copyOf('pipelines/config-sync-hands-off'));
      fresh.must(`${RENDER} && ${APPLY} --status-policy none`);
      expect(marks(fresh, 'tools')).toEqual(['kpt', 'disabled']);

      const box = packageOf('existing', ['generate-inventory'], ['a']);
      box.must(`${RENDER} && ${APPLY}`);
      box.write({ Kptfile: yaml(kptfile('existing', ['generate-inventory', 'set-managed-by', 'disable-status'])) });
      const commands = printedCommands(box.must(RENDER).output);
      box.must(APPLY);
      expect(marks(box, 'existing')).toEqual([undefined, undefined]);
      box.must([...commands, APPLY].join(' && '));
      expect(marks(box, 'existing')).toEqual(['kpt', 'disabled']);

      const undone = ['set-managed-by', 'disable-status'].map(
        (name) => box.must(`truce eval ${name} -- remove=true`).output,
      );
      box.must(printedCommands(undone.join('')).join(' && '));
      expect(marks(box, 'existing')).toEqual([undefined, undefined]);
    });

    test("they reach a new inventory from a Kptfile's block too", () => {
      const inventory = { name: 'block', namespace: 'block', inventoryID: 'block-1' };
      const box = packageOf('block', [], ['a'], { Kptfile: yaml(kptfile('block', FIVE, { inventory })) });
      box.must(`${RENDER} && ${APPLY}`);
      expect(live(box, 'resourcegroup block -n block').metadata).toMatchObject({
        labels: { [ID]: 'block-1', [MANAGED_BY]: 'kpt' },
        annotations: { [STATUS]: 'disabled' },
      });
    });

    test('an apply prunes what the preview named, apart from a protected object', () => {
      const box = packageOf('pruning', ['generate-inventory'], ['stays', 'goes'], {
        'protected.yaml': yaml(
          object('v1 ConfigMap pruning/protected', {}, { annotations: { 'cli-utils.sigs.k8s.io/on-remove': 'keep' } }),
        ),
      });
      box.must(`${RENDER} && ${APPLY} && kubectl create configmap stranger -n pruning && rm goes.yaml protected.yaml`);
      expect(box.must(RENDER).output).toContain(
        'no longer in the package: ConfigMap pruning/goes, ConfigMap pruning/protected. ',
      );
      box.must(APPLY);
      expect(names(box, 'configmaps -n pruning')).toEqual(['protected', 'stays', 'stranger']);
    });

    test.each([
      ['stamped', 'true', ''],
      ['adopted', 'false', '--inventory-policy adopt'],
    ])('objects that kubectl applied first are %s', (name, stampOwner, policy) => {
      const box = packageOf(name, [{ exec: 'truce-generate-inventory', configMap: { stampOwner } }], ['a', 'b']);
      box.must(`${RENDER} && kubectl apply -f namespace.yaml -f a.yaml -f b.yaml && ${APPLY} ${policy}`);
      expect(sorted(live(box, `resourcegroup ${name} -n ${name}`).spec.resources)).toEqual(listed(box));
      box.must(`rm b.yaml && ${RENDER} && ${APPLY}`);
      expect(names(box, `configmaps -n ${name}`)).toEqual(['a']);
    });

    test('through stdin kpt needs members: false', () => {
      const box = packageOf('piped', ['generate-inventory'], ['a']);
      const pipe = `${RENDER} -o stdout | ${APPLY} -`;
      expect(box.run(pipe).output).toContain('field spec not found');
      box
        .write({
          Kptfile: yaml(kptfile('piped', [{ exec: 'truce-generate-inventory', configMap: { members: 'false' } }])),
        })
        .must(pipe);
      expect(names(box, 'configmaps -n piped')).toEqual(['a']);
    });

    test('two fetched copies end up with separate inventories, also after an update', () => {
      const upstream = new Sandbox({
        'app/Kptfile': yaml(kptfile('app', ['generate-inventory'])),
        'app/settings.yaml': yaml(object('v1 ConfigMap copies/settings')),
      });
      upstream.must(
        'truce render && mkdir up.git && mv app up.git && cd up.git && git init -q -b main && git add . && git commit -qm one && git tag v1',
      );
      const box = connect(new Sandbox());
      box.must('kubectl create namespace copies');
      for (const copy of ['blue', 'green']) {
        box.must(`kpt pkg get file://${upstream.dir}/up.git/app@v1 ${copy}`);
        box.edit(`${copy}/settings.yaml`, 'name: settings', `name: ${copy}`);
        expect(box.run(`${RENDER} ${copy}`).output).toContain(`made for the package "app", not "${copy}"`);
      }
      expect(box.run('truce audit').status).toBe(1);
      for (const copy of ['blue', 'green']) {
        box.must(
          `kpt fn eval ${copy} --exec truce-generate-inventory -- identity=new && ${RENDER} ${copy} && ${APPLY} ${copy}`,
        );
      }
      box.must('truce audit');
      expect(names(box, 'resourcegroups -n copies')).toEqual(['blue', 'green']);
      expect(names(box, 'configmaps -n copies')).toEqual(['blue', 'green']);

      const identity = () => {
        const [{ metadata }] = documents(box.read('green/resourcegroup.yaml'));
        return [metadata.name, metadata.namespace, metadata.labels[ID]];
      };
      const before = identity();
      upstream.write({ 'up.git/app/extra.yaml': yaml(object('v1 ConfigMap copies/extra')) });
      upstream.must('cd up.git && truce render && git add . && git commit -qm two && git tag v2');
      box.must(
        `git init -q && git add . && git commit -qm copies && kpt pkg update green@v2 && ${RENDER} green && ${APPLY} green`,
      );
      expect(identity()).toEqual(before);
      expect(names(box, 'configmaps -n copies')).toEqual(['blue', 'extra', 'green']);
    });
  });
});
