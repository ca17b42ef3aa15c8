/** A podman whose storage is in one folder, with our images on a base made from the local Node. It pulls nothing. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface LocalPodman {
  /** To be written to the folder. */
  readonly files: Readonly<Record<string, string>>;
  readonly env: Readonly<Record<string, string>>;
  /** Shell lines, to be run in the folder with that environment. */
  readonly buildBase: string;
  /** The base too. */
  readonly buildImages: string;
  readonly removeImages: string;
}

const BUILD_BASE = `
  set -e
  mkdir base/root/bin && cp ${process.execPath} base/root/bin/node
  cp --dereference --parents $(ldd ${process.execPath} | grep -o '/[^ ]*') base/root
  podman build --pull=never --tag localhost/node-base base`;

/** @param project The top of this project. */
export function imageOf(project: string, name: string): string {
  const { version } = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8')) as { version: string };
  return `localhost/krm-truce/${name}:v${version}`;
}

export function localPodman(project: string, folder: string): LocalPodman {
  return {
    files: {
      // crun refuses hybrid cgroups, and podman's default ulimits can exceed the host's.
      'containers.conf': '[containers]\ndefault_ulimits = []\n[engine]\nruntime = "runc"\n',
      'storage.conf': `[storage]\ndriver = "overlay"\ngraphroot = "${folder}/graph"\nrunroot = "${folder}/run"\n`,
      'base/Dockerfile': 'FROM scratch\nCOPY root /\nENV PATH=/bin\n',
      'base/root/etc/passwd': 'nobody:x:65534:65534::/:/bin/false\n',
      'base/root/etc/group': 'nobody:x:65534:\n',
    },
    env: {
      CONTAINERS_CONF: join(folder, 'containers.conf'),
      CONTAINERS_STORAGE_CONF: join(folder, 'storage.conf'),
      KPT_FN_RUNTIME: 'podman',
      KRM_FN_RUNTIME: 'podman',
    },
    buildBase: BUILD_BASE,
    buildImages: `${BUILD_BASE}
      make -C ${project} --old-file=build images ENGINE=podman BASE=localhost/node-base BUILD_FLAGS=--pull=never`,
    removeImages: 'podman rmi --all --force; umount graph/overlay',
  };
}
