/** A real etcd and kube-apiserver on loopback. Controllers run only on request; otherwise tests play their part with kubectl. */
import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll } from '@jest/globals';
import { yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { enter, openNetwork } from './network';
import { isInstalled } from './tools';

export const SERVER_TOOLS = ['etcd', 'kube-apiserver', 'kubectl'];

export const asFlags = (flags) => Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/**
 * Starts a cluster for the enclosing suite. The result points a sandbox at it.
 * `controllers` are those of kube-controller-manager that are to run. With `isolated`, the cluster and the commands of
 * its sandboxes run in a network of their own.
 *
 * Such a sandbox can also `start` a program, which writes to a log file and ends with the suite at the latest.
 */
export function useCluster({ controllers = [], isolated = false } = {}) {
  const children = [];
  let home;
  let inNetwork = [];
  const connect = (box) => {
    Object.assign(box.env, { HOME: home.dir, KUBECONFIG: home.path('kubeconfig') });
    box.start = (words, logFile) => {
      const [program, ...args] = [...inNetwork, ...words];
      const log = openSync(logFile, 'a');
      const child = spawn(program, args, { cwd: box.dir, env: box.env, stdio: ['ignore', log, log] });
      closeSync(log);
      children.push(child);
      return child;
    };
    if (isolated) {
      const shell = `${inNetwork.join(' ')} bash -o pipefail -c`;
      box.run = (line, input) => Sandbox.prototype.run.call(box, `${shell} ${quoted(line)}`, input);
    }
    return box;
  };

  beforeAll(async () => {
    if (isolated) {
      const network = await openNetwork();
      children.push(network);
      inNetwork = enter(network);
    }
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
    const start = (program, flags) => home.start([program, ...asFlags(flags)], home.path('log'));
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
        'horizontal-pod-autoscaler-sync-period': '2s',
        // It then listens nowhere.
        'secure-port': 0,
        'bind-address': '127.0.0.1',
      });
    }
    if (isInstalled('kpt')) home.must('kpt live install-resource-group');
  });

  afterAll(async () => {
    const running = children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
  });

  return connect;
}

export const APPLY = 'kpt live apply --reconcile-timeout=20s';

export const live = (box, what) => JSON.parse(box.must(`kubectl get -o json ${what}`).stdout);

/** Waits for something to become true, while other tests go on. `explain` says what was there instead. */
export async function until(isTrue, explain, { pauseMs = 100, limitMs = 120_000 } = {}) {
  for (const deadline = Date.now() + limitMs; !isTrue(); await setTimeout(pauseMs)) {
    if (Date.now() > deadline) throw new Error(`waited in vain for ${explain()}`);
  }
}

/** Follows an object with `kubectl get --watch`. The result gives each version of it so far, the newest last. */
export async function watch(box, what) {
  const log = new Sandbox();
  box.start(['kubectl', 'get', ...what.split(' '), '--watch', '--output=jsonpath={@}{"\\n"}'], log.path('versions'));
  const versions = [];
  const read = () => {
    const lines = log.read('versions').split('\n').slice(versions.length, -1);
    versions.push(...lines.map((line) => JSON.parse(line)));
    return versions;
  };
  await until(
    () => read().length > 0,
    () => `a watch on ${what}`,
  );
  return read;
}

/** The kubectl commands that results end with. */
export const printedCommands = (output) => output.match(/(?<=: )kubectl .*?(?=( \[[\w: -]+\])?$)/gm) ?? [];
