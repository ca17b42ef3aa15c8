/** A real Argo CD: its application controller, its repo server and redis. It syncs from git repositories on the disk. */
import { beforeAll } from '@jest/globals';
import { object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { asFlags, until, watch } from './cluster';

export const ARGOCD_TOOLS = ['argocd', 'redis-server', 'git'];

/** The cluster has a network of its own, so these are free. */
const [REDIS, REPO_SERVER] = [6379, 8081];
const HOST = '127.0.0.1';

/** Argo CD's program does not hold its CRDs, so these accept any fields. */
function definition(kind, subresources) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return object(`apiextensions.k8s.io/v1 CustomResourceDefinition ${plural}.argoproj.io`, {
    spec: {
      group: 'argoproj.io',
      names: { kind, plural },
      scope: 'Namespaced',
      versions: [{ name: 'v1alpha1', served: true, storage: true, schema, subresources }],
    },
  });
}

const PART_OF = { labels: { 'app.kubernetes.io/part-of': 'argocd' } };

/** An AppProject that allows everything in a namespace. */
export const project = (name) =>
  object(`argoproj.io/v1alpha1 AppProject argocd/${name}`, {
    spec: { sourceRepos: ['*'], destinations: [{ server: '*', namespace: '*' }] },
  });

const SETTINGS = [
  object('v1 Namespace argocd'),
  object('v1 ConfigMap argocd/argocd-cm', {}, PART_OF),
  object('v1 Secret argocd/argocd-secret', { stringData: { 'server.secretkey': 'unused' } }, PART_OF),
  project('default'),
];

/**
 * Starts Argo CD for the enclosing suite, and with `hasSets` its ApplicationSet controller too. The cluster must be
 * isolated: the application controller listens on every interface.
 */
export function useArgoCd(connect, { hasSets = false } = {}) {
  beforeAll(() => {
    const home = connect(new Sandbox());
    const kinds = [definition('Application'), definition('AppProject'), definition('ApplicationSet', { status: {} })];
    home.must('kubectl create -f -', yaml(...kinds));
    home.must('until kubectl get applications,appprojects,applicationsets; do sleep 0.2; done');
    home.must('kubectl create -f -', yaml(...SETTINGS));
    Object.assign(home.env, {
      // The address of the cluster that it runs in then stands for the one in KUBECONFIG.
      ARGOCD_FAKE_IN_CLUSTER: 'true',
      ARGOCD_GPG_ENABLED: 'false',
      ARGOCD_SYNC_WAVE_DELAY: '0',
      ARGOCD_ASK_PASS_SOCK: home.path('ask-pass.sock'),
      ARGOCD_PLUGINSOCKFILEPATH: home.dir,
      ARGOCD_SSH_DATA_PATH: home.dir,
      ARGOCD_TLS_DATA_PATH: home.dir,
      TMPDIR: home.dir,
    });
    const start = (name, flags) =>
      home.start(['env', `ARGOCD_BINARY_NAME=argocd-${name}`, 'argocd', ...asFlags(flags)], home.path('log'));
    const redis = `${HOST}:${REDIS}`;
    const awaitPort = (port) => {
      const { status } = home.run(`timeout 60 bash -c 'until : < /dev/tcp/${HOST}/${port}; do sleep 0.2; done'`);
      if (status !== 0) throw new Error(`nothing listens on port ${port}:\n${home.read('log').slice(-3000)}`);
    };
    home.start(['redis-server', '--bind', HOST, '--port', String(REDIS), '--save', ''], home.path('log'));
    awaitPort(REDIS);
    start('repo-server', { redis, address: HOST, port: REPO_SERVER, 'metrics-address': HOST, 'disable-tls': true });
    awaitPort(REPO_SERVER);
    start('application-controller', {
      redis,
      namespace: 'argocd',
      'repo-server': `${HOST}:${REPO_SERVER}`,
      'repo-server-plaintext': true,
      // It heals every second, and does not slow down in a fight.
      'self-heal-timeout-seconds': 1,
      'self-heal-backoff-timeout-seconds': 0,
    });
    if (!hasSets) return;
    start('applicationset-controller', {
      namespace: 'argocd',
      'argocd-repo-server': `${HOST}:${REPO_SERVER}`,
      'repo-server-plaintext': true,
      'metrics-addr': `${HOST}:0`,
      'probe-addr': `${HOST}:0`,
      'webhook-addr': `${HOST}:0`,
    });
  });
}

/** An Application that syncs the folder `shop` of a sandbox's repository into the namespace of its own name. */
export function application(box, name, { selfHeal, serverSide }) {
  return object(`argoproj.io/v1alpha1 Application argocd/${name}`, {
    spec: {
      project: 'default',
      source: { repoURL: `file://${box.dir}`, targetRevision: 'HEAD', path: 'shop' },
      destination: { server: 'https://kubernetes.default.svc', namespace: name },
      syncPolicy: { automated: { selfHeal }, ...(serverSide && { syncOptions: ['ServerSideApply=true'] }) },
    },
  });
}

/** Creates the Application in `app.yaml`. The result has Argo CD fetch the last commit, and waits until that is synced. */
export async function createApplication(box, name) {
  const what = `application ${name} --namespace argocd`;
  box.must('kubectl apply -f app.yaml');
  const versions = await watch(box, what);
  return async () => {
    const commit = box.must('git rev-parse HEAD').stdout.trim();
    const { stdout } = box.must(`kubectl annotate ${what} --overwrite argocd.argoproj.io/refresh=normal -o json`);
    const asked = Number(JSON.parse(stdout).metadata.resourceVersion);
    const isSynced = ({ metadata, operation, status }) =>
      Number(metadata.resourceVersion) > asked &&
      !metadata.annotations['argocd.argoproj.io/refresh'] &&
      !operation &&
      status?.sync?.revision === commit &&
      status.sync.status === 'Synced';
    await until(
      () => versions().some(isSynced),
      () => `a sync of ${commit}:\n${yaml(versions().at(-1))}`,
    );
  };
}
