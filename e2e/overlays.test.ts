/** Real kustomize judges the edits to its input. OVERLAYS names a folder of public trees, which are not part of the project. */
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import setManagedBy from '../functions/set-managed-by';
import strip from '../functions/strip-retained-fields';
import { documents, MANAGED_BY, run } from '../test/objects';
import { randomOverlays } from '../test/random-overlays';
import { Dice } from '../test/random-yaml';
import { ROOT, Sandbox } from '../test/sandbox';
import { truce } from '../test/truce';
import { describeWith, skip } from './tools';

const { OVERLAYS } = process.env;
const TREES = Number(process.env.OVERLAY_TREES ?? 40);

/** The built objects by their identity; undefined if the folder does not build. */
function build(box, folder) {
  const { status, stdout } = box.run(`kustomize build --load-restrictor LoadRestrictionsNone '${folder}'`);
  return status === 0 ? byIdentity(documents(stdout)) : undefined;
}

function byIdentity(objects) {
  return Object.fromEntries(
    objects.map((each) => [`${each.kind} ${each.metadata.namespace}/${each.metadata.name}`, each]),
  );
}

/** Each scalar by its path. */
function leaves(value, path = '') {
  if (value === null || typeof value !== 'object') return [[path, value]];
  return Object.entries(value).flatMap(([key, each]) => leaves(each, `${path}|${key}`));
}

function differences(before, after) {
  const [old, now] = [new Map(leaves(before)), new Map(leaves(after))];
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => old.get(path) !== now.get(path))
    .map((path) => `${path} = ${now.get(path)}`);
}

/**
 * Runs each function on a copy of the tree. Whatever built has to build, and each of the `roots` may change only as the
 * function would change its build. Returns, by function, the roots' builds: before, after, and as it would change them.
 */
function compareBuilds(box, folders, roots) {
  const built = folders.map((folder) => [folder, build(box, folder)]).filter(([, objects]) => objects);
  const compare = (fn) => {
    const edited = box.clone();
    expect(truce(edited, `eval ${fn.settings.name}`).status).toBe(0);
    return built.flatMap(([folder, before]) => {
      const after = build(edited, folder);
      expect({ folder, builds: after !== undefined }).toEqual({ folder, builds: true });
      if (!roots.includes(folder)) return [];
      const allowed = byIdentity(run(fn, Object.values(before)).items);
      const allowedChanges = new Set(differences(before, allowed));
      expect({ folder, beyond: differences(before, after).filter((change) => !allowedChanges.has(change)) }).toEqual({
        folder,
        beyond: [],
      });
      return { folder, before, after, allowed };
    });
  };
  return { labelled: compare(setManagedBy), stripped: compare(strip) };
}

/** The folders that hold a kustomization, and those of them that no other that builds includes. */
function kustomizationsIn(box) {
  const all = Object.entries(box.files()).filter(([path]) => path.endsWith('kustomization.yaml'));
  const building = all.filter(([path]) => build(box, dirname(path)));
  const included = building.flatMap(([path, text]) => {
    const [{ resources, bases, components }] = documents(text);
    return [resources, bases, components].flatMap((list) => list ?? []).map((entry) => join(dirname(path), entry, '.'));
  });
  const folders = all.map(([path]) => dirname(path));
  return [folders, folders.filter((folder) => !included.includes(folder))];
}

const objectsIn = (builds, stage) => builds.flatMap((each) => Object.values(each[stage]));
const isLabelled = ({ metadata }) => metadata.labels?.[MANAGED_BY] !== undefined;

describeWith(['kustomize'], 'edits to the input of kustomize', () => {
  const cases = readdirSync(`${ROOT}/testdata/layouts`).filter((name) =>
    readdirSync(`${ROOT}/testdata/layouts/${name}`, { recursive: true }).some((path) =>
      path.endsWith('kustomization.yaml'),
    ),
  );

  test.each(cases)('%s', (name) => {
    const box = Sandbox.copyOf(`testdata/layouts/${name}`);
    const { labelled } = compareBuilds(box, ...kustomizationsIn(box));
    expect(labelled.length).toBeGreaterThan(0);
    // What a generator makes has no file to carry a label.
    expect(objectsIn(labelled, 'after').every(isLabelled)).toBe(name !== 'generator-input');
  });

  test.each(['hpa-overlay', 'overlay-patch'])('in %s the suggested patch ends the fight, in prod alone', (name) => {
    const box = Sandbox.copyOf(`testdata/layouts/${name}`);
    const [, roots] = kustomizationsIn(box);
    const before = roots.map((root) => build(box, root));
    const [, file, patch] = /so in (\S+) the fight goes on .* run "truce hand-over": (.*)/.exec(
      truce(box, 'eval strip-retained-fields').findings[0].message,
    );
    box.edit(file, /$/, `patches:\n${patch}\n`);
    expect(roots.flatMap((root, position) => differences(before[position], build(box, root)))).toEqual([
      expect.stringMatching(/^\|Deployment prod\/\w+\|spec\|replicas = undefined$/),
    ]);
    expect(truce(box, 'eval strip-retained-fields -- reportOnly=true')).toMatchObject({ status: 0, codes: [] });
  });

  const describePublic = OVERLAYS ? describe : (title, body) => skip(title, 'OVERLAYS is not set', body);
  describePublic('public trees', () => {
    test.each(['gatekeeper', 'online-boutique', 'podinfo'])('%s', (name) => {
      const box = Sandbox.copyOf(`${OVERLAYS}/${name}`);
      const { labelled, stripped } = compareBuilds(box, ...kustomizationsIn(box));
      const deployments = objectsIn(labelled, 'after').filter(({ kind }) => kind === 'Deployment');
      expect(deployments.length).toBeGreaterThan(0);
      expect(deployments.filter((each) => !isLabelled(each))).toEqual([]);
      for (const { after, allowed } of stripped)
        expect(differences(after, allowed).filter((each) => each.includes('replicas'))).toEqual([]);
    });
  });

  describe('seeded random trees', () => {
    const seen = { builds: 0, stripped: 0, keptForAnother: 0 };

    test.each(Array.from({ length: TREES }, (_, number) => number))('tree %i', (number) => {
      const { files, folders, roots, touchesReplicas } = randomOverlays(new Dice(20_261_225 + number * 7919));
      const { labelled, stripped } = compareBuilds(new Sandbox(files), folders, roots);
      seen.builds += stripped.length;
      expect(objectsIn(labelled, 'after').filter((each) => each.kind === 'Service' && !isLabelled(each))).toEqual([]);

      // Where every build would lose a file's count and nothing refers to it, it has to go.
      if (touchesReplicas || stripped.length < roots.length) return;
      for (const origin of folders) {
        const counts = (stage) =>
          objectsIn(stripped, stage)
            .filter(({ metadata }) => metadata.annotations?.origin === origin)
            .map(({ spec }) => spec.replicas);
        if (!counts('allowed').includes(undefined)) continue;
        const goesEverywhere = counts('allowed').every((count) => count === undefined);
        if (goesEverywhere) expect({ origin, counts: counts('after') }).toEqual({ origin, counts: counts('allowed') });
        seen[goesEverywhere ? 'stripped' : 'keptForAnother']++;
      }
    });

    test('the trees cover both outcomes', () => {
      expect(seen.builds).toBeGreaterThan(TREES);
      expect(seen.stripped).toBeGreaterThan(TREES / 10);
      expect(seen.keptForAnother).toBeGreaterThan(0);
    });
  });
});
