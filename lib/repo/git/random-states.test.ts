/** Random changes in random states of git, judged by the hook and then by a fresh clone of what it has let through. */
import { expect, test } from '@jest/globals';
import {
  autoscaler,
  cloneOf,
  config,
  HOOK,
  namespace,
  packageOf,
  repository,
  role,
  WITH_LOCAL_SUBMODULES,
  workload,
} from '../../../test/git-states';
import { yaml } from '../../../test/objects';
import { Dice } from '../../../test/random-yaml';
import { memoized } from '../../krm';

const SEEDS = Array.from({ length: Number(process.env.GIT_STATES ?? 20) }, (_, seed) => seed);
const STEPS = ['strip-retained-fields', 'propagate-objects', 'generate-inventory', 'set-managed-by'];

/** Each of these is in the first commit or not, and the change adds, edits or deletes some. */
const OPTIONAL = {
  'p/org/reader.yaml': role('org/reader'),
  'p/org/writer.yaml': role('org/writer'),
  'p/teams/a.yaml': namespace('a', 'org'),
  'p/teams/b.yaml': namespace('b', 'org'),
  'p/apps/config.yaml': config('org/settings'),
  'p/scaling/web.yaml': autoscaler('org/web'),
  'dev/kustomization.yaml': yaml({ resources: ['../base/shared'] }),
};

const FIXED = {
  'p/Kptfile': packageOf('p', ...STEPS),
  'p/org.yaml': namespace('org'),
  'p/apps/web.yaml': workload('org/web'),
  'base/Kptfile': packageOf('base', 'strip-retained-fields'),
  'base/shared/kustomization.yaml': yaml({ resources: ['api.yaml'] }),
  'base/shared/api.yaml': workload('shop/api'),
  'prod/kustomization.yaml': yaml({ resources: ['../base/shared', 'hpa.yaml'] }),
  'prod/hpa.yaml': autoscaler('shop/api'),
  'plain/kustomization.yaml': yaml({ resources: ['../base/shared'] }),
};

const FOLDERS = ['p/org', 'p/teams', 'p/apps', 'p/scaling', 'p/propagated', 'base', 'dev', 'prod', 'plain'];

function firstCommit(dice, hasSubmodule) {
  const box = repository({ ...FIXED, ...Object.fromEntries(Object.entries(OPTIONAL).filter(() => dice.chance(60))) });
  if (hasSubmodule) {
    const vendor = repository({
      'role.yaml': role('org/vendored').replace('name:', 'labels: {app.kubernetes.io/managed-by: kpt}\n  name:'),
    });
    box.must(
      `${WITH_LOCAL_SUBMODULES} submodule -q add ${vendor.dir} p/vendor && truce render && git add -A && git commit -qm vendor`,
    );
  }
  return box;
}

const stageEmpty = (path) => `mv ${path} .git/aside && touch ${path} && git add ${path} && mv .git/aside ${path}`;

/** Shell lines that change one file, and leave it in some state of git. */
function changeTo(path, isThere, dice) {
  const add = `git add ${path}`;
  const ignore = `echo /${path} >> .git/info/exclude`;
  if (!isThere)
    return dice.pick([
      add,
      add,
      'true',
      `git add -N ${path}`,
      ignore,
      `${add} && echo '# mine' >> ${path}`,
      `${add} && rm ${path}`,
      stageEmpty(path),
    ]);
  return dice.pick([
    `git rm -q ${path}`,
    `rm ${path}`,
    `git rm -q --cached ${path}`,
    `git rm -q --cached ${path} && ${ignore}`,
    `echo '# staged' >> ${path} && ${add} && echo '# mine' >> ${path}`,
    `echo '# mine' > ${path}`,
  ]);
}

const IN_SUBMODULE = [
  'git submodule -q deinit p/vendor',
  'rm p/vendor/role.yaml',
  'git -C p/vendor rm -q role.yaml',
  'sed s/vendored/more/ p/vendor/role.yaml > p/vendor/more.yaml && git -C p/vendor add more.yaml',
];
const EMPTY_KPTFILE = `mkdir p/extra && cp base/Kptfile p/extra && ${stageEmpty('p/extra/Kptfile')}`;

/** The seeds take these in turn, since the dice would seldom bring them up in a commit that nothing else stops. */
const RARE_STATES = [...IN_SUBMODULE, EMPTY_KPTFILE, 'true', 'true'];

function change(box, dice, rareState) {
  const present = box.files();
  const lines = [];
  for (const [path, text] of Object.entries({ ...OPTIONAL, 'plain/kustomization.yaml': '' })) {
    if (!dice.chance(30)) continue;
    if (!(path in present)) box.write({ [path]: text });
    lines.push(changeTo(path, path in present, dice));
  }
  lines.push('echo "# touched" >> p/org.yaml && git add p/org.yaml');
  lines.push(rareState);
  if (dice.chance(40)) lines.push(`git sparse-checkout set ${FOLDERS.filter(() => dice.chance(70)).join(' ')}`);
  box.must(lines.join(' && '));
}

/** What the hook would say and do, before and after a build has left the generated files where git ignores them. */
function verdictsAroundBackup(box) {
  const verdict = () => box.run(`${HOOK} --diff --format json`).stdout;
  const without = verdict();
  box.must('echo dist/ >> .git/info/exclude && mkdir p/dist && cp p/resourcegroup.yaml p/dist');
  box.must('if [ -d p/propagated ]; then cp -r p/propagated p/dist; fi');
  return [without, verdict()];
}

/** As a user would: runs the hook, adds what it has written, and runs it again. Returns whether it has passed. */
function commitThroughHook(box) {
  for (let attempt = 0; attempt < 2; attempt++) {
    const { status, stdout } = box.run(`${HOOK} --format json`);
    if (status === 0) return box.must('git commit -qm change').status === 0;
    const written = JSON.parse(stdout).changes.map(({ file }) => file);
    if (written.length === 0) return false;
    box.must(`git add --sparse -- ${written.join(' ')}`);
  }
  return false;
}

/** Plays one state through. Any test may ask for any seed, in any order. */
const outcomeOf = memoized((seed) => {
  const dice = new Dice(seed * 7919);
  const rareState = RARE_STATES[seed % RARE_STATES.length];
  const box = firstCommit(dice, IN_SUBMODULE.includes(rareState) || dice.chance(30));
  change(box, dice, rareState);
  const verdicts = dice.chance(30) ? verdictsAroundBackup(box) : [];
  const before = box.files();
  // The tree of the commit, which unlike the index lacks what `git add -N` has put there.
  const inIndex = box.must('git ls-tree -r --name-only $(git write-tree)').stdout.split('\n');
  const hasPassed = commitThroughHook(box);
  const inClone = hasPassed ? cloneOf(box, '--recurse-submodules').run('truce render --check') : undefined;
  return { before, inIndex, hasPassed, after: box.files(), inClone, verdicts };
});

test.each(SEEDS)('state %i', (seed) => {
  const { before, inIndex, hasPassed, after, inClone, verdicts } = outcomeOf(seed);
  expect(verdicts[1]).toBe(verdicts[0]);
  if (hasPassed) expect(inClone).toMatchObject({ status: 0 });
  for (const [path, text] of Object.entries(before)) {
    if (text.includes('# mine') || path.startsWith('p/dist/')) expect(after[path]).toBe(text);
  }

  // A copy goes only if its source or its namespace is in neither the commit nor the working tree.
  const isGone = (path) => !inIndex.includes(path) && !(path in before);
  for (const copy of Object.keys(before).filter((path) => !(path in after))) {
    const [, team, source] = /^p\/propagated\/(\w+)\/role_(\w+)\.yaml$/.exec(copy);
    const hasLostSource = source !== 'vendored' && isGone(`p/org/${source}.yaml`);
    expect({ copy, mayGo: hasLostSource || isGone(`p/teams/${team}.yaml`) }).toEqual({ copy, mayGo: true });
  }

  // A count goes only if the commit has an autoscaler wherever the workload is deployed.
  const hasLostCount = (path) => before[path]?.includes('replicas') && !after[path].includes('replicas');
  if (hasLostCount('p/apps/web.yaml')) expect(inIndex).toContain('p/scaling/web.yaml');
  if (hasLostCount('base/shared/api.yaml')) expect(inIndex.filter((path) => /^(dev|plain)\//.test(path))).toEqual([]);
});

test('the states cover both outcomes', () => {
  const passed = SEEDS.filter((seed) => outcomeOf(seed).hasPassed).length;
  expect(Math.min(passed, SEEDS.length - passed)).toBeGreaterThan(2);
});
