import { resolve } from 'node:path';
import { execute, measure, ours, type Run, versionOf } from '../measure';
import { KPT_RENDER } from '../peers';
import { imageOf, localPodman } from '../podman';
import { FIVE_FUNCTIONS, onFreshCopy } from '../repositories';
import { type Files, folderWith, writeFiles } from '../scratch';
import { cell, ratio, row, table, whole } from '../table';
import { applications, kptfile } from '../workloads';

const PROJECT = resolve('.');
const SETTERS = `apiVersion: v1
kind: ConfigMap
metadata:
  name: setters
  annotations:
    config.kubernetes.io/local-config: "true"
data:
  namespace: market
  team: payments
`;

/** Every object has two fields that the setters change. */
function blueprint(objects: number, settersImage: string, steps: readonly string[]): Files {
  const marked = (text: string): string =>
    text
      .replaceAll('namespace: shop', '$& # kpt-set: ${namespace}')
      .replaceAll('platform-team@example.com', '$& # kpt-set: ${team}@example.com');
  const manifests = applications(objects).map((each, number) => [`app-${number}.yaml`, marked(each.join('---\n'))]);
  const mutators = [`image: ${settersImage}\n    configPath: setters.yaml`, ...steps].map((step) => `  - ${step}\n`);
  return {
    Kptfile: `${kptfile('shop')}pipeline:\n  mutators:\n${mutators.join('')}`,
    'setters.yaml': SETTERS,
    ...(Object.fromEntries(manifests) as Files),
  };
}

function byTruce(objects: number): Run {
  const steps = FIVE_FUNCTIONS.map((program) => `exec: ${program}`);
  const files = blueprint(objects, 'gcr.io/kpt-fn/apply-setters:v0.2', steps);
  return onFreshCopy(files, ours('truce', 'render', '--strict'));
}

function byKpt(objects: number): Run {
  const steps = FIVE_FUNCTIONS.map((program) => `image: ${imageOf(PROJECT, program.replace('truce-', ''))}`);
  const files = blueprint(objects, imageOf(PROJECT, 'apply-setters'), steps);
  return onFreshCopy(files, ['kpt', 'fn', 'render', '--image-pull-policy', 'never']);
}

/** @param env Undefined without kpt or podman. */
function printTable(env: Run['env']): void {
  table('A blueprint with setters and five functions', 'Objects', '`truce render`', 'kpt with six images', 'Faster by');
  for (const objects of [20, 200]) {
    const [own, kpt] = measure([byTruce(objects), env && { ...byKpt(objects), env }], 10);
    row(whole(objects), cell(own), kpt ? `${whole(kpt.ms)} ms` : cell(kpt), ratio(kpt, own));
  }
}

export function blueprintAgainstImages(): void {
  if (!KPT_RENDER || versionOf('podman', '--version') === '') {
    printTable(undefined);
    return;
  }
  const cwd = folderWith({});
  const { files, env, buildImages, removeImages } = localPodman(PROJECT, cwd);
  writeFiles(cwd, files);
  try {
    execute({ command: ['bash', '-c', buildImages], cwd, env });
    printTable(env);
  } finally {
    // Only root's storage is a mount.
    execute({ command: ['bash', '-c', `${removeImages} || true`], cwd, env });
  }
}
