/** Generated packages and repositories, on the disk. */
import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { memoized } from '../../lib/krm/collections';
import { execute, ours, type Run } from './measure';
import { type Files, folderWith } from './scratch';
import { applications, autoscalers, kptfile, times } from './workloads';

export const FIVE_FUNCTIONS = [
  'strip-retained-fields',
  'opt-in-reconciler',
  'generate-inventory',
  'set-managed-by',
  'disable-status',
].map((name) => `truce-${name}`);

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

export function together(all: readonly Files[]): Files {
  return Object.fromEntries(all.flatMap((files) => Object.entries(files)));
}

/** One file per application. */
export function manifests(objects: number, namespace = 'shop'): Files {
  const files = applications(objects, namespace).map((each, number) => [`app-${number}.yaml`, each.join('---\n')]);
  return Object.fromEntries(files) as Files;
}

export function packageFiles(objects: number, programs = FIVE_FUNCTIONS, name = 'shop'): Files {
  return { Kptfile: kptfile(name, programs), ...manifests(objects, name) };
}

/** Each start gets the files as they are given, for a command that changes them. */
export function onFreshCopy(files: Files, command: readonly string[]): Run {
  const template = folderWith(files);
  const cwd = `${template}-copy`;
  const prepare = (): void => {
    rmSync(cwd, { recursive: true, force: true });
    cpSync(template, cwd, { recursive: true });
  };
  return { command, cwd, prepare };
}

export function git(cwd: string, ...args: string[]): void {
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0'].flatMap((each) => ['-c', each]);
  execute({ command: ['git', ...settings, ...args], cwd });
}

/** Renders and commits the files, then stages one more object at the end of the file `changed`. */
function repositoryWith(files: Files, changed: string, namespace: string): string {
  const cwd = folderWith(files);
  git(cwd, 'init', '--quiet');
  execute({ command: ours('truce', 'render'), cwd });
  git(cwd, 'add', '.');
  git(cwd, 'commit', '--quiet', '--message', 'Render');
  const added = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: new, namespace: ${namespace}}\n`;
  appendFileSync(join(cwd, changed), `---\n${added}`);
  git(cwd, 'add', '.');
  return cwd;
}

export function kustomization(resources: readonly string[], rest = ''): Files {
  const head = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n';
  return { 'kustomization.yaml': `${head}resources:\n${resources.map((each) => `- ${each}\n`).join('')}${rest}` };
}

function base(files: Files): Files {
  return { ...files, ...kustomization(Object.keys(files).filter((path) => path !== 'Kptfile')) };
}

const BASES = 10;

/** Overlays that each give one of the shared bases a namespace and a patch. A base has eight objects and two autoscalers. */
function overlayTree(overlays: number): Files {
  const shared = base({ ...manifests(8), 'autoscalers.yaml': autoscalers(8).join('---\n') });
  const overlay = (number: number): Files => ({
    ...kustomization(
      [`../../bases/base-${number % BASES}`],
      `namespace: site-${number}\npatches:\n- path: level.yaml\n`,
    ),
    'level.yaml':
      'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app-0, namespace: shop}\ndata: {LOG_LEVEL: debug}\n',
  });
  return together([
    ...times(BASES, (number) => under(`bases/base-${number}`, shared)),
    ...times(overlays, (number) => under(`overlays/site-${number}`, overlay(number))),
  ]);
}

/** Packages `team-0` and so on, with a change staged in that first one. */
function teams(packages: number, filesOf: (name: string) => Files, others: Files = {}): string {
  const all = times(packages, (number) => under(`team-${number}`, filesOf(`team-${number}`)));
  return repositoryWith(together([...all, others]), 'team-0/app-0.yaml', 'team-0');
}

/** Packages of 20 objects. Beside more than one, there are as many kustomizations that have nothing to do with them. */
export const packagesBesideOverlays = memoized((packages: number) =>
  teams(packages, (name) => packageFiles(20, FIVE_FUNCTIONS, name), packages > 1 ? overlayTree(packages - BASES) : {}),
);

/** Packages of 20 objects, each with a kustomization that lists them. */
export function kustomizedPackages(packages: number): string {
  return teams(packages, (name) => base(packageFiles(20, FIVE_FUNCTIONS, name)));
}

/** One package of this many objects. */
export const largePackage = memoized((objects: number) =>
  teams(1, (name) => packageFiles(objects, FIVE_FUNCTIONS, name)),
);

/** One package that holds this many overlays, with a change staged in a base. */
export const overlayPackage = memoized((overlays: number) => {
  const Kptfile = kptfile('sites', ['truce-strip-retained-fields', 'truce-set-managed-by']);
  return repositoryWith({ Kptfile, ...overlayTree(overlays) }, 'bases/base-0/app-0.yaml', 'shop');
});
