/** How much a team has to read when it adopts the hooks, in a repository of the kpt packages that CORPUS has. */
import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { describeWith, projectRepository, skip } from './tools';

const { CORPUS } = process.env;
const MAX_LINES = 60;
const COMMIT = 'git add -A && git commit -qm change';

function describeAdoption(title, body) {
  if (CORPUS) describeWith(['pre-commit'], title, body);
  else skip(title, 'CORPUS is not set', body);
}

describeAdoption('adopting the hooks', () => {
  test(`init and two commits print under ${MAX_LINES} lines, and no more warnings than there are packages`, () => {
    const roots = readdirSync(CORPUS).filter((name) => existsSync(`${CORPUS}/${name}/Kptfile`));
    const box = new Sandbox();
    for (const root of roots) box.must(`cp -r --no-preserve=mode '${CORPUS}/${root}' .`);
    const packages = Object.keys(box.files()).filter((path) => path.endsWith('/Kptfile'));
    const project = projectRepository();
    const rev = project.must('git rev-parse HEAD').stdout.trim();
    const hooks = [{ id: 'truce-render' }, { id: 'truce-audit' }];
    box.write({ '.pre-commit-config.yaml': yaml({ repos: [{ repo: `file://${project.dir}`, rev, hooks }] }) });
    box.env.PRE_COMMIT_HOME = new Sandbox().dir;
    box.must(`git init -q && ${COMMIT} && pre-commit install --install-hooks`);

    const runs = [box.run(`truce init ${roots.join(' ')}`), box.run(COMMIT), box.run(COMMIT)];
    expect(runs.map(({ status }) => status)).toEqual([0, 1, 0]);
    const printed = runs.map(({ output }) => output).join('');
    expect(printed.split('\n').length).toBeLessThan(MAX_LINES);
    const [ofInit, ofHook] = printed.match(/\d+(?= warnings?[.,;])/g).map(Number);
    expect(ofInit + ofHook).toBeLessThanOrEqual(packages.length);
    expect(ofHook).toBeLessThanOrEqual(roots.length);
  });
});
