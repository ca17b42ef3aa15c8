/** Each condition of the dormant rules, as `FieldOwners` gives it to the functions and commands. */
import { describe, expect, test } from '@jest/globals';
import { object } from '../../../../test/objects';
import { Resource } from '../../../krm';
import { formatPath, toMapping } from '../../../yaml';
import { Deployment } from '../../deployment';
import { hazardOf } from '../claim';
import { Retention } from '../retention';
import { RULES } from '.';

const toResource = (item) => new Resource(toMapping(JSON.parse(JSON.stringify(item))));

/** About the first item, or about its live counterpart. */
function ownersOf(items, settings = {}) {
  const resources = items.map(toResource);
  const placed = resources.map((resource) => ({ resource, built: resource, references: [] }));
  const [first] = new Deployment('test', placed, { pathOf: () => undefined }).members;
  return new Retention(settings, resources).ownersOf(first);
}

/** A rule's places in the first item. A needed one ends in "!". */
function owned(name, items, live) {
  const claims = ownersOf(items).byRules(live && toResource(live));
  return claims.filter(({ rule }) => rule.name === name).map(({ path, need }) => formatPath(path) + (need ? '!' : ''));
}

/** Each case is a title, the items, the expected places, and perhaps a live object. */
function conditions(name, cases) {
  const named = cases.map(([title, items, expected, live]) => ({ title, items, expected, live }));
  test.each(named)(`${name}: $title`, ({ items, expected, live }) => {
    expect(owned(name, items, live)).toEqual(expected);
  });
}

const hooks = (sort, webhooks, labels, name = 'a') =>
  object(`admissionregistration.k8s.io/v1 ${sort}WebhookConfiguration ${name}`, { webhooks }, { labels });
const pods = (title, containers, metadata, spec) =>
  object(title, { spec: { ...spec, template: { spec: { containers } } } }, metadata);
const web = (spec = { replicas: 2 }, title = 'apps/v1 Deployment shop/web') => object(title, { spec });
const CA = 'webhooks[0].clientConfig.caBundle';
const POLICY = 'webhooks[0].failurePolicy!';
const REAL = { caBundle: 'Y2E=' };

const REV = { 'istio.io/rev': 'default' };
const INJECTOR = 'rev.sidecar-injector.istio.io';
conditions('istio', [
  ['places that the manifest lacks', [hooks('Validating', [{ name: 'a' }], REV)], [CA, POLICY]],
  [
    "a chart's bundle with Fail",
    [hooks('Validating', [{ name: 'a', clientConfig: REAL, failurePolicy: 'Fail' }], REV)],
    [],
  ],
  ['a bundle with the default policy', [hooks('Validating', [{ name: 'a', clientConfig: REAL }], REV)], []],
  ['only the injector', [hooks('Mutating', [{ name: INJECTOR }, { name: 'b' }], REV)], [CA]],
  ['a remote istiod', [hooks('Mutating', [{ name: INJECTOR, clientConfig: { url: 'https://a.example' } }], REV)], []],
  [
    'a live object in another order',
    [hooks('Mutating', [{ name: 'b' }, { name: INJECTOR }], REV)],
    [CA],
    hooks('Mutating', [{ name: INJECTOR }, { name: 'b' }]),
  ],
]);

const KNATIVE = 'a.knative.dev';
const served = hooks(
  'Validating',
  [{ name: KNATIVE, clientConfig: { service: { namespace: 'kn' } } }, { name: 'b' }],
  {},
  KNATIVE,
);
const selfNamed = (sort, name) => hooks(sort, [{ name }, { name: 'b' }], {}, name);
conditions('knative', [
  [
    'only the webhook of that name',
    [served],
    ['webhooks[0].rules', CA, 'webhooks[0].clientConfig.service.path', 'webhooks[0].namespaceSelector!'],
  ],
  ['another domain', [hooks('Validating', [{ name: 'a' }])], []],
  [
    "not the selector of the ConfigMaps' webhook",
    [selfNamed('Validating', 'config.webhook.eventing.knative.dev')],
    ['webhooks[0].rules', CA, 'webhooks[0].clientConfig.service.path'],
  ],
  ['its Secret', [object('v1 Secret kn/webhook-certs'), served], ['data']],
  ['a TLS Secret', [object('v1 Secret kn/webhook-certs', { type: 'kubernetes.io/tls' }), served], ['data!']],
  ['a namesake elsewhere', [object('v1 Secret shop/webhook-certs'), served], []],
  [
    "somebody else's CRD",
    [
      object('apiextensions.k8s.io/v1 CustomResourceDefinition a', {
        spec: { group: 'a.dev', conversion: { strategy: 'Webhook' } },
      }),
    ],
    [],
  ],
]);

conditions('knative-bindings', [
  ['a binding', [selfNamed('Mutating', 'sinkbindings.webhook.sources.knative.dev')], ['webhooks[0].objectSelector!']],
  ['another webhook of Knative', [selfNamed('Mutating', 'webhook.eventing.knative.dev')], []],
  ['another domain', [selfNamed('Mutating', 'sinkbindings.webhook.example.com')], []],
]);

const SYSTEM = { 'gatekeeper.sh/system': 'yes' };
const gate = hooks('Mutating', [{ name: 'a' }], SYSTEM);
const manager = (...args) => pods('apps/v1 Deployment gk/manager', [{ image: 'a/gatekeeper:3', args }]);
conditions('gatekeeper', [
  ['its pods are out of sight', [gate], [CA]],
  ['no label', [hooks('Mutating', [{ name: 'a' }])], []],
  ['rotation is off', [gate, manager('--disable-cert-rotation=true')], []],
  [
    'it is off for one of several operations',
    [gate, manager('--operation', 'webhook', '--operation=audit', '-disable-cert-rotation')],
    [],
  ],
  ['the flag is false', [gate, manager('--disable-cert-rotation=false')], [CA]],
  ['another Secret', [object('v1 Secret gk/other', {}, { labels: SYSTEM })], []],
]);

const job = (args, image = 'a/kube-webhook-certgen:1') =>
  pods('batch/v1 Job x/patch', [{ image, args: args.split(' ') }]);
const mutating = hooks('Mutating', [{ name: 'a' }]);
conditions('certgen', [
  ['both sorts by default', [mutating, job('patch --webhook-name a')], [CA]],
  ['the policy with its flag', [mutating, job('patch --webhook-name=a --patch-failure-policy=Fail')], [CA, POLICY]],
  ['a sort that is switched off', [mutating, job('patch --webhook-name=a --patch-mutating=false')], []],
  ['another command', [mutating, job('create --webhook-name=a')], []],
  ['another name', [mutating, job('patch --webhook-name=b')], []],
  ['another image', [mutating, job('patch --webhook-name=a', 'kube-webhook-certgen/other')], []],
  [
    'an APIService',
    [object('apiregistration.k8s.io/v1 APIService a'), job('patch --apiservice-name=a')],
    ['spec.caBundle'],
  ],
]);

const rollout = (spec) => object('argoproj.io/v1alpha1 Rollout shop/r', { spec });
const referring = (scaleDown) => rollout({ workloadRef: { kind: 'Deployment', name: 'web', scaleDown } });
const OF_SERVICE = [
  'spec.selector.rollouts-pod-template-hash!',
  "metadata.annotations['argo-rollouts.argoproj.io/managed-by-rollouts']!",
];
conditions('rollouts', [
  ...['blueGreen.activeService', 'blueGreen.previewService', 'canary.stableService', 'canary.canaryService'].map(
    (path) => {
      const [strategy, key] = path.split('.');
      return [
        path,
        [object('v1 Service shop/web'), rollout({ strategy: { [strategy]: { [key]: 'web' } } })],
        OF_SERVICE,
      ];
    },
  ),
  [
    'a VirtualService in another namespace',
    [
      web({ tls: [{ route: [{}] }], tcp: [{ route: [{}] }] }, 'networking.istio.io/v1 VirtualService mesh/web'),
      rollout({ strategy: { canary: { trafficRouting: { istio: { virtualServices: [{ name: 'web.mesh' }] } } } } }),
    ],
    ['spec.tls[0].route[0].weight!', 'spec.tcp[0].route[0].weight!'],
  ],
  ['scaleDown: onsuccess', [web(), referring('onsuccess')], ['spec.replicas!']],
  ['scaleDown: never', [web(), referring('never')], []],
  ['no scaleDown', [web(), referring()], []],
]);

const steering = (istio, managedRoutes = undefined, name = 'r') =>
  object(`argoproj.io/v1alpha1 Rollout shop/${name}`, {
    spec: { strategy: { canary: { trafficRouting: { istio, managedRoutes } } } },
  });
const naming = (routes, ...rest) => steering({ virtualService: { name: 'web', ...routes } }, ...rest);
const routing = (spec) => web(spec, 'networking.istio.io/v1 VirtualService shop/web');
const http = (...names) => routing({ http: names.map((name) => ({ name, route: [{}] })) });
const matching = (...match) => ({ match, route: [{}] });
const weights = (list, ...positions) => positions.map((position) => `spec.${list}[${position}].route[0].weight!`);
conditions('rollouts', [
  ['only the named routes', [http('a', 'b', 'c'), naming({ routes: ['c', 'a'] })], weights('http', 0, 2)],
  ['a name that no route has', [http('a'), naming({ routes: ['b'] })], []],
  ['the only route needs no name', [http('a'), naming({})], weights('http', 0)],
  ['one of several does', [http('a', 'b'), naming({})], []],
  [
    'the only route, behind one that Rollouts has added',
    [http('a'), naming({}, [{ name: 'header' }])],
    weights('http', 1),
    http('header', 'a'),
  ],
  [
    'the routes of two Rollouts',
    [http('a', 'b', 'c'), naming({ routes: ['a'] }), naming({ routes: ['c'] }, undefined, 'other')],
    weights('http', 0, 2),
  ],
  [
    'not the routes that are named for another VirtualService',
    [
      http('a', 'b'),
      steering({
        virtualServices: [
          { name: 'other', routes: ['a'] },
          { name: 'web', routes: ['b'] },
        ],
      }),
    ],
    weights('http', 1),
  ],
  [
    'TLS routes by their port and all their hosts',
    [
      routing({
        tls: [
          matching({ port: 443, sniHosts: ['a'] }),
          matching({ port: 443, sniHosts: ['b'] }, { port: 443, sniHosts: ['a'] }),
          matching({ port: 8443, sniHosts: ['a', 'b'] }),
          matching({ sniHosts: ['c'] }),
        ],
      }),
      naming({ tlsRoutes: [{ port: 443, sniHosts: ['a', 'b'] }, { sniHosts: ['c'] }] }),
    ],
    weights('tls', 1, 3),
  ],
  [
    'TCP routes by their one port',
    [
      routing({ tcp: [matching({ port: 1 }), matching({ port: 2 }), matching({ port: 2 }, { port: 3 })] }),
      naming({ tcpRoutes: [{ port: 2 }] }),
    ],
    weights('tcp', 1),
  ],
  [
    'only the named subsets',
    [
      web({ subsets: ['old', 'a', 'b'].map((name) => ({ name })) }, 'networking.istio.io/v1 DestinationRule shop/web'),
      steering({ destinationRule: { name: 'web', stableSubsetName: 'a', canarySubsetName: 'b' } }),
    ],
    [1, 2].map((position) => `spec.subsets[${position}].labels.rollouts-pod-template-hash!`),
  ],
]);

const PING_PONG = { pingPong: { pingService: 'ping', pongService: 'pong' } };
const pingPong = rollout({ strategy: { canary: PING_PONG } });
conditions('rollouts-ping-pong', [
  ...['ping', 'pong'].map((name) => [name, [object(`v1 Service shop/${name}`), pingPong], OF_SERVICE]),
  ['a namesake elsewhere', [object('v1 Service ops/ping'), pingPong], []],
]);

const shifting = (plugin, services = { stableService: 'stable', canaryService: 'next' }, name = 'r') =>
  object(`argoproj.io/v1alpha1 Rollout shop/${name}`, {
    spec: {
      strategy: { canary: { ...services, trafficRouting: { plugins: { 'argoproj-labs/gatewayAPI': plugin } } } },
    },
  });
const route = (id = 'HTTPRoute shop/web', backends = ['stable', 'other', 'next', 'ping']) =>
  object(
    `gateway.networking.k8s.io/v1 ${id}`,
    { spec: { rules: [{ backendRefs: backends.map((name) => ({ name })) }] } },
    { labels: { app: 'web' } },
  );
const backends = (...positions) => positions.map((position) => `spec.rules[0].backendRefs[${position}].weight!`);
const NAMED = { httpRoute: 'web' };
const selecting = (selector) => shifting({ httpRouteSelector: selector });
conditions('rollouts-gateway-api', [
  ["only the Rollout's backends", [route(), shifting(NAMED)], backends(0, 2)],
  ...['grpc', 'tcp', 'tls'].map((protocol) => [
    `a list of ${protocol} routes`,
    [route(`${protocol.toUpperCase()}Route shop/web`), shifting({ [`${protocol}Routes`]: [{ name: 'web' }] })],
    backends(0, 2),
  ]),
  ['a namesake of another kind', [route('GRPCRoute shop/web'), shifting(NAMED)], []],
  ['in another namespace', [route('HTTPRoute edge/web'), shifting({ ...NAMED, namespace: 'edge' })], backends(0, 2)],
  ["then not in the Rollout's", [route(), shifting({ ...NAMED, namespace: 'edge' })], []],
  ['by its labels', [route(), selecting({ matchLabels: { app: 'web' } })], backends(0, 2)],
  ['not by others', [route(), selecting({ matchExpressions: [{ key: 'app', operator: 'DoesNotExist' }] })], []],
  ['ping and pong come first', [route(), shifting(NAMED, { stableService: 'stable', ...PING_PONG })], backends(3)],
  [
    'the backends of two Rollouts',
    [route(), shifting(NAMED), shifting(NAMED, { stableService: 'other' }, 'second')],
    backends(0, 1, 2),
  ],
  ['a live object in another order', [route(), shifting(NAMED)], backends(1), route(undefined, ['other', 'next'])],
]);

const canary = (more, kind = 'Deployment') =>
  object('flagger.app/v1beta1 Canary shop/c', { spec: { targetRef: { kind, name: 'web' }, ...more } });
const AUTOSCALED = { autoscalerRef: { name: 'web' } };
conditions('flagger', [
  ['a fixed size', [web(), canary()], ['spec.replicas!']],
  ['an autoscaler', [web(), canary(AUTOSCALED)], ['spec.replicas']],
  ['a count of 0', [web({ replicas: 0 }), canary(AUTOSCALED)], ['spec.replicas!']],
  [
    'a DaemonSet',
    [web({}, 'apps/v1 DaemonSet shop/web'), canary({}, 'DaemonSet')],
    ["spec.template.spec.nodeSelector['flagger.app/scale-to-zero']!"],
  ],
  [
    'a Service with its own name',
    [object('v1 Service shop/front'), canary({ service: { name: 'front' } })],
    ['spec.selector!', 'spec.ports!'],
  ],
  ["then not the target's", [object('v1 Service shop/web'), canary({ service: { name: 'front' } })], []],
]);

const knativeCanary = (apiVersion) => canary({ targetRef: { apiVersion, kind: 'Service', name: 'web' } });
const KNATIVE_SERVICE = object('serving.knative.dev/v1 Service shop/web');
conditions('flagger-knative', [
  [
    'its target',
    [KNATIVE_SERVICE, knativeCanary('serving.knative.dev/v1')],
    ['spec.traffic', "metadata.annotations['flagger.app/primary-revision']"],
  ],
  ['a Canary for a core Service', [KNATIVE_SERVICE, knativeCanary('v1')], []],
  ['a core Service of that name', [object('v1 Service shop/web'), knativeCanary('serving.knative.dev/v1')], []],
]);

const database = (diskAutoresize) =>
  web({ settings: { diskAutoresize } }, 'sql.cnrm.cloud.google.com/v1beta1 SQLInstance db');
conditions('sql-disk-size', [
  ['a disk grows by default', [database()], ['spec.settings.diskSize']],
  ['a fixed disk', [database(false)], []],
]);

const TWO = [{ name: 'a' }, { name: 'b' }];
const SECOND_IMAGE = ['spec.template.spec.containers[1].image!'];
const triggered = (text) =>
  pods('apps/v1 Deployment web', TWO, { annotations: { 'image.openshift.io/triggers': text } });
const at = (step) => triggered(JSON.stringify([{ fieldPath: `spec.template.spec.containers[${step}].image` }]));
const config = (automatic) =>
  pods(
    'apps.openshift.io/v1 DeploymentConfig web',
    TWO,
    {},
    { triggers: [{ imageChangeParams: { automatic, containerNames: ['b'] } }] },
  );
conditions('openshift-triggers', [
  ['by name', [at('?(@.name=="b")')], SECOND_IMAGE],
  ['by position', [at('1')], SECOND_IMAGE],
  [
    'by position, in a live object with a sidecar',
    [at('0')],
    SECOND_IMAGE,
    pods('apps/v1 Deployment web', TWO.toReversed()),
  ],
  ['an unknown container', [at('?(@.name=="c")')], []],
  ...['[{', '{}', '[null, 1, {"fieldPath": 1}, {"fieldPath": ""}]'].map((text) => [
    `the annotation ${text}`,
    [triggered(text)],
    [],
  ]),
  ['an automatic image change', [config(true)], SECOND_IMAGE],
  ['a manual one', [config(false)], []],
]);

const addOn = (image, command, id = 'shop/addon', env = undefined) =>
  pods(`apps/v1 Deployment ${id}`, [{ image: `registry.example/${image}:1`, command: ['sh', '-c', command], env }]);
const scaler = (...rest) => addOn('cluster-proportional-autoscaler-amd64', ...rest);
const OWN_NAMESPACE = [{ name: 'NS', valueFrom: { fieldRef: { fieldPath: 'metadata.namespace' } } }];
conditions('proportional-replicas', [
  ['a list, in any case', [web(), scaler('--target=deployment/a,DEPLOYMENT/Web')], ['spec.replicas']],
  [
    'a ReplicationController',
    [web({}, 'v1 ReplicationController shop/web'), scaler('--target replicationcontroller/web')],
    ['spec.replicas'],
  ],
  ['another kind', [web(), scaler('--target=replicaset/web')], []],
  [
    'from another namespace',
    [web(), scaler('--target=deployment/web --namespace=shop', 'ops/addon')],
    ['spec.replicas'],
  ],
  ['in its own namespace by default', [web(), scaler('--target=deployment/web', 'ops/addon')], []],
  [
    'a namespace from a variable',
    [web(), scaler('--target=deployment/web --namespace=$(NS)', 'shop/a', OWN_NAMESPACE)],
    ['spec.replicas'],
  ],
  ['a count of 0', [web({ replicas: 0 }), scaler('--target=deployment/web')], ['spec.replicas!']],
]);

test('a namespace that only a flag names is a caveat', () => {
  const items = [web(undefined, 'apps/v1 Deployment web'), scaler('--target=deployment/web --namespace=dns', 'addon')];
  expect(ownersOf(items).claims()).toMatchObject([{ caveat: expect.stringContaining('namespace dns') }]);
});

const resized = pods('apps/v1 Deployment shop/web', [{ name: 'main' }, { name: 'pod-nanny' }]);
const resizer = (flags) => addOn('addon-resizer', `/pod_nanny --deployment=web ${flags}`);
const quota = (hard, id = 'shop/q') => object(`v1 ResourceQuota ${id}`, { spec: { hard } });
const NANNY = 'spec.template.spec.containers[1].resources';
conditions('addon-resizer', [
  ['the default container', [resized, resizer('')], [NANNY]],
  ['a named one', [resized, resizer('--container=main')], ['spec.template.spec.containers[0].resources']],
  ['a quota on memory', [resized, resizer(''), quota({ 'limits.memory': '1Gi' })], [`${NANNY}!`]],
  ['other quotas', [resized, resizer(''), quota({ pods: '9' }), quota({ cpu: '1' }, 'ops/q')], [NANNY]],
]);

const GROUP = 'cluster.x-k8s.io/cluster-api-autoscaler-node-group';
const BOUNDS = { [`${GROUP}-min-size`]: '0', [`${GROUP}-max-size`]: '3' };
conditions(
  'cluster-api-replicas',
  ['MachineSet', 'MachinePool'].map((kind) => [
    kind,
    [object(`cluster.x-k8s.io/v1beta1 ${kind} a`, {}, { annotations: BOUNDS })],
    ['spec.replicas'],
  ]),
);

describe('what callers are told', () => {
  const items = [hooks('Validating', [{ name: 'a', clientConfig: REAL, failurePolicy: 'Ignore' }], REV)];
  const marks = (settings) =>
    ownersOf(items, settings)
      .claims()
      .map(({ path, dormant, need }) => [path.at(-1), dormant, Boolean(need)]);

  test('claims are marked as dormant until the rule is enabled, and as needed', () => {
    expect(marks({})).toEqual([
      ['caBundle', true, false],
      ['failurePolicy', true, true],
    ]);
    expect(marks({ enable: ['istio'] })).toEqual([
      ['caBundle', false, false],
      ['failurePolicy', false, true],
    ]);
    expect(marks({ disable: ['istio'] })).toEqual([]);
  });

  test("a dormant claim has its rule's hazard, and a user's claim always has one", () => {
    const claims = ownersOf(items, { paths: ['webhooks[].failurePolicy'] }).claims();
    expect([claims[0], claims.at(-1)].map((claim) => hazardOf(claim).harm)).toEqual([
      'the next apply erases the live CA',
      'the next apply erases the live value',
    ]);
  });

  test('some rules are not for a syncer to ignore', () => {
    const names = RULES.filter((rule) => rule.ignoringIsPointless).map(({ name }) => name);
    expect(names).toEqual(['server-metadata', 'node-pool-count', 'sql-disk-size', 'template-metadata']);
  });
});
