/** A repository as `flux bootstrap` lays it out, with a Flux Kustomization for each team. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, kustomization, together, under } from './repositories';
import { type Files, folderWith } from './scratch';
import { applications, times } from './workloads';

const SOURCE = `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, url: "https://example.com/fleet", ref: {branch: main}}
`;

function holder(name: string, path: string): string {
  return `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${name}, namespace: flux-system}
spec:
  interval: 10m
  path: ./${path}
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
`;
}

/** Ten files: a kustomization, a Namespace, and eight more objects. */
function team(name: string): Files {
  const objects = [`apiVersion: v1\nkind: Namespace\nmetadata: {name: ${name}}\n`, ...applications(8, name).flat()];
  const files = Object.fromEntries(objects.map((text, number) => [`object-${number}.yaml`, text]));
  return {
    [`clusters/prod/${name}.yaml`]: holder(name, `teams/${name}`),
    ...under(`teams/${name}`, { ...files, ...kustomization(Object.keys(files), `namespace: ${name}\n`) }),
  };
}

/** One image of one team has changed since the last commit. The tag `empty` has no files. */
export function fluxRepository(units: number): string {
  const sync = { 'gotk-sync.yaml': `${SOURCE}---\n${holder('flux-system', 'clusters/prod')}` };
  const bootstrap = under('clusters/prod/flux-system', { ...sync, ...kustomization(Object.keys(sync)) });
  const cwd = folderWith(together([bootstrap, ...times(units, (number) => team(`team-${number}`))]));
  git(cwd, 'init', '--quiet');
  git(cwd, 'commit', '--quiet', '--allow-empty', '--message', 'Start');
  git(cwd, 'tag', 'empty');
  git(cwd, 'add', '.');
  git(cwd, 'commit', '--quiet', '--message', 'Bootstrap');
  const changed = join(cwd, 'teams/team-0/object-1.yaml');
  writeFileSync(changed, readFileSync(changed, 'utf8').replace('1.4.2', '1.4.3'));
  return cwd;
}
