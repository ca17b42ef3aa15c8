import { join } from 'node:path';
import type { Scratch } from './scratch';

/** These could switch on plugins, point at a cluster, or make git take the hook's repository for the one it clones. */
const WITHHELD = /^(HELM_|KUSTOMIZE_|GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX)$)/;

/** For kustomize and Helm: no plugins, no cluster, no questions, and nothing left outside the scratch folder. */
export function environmentFor({ folder }: Scratch, usesNetwork: boolean): NodeJS.ProcessEnv {
  const home = join(folder, 'helm');
  return {
    // Collecting garbage less often takes a third off a large build's time.
    GOGC: '400',
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name))),
    TMPDIR: folder,
    KUBECONFIG: join(folder, 'no-kubeconfig'),
    HELM_CACHE_HOME: join(home, 'cache'),
    HELM_CONFIG_HOME: join(home, 'config'),
    HELM_DATA_HOME: join(home, 'data'),
    HELM_PLUGINS: join(home, 'no-plugins'),
    GIT_TERMINAL_PROMPT: '0',
    GIT_ALLOW_PROTOCOL: usesNetwork ? 'https:http:ssh:git' : 'none',
  };
}
