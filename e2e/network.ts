/** A network namespace that has only loopback, for programs that cannot be told where to listen. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { ENV } from '../test/sandbox';
import { cannotRun, describeWith, isInstalled } from './tools';

const NETWORK_TOOLS = ['ip', 'nsenter', 'unshare'];

/** Anyone but root needs a user namespace too, in which to be root. */
const IS_ROOT = process.getuid() === 0;
const UNSHARE = IS_ROOT ? ['--net'] : ['--net', '--map-root-user'];
const NSENTER = IS_ROOT ? ['--net'] : ['--net', '--user', '--preserve-credentials'];
const LOOPBACK_UP = 'ip link set lo up';

/** The process that keeps a new namespace open. */
export async function openNetwork() {
  const holder = spawn('unshare', [...UNSHARE, 'sh', '-c', `${LOOPBACK_UP} && echo up && exec cat`], { env: ENV });
  await once(holder.stdout, 'data');
  return holder;
}

/** The words to put before a command, so that it runs in that namespace. */
export const enter = (holder) => ['nsenter', `--target=${holder.pid}`, ...NSENTER];

/** Like `describeWith`, for a suite that also needs the right to make such a namespace. */
export function describeIsolated(tools, title, body) {
  if (NETWORK_TOOLS.every(isInstalled)) {
    const { status, stderr } = spawnSync('unshare', [...UNSHARE, 'sh', '-c', LOOPBACK_UP], { env: ENV });
    if (status !== 0) return cannotRun(title, `no network namespace (${String(stderr).trim()})`, body);
  }
  return describeWith([...NETWORK_TOOLS, ...tools], title, body);
}
