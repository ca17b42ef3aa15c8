/** A real etcd and kube-apiserver on loopback. Controllers run only on request; otherwise tests play their part with kubectl. */
import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll } from '@jest/globals';
import { yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { isInstalled } from './tools';

export const SERVER_TOOLS = ['etcd', 'kube-apiserver', 'kubectl'];

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/**
 * Starts a cluster for the enclosing suite. The result points a sandbox at it.
 * `controllers` are those of kube-controller-manager that are to run.
 */
export function useCluster({ controllers = [] } = {}) {
  const children = [];
  let home;
  const connect = (box) => {
    Object.assign(box.env, { HOME: home.dir, KUBECONFIG: home.path('kubeconfig') });
    return box;
  };

  beforeAll(async () => {
    const [clientPort, peerPort, port] = await freePorts(3);
    const [client, peer, server] = [
      `http://127.0.0.1:${clientPort}`,
      `http://127.0.0.1:${peerPort}`,
      `https://127.0.0.1:${port}`,
    ];
    const token = randomUUID();
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    home = new Sandbox({
      key: privateKey.export({ type: 'pkcs1', format: 'pem' }),
      tokens: `${token},admin,admin,system:masters\n`,
    });
    connect(home).write({
      kubeconfig: yaml({
        apiVersion: 'v1',
        kind: 'Config',
        clusters: [{ name: 'test', cluster: { server, 'certificate-authority': home.path('certs/apiserver.crt') } }],
        users: [{ name: 'admin', user: { token } }],
        contexts: [{ name: 'test', context: { cluster: 'test', user: 'admin' } }],
        'current-context': 'test',
      }),
    });
    const start = (program, flags) => {
      const log = openSync(home.path('log'), 'a');
      const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
      children.push(spawn(program, args, { cwd: home.dir, env: home.env, stdio: ['ignore', log, log] }));
    };
    start('etcd', {
      'data-dir': 'data',
      'listen-client-urls': client,
      'advertise-client-urls': client,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
    });
    start('kube-apiserver', {
      'etcd-servers': client,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': port,
      'cert-dir': 'certs',
      'token-auth-file': 'tokens',
      'service-account-key-file': 'key',
      'service-account-signing-key-file': 'key',
      'service-account-issuer': server,
      'endpoint-reconciler-type': 'none',
      // etcd 3.4 cannot serve streaming lists.
      'feature-gates': 'WatchList=false',
    });
    for (
      let attempt = 0;
      home.run('kubectl get --raw /readyz && kubectl get namespace default').status !== 0;
      attempt++
    ) {
      if (attempt === 120) throw new Error(`the API server did not start:\n${home.read('log').slice(-3000)}`);
      await setTimeout(500);
    }
    if (controllers.length > 0) {
      start('kube-controller-manager', {
        kubeconfig: 'kubeconfig',
        controllers: controllers.join(),
        'leader-elect': false,
        // It then listens nowhere.
        'secure-port': 0,
        'bind-address': '127.0.0.1',
      });
    }
    if (isInstalled('kpt')) home.must('kpt live install-resource-group');
  });

  afterAll(async () => {
    const running = children.filter((child) => child.exitCode === null);
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
  });

  return connect;
}

export const APPLY = 'kpt live apply --reconcile-timeout=20s';

export const live = (box, what) => JSON.parse(box.must(`kubectl get -o json ${what}`).stdout);

/** The kubectl commands that results end with. */
export const printedCommands = (output) => output.match(/(?<=: )kubectl .*?(?=( \[[\w: -]+\])?$)/gm) ?? [];
