/** Real Flux judges our builds of public repositories. GITOPS names a folder of them, which is not part of the project. */
import { describe, expect, test } from '@jest/globals';
import { Sandbox } from '../test/sandbox';
import { unitsIn } from '../test/units';
import { byIdentity, fluxBuild } from './flux';
import { describeWith, skip } from './tools';

const { GITOPS } = process.env;

const inBothClusters = (...names) =>
  ['production', 'staging'].flatMap((cluster) => names.map((name) => `${name} of clusters/${cluster}`));

/** Each tree's Kustomizations, with the folder where the search for them has started. */
const TREES = [
  ['flux-example', inBothClusters('apps', 'infra-configs', 'infra-controllers')],
  ['k8s-gitops', ['cluster-apps', 'flux-repositories'].map((name) => `${name} of setup/flux/cluster`)],
  [
    'k8s-gitops-nested',
    [
      ...['1password', 'cloudnative-pg', 'cloudnative-pg-cluster', 'external-secrets'],
      ...['flux-system', 'snapshot-controller', 'volsync'],
    ].map((name) => `${name} of flux-system`),
  ],
];

/** `flux build` makes no artifacts. In these trees, each is copied from the folder that has its name. */
function pathOf({ spec: { sourceRef, path } }) {
  return sourceRef.kind === 'ExternalArtifact' ? `${sourceRef.name}/${path}` : path;
}

describeWith(['flux', 'kustomize'], 'Flux units', () => {
  const describePublic = GITOPS ? describe : (title, body) => skip(title, 'GITOPS is not set', body);
  describePublic('of public repositories', () => {
    test.each(TREES)('in %s are all found, and built as Flux builds them', async (tree, expected) => {
      const box = Sandbox.copyOf(`${GITOPS}/${tree}`);
      box.must('git init -qb main && git add . && git commit -qm base');
      process.env.PATH = box.env.PATH;
      const units = await unitsIn(box);
      const [kustomizations, releases] = ['Kustomization', 'HelmRelease'].map((kind) =>
        units.filter(({ holder }) => holder.kind === kind),
      );
      expect(kustomizations.map(({ holder, root }) => `${holder.metadata.name} of ${root}`).sort()).toEqual(
        expected.toSorted(),
      );

      const built = [];
      for (const { holder, objects, fault } of kustomizations) {
        const theirs = fluxBuild(box, holder, pathOf(holder));
        expect(fault).toBeUndefined();
        expect(theirs.length).toBeGreaterThan(0);
        expect(byIdentity(objects)).toEqual(byIdentity(theirs));
        built.push(...theirs);
      }

      // Their charts are all remote, so there is only the finding of them to check.
      const builtReleases = built.filter(({ kind }) => kind === 'HelmRelease');
      expect(builtReleases.length).toBeGreaterThan(0);
      const identitiesOf = (objects) => Object.keys(byIdentity(objects)).sort();
      expect(identitiesOf(releases.map(({ holder }) => holder))).toEqual(identitiesOf(builtReleases));
      expect(releases.filter(({ fault }) => !/--allow-network|not in the repository/.test(fault))).toEqual([]);
    });
  });
});
