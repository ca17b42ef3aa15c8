/** Random repositories whose kustomizations reach files in every way that a path can, and in every state of git. */
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Sandbox } from './sandbox';

/** No name is a part of another, or of a key. So a kustomization mentions only those that it needs. */
const PLACES = ['zoo/ant', 'zoo/bee', 'zoo/ant/cow', 'farm/dog/elk', 'farm/my fox', "farm/gnu's", 'hut/ibis/jay/kiwi'];
export const FOLDERS = ['.', 'zoo', 'farm', 'hut/ibis', ...PLACES];
export const FILES = PLACES.map((folder) => `${folder}/x.yaml`);
/** A submodule, and a folder beside the repository. */
export const ELSEWHERE = ['pond/lark', '../mule'];
const LINKS = ['newt', 'farm/owl', 'hut/ibis/pig.yaml', '../quail'];

const escaped = (text) => text.replace(/\w/g, (letter) => `\\x${letter.charCodeAt(0).toString(16)}`);
const folded = (text) => text.replaceAll(' ', '\n      ');

/** Each gives a path as YAML, for the end of a line. */
const SPELLINGS = [
  (path) => path,
  (path) => path,
  (path) => `"${path}"`,
  (path) => `'${path.replaceAll("'", "''")}'`,
  (path) => `"${escaped(path)}"`,
  (path) => `"${path.slice(0, -2)}\\\n      ${path.slice(-2)}"`,
  (path) => folded(path),
  (path) => `>-\n      ${folded(path)}`,
];

class Tangle {
  box = new Sandbox();
  top = this.box.path('repo');

  constructor(readonly dice) {}

  write(path, content) {
    // It may be a link, whose target is to stay.
    rmSync(join(this.top, path), { force: true });
    this.box.write({ [join('repo', path)]: content });
  }

  link(path, target) {
    const link = join(this.top, path);
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(relative(dirname(link), join(this.top, target)) || '.', link);
  }

  pathFrom(folder) {
    const { dice, top } = this;
    const throughLink = join(dice.pick(LINKS), dice.pick(['.', 'x.yaml']));
    const target = dice.chance(75) ? dice.pick([...FILES, ...FOLDERS]) : dice.pick([throughLink, ...ELSEWHERE]);
    const direct = relative(join(top, folder), join(top, target)) || '.';
    const others = [`./${direct}/`, `void/../${direct}`, join(top, target), `https://example.com/r//${target}?ref=v`];
    return dice.chance(80) ? direct : dice.pick(others);
  }

  kustomizationIn(folder) {
    const { dice } = this;
    const path = this.pathFrom(folder);
    const spelt = dice.pick(SPELLINGS)(path);
    const withPlugin = () => {
      this.write(`${folder}/rat.yml`, `apiVersion: builtin\nkind: PatchTransformer\npath: ${spelt}\n`);
      return `${dice.pick(['transformers', 'Generators', 'validators'])}: [rat.yml]\n`;
    };
    return dice.pick([
      () => `helmGlobals:\n  chartHome: ${spelt}\nhelmCharts: [{name: .}]\n`,
      () => `resources:\n- ${spelt}\n`,
      () => `resources:\n- ${spelt}\n- x.yaml\n`,
      () => `components:\n- ${spelt}\n`,
      () => `patches:\n- path: ${spelt}\n`,
      () => `anchored: &a ${spelt}\nBases: [*a]\n`,
      () => `configMapGenerator:\n- files:\n  - key=${path}\n`,
      () => JSON.stringify({ resources: [path] }),
      () => `resources: []\n# - ${path}\n`,
      () => `resources: [${path}\n`,
      () => Buffer.from(`resources: [${path}]\n`, 'utf16le'),
      withPlugin,
    ])();
  }

  /** Writes some of the kustomizations and links anew. */
  stir(percent) {
    const { dice } = this;
    for (const folder of FOLDERS.filter(() => dice.chance(percent))) {
      const path = `${folder}/kustomization.yaml`;
      const linked = `shared/${dice.below(1e6)}.txt`;
      const isLink = dice.chance(10);
      this.write(isLink ? linked : path, this.kustomizationIn(folder));
      if (isLink) this.link(path, linked);
    }
    for (const link of LINKS.filter(() => dice.chance(percent))) {
      if (dice.chance(25)) this.write(link, 'no link');
      else this.link(link, dice.pick(link.endsWith('.yaml') ? FILES : FOLDERS));
    }
  }
}

/** Returns its top. The index and the disk differ in kustomizations and in links. */
export function tangledRepository(dice) {
  const tangle = new Tangle(dice);
  for (const file of FILES) tangle.write(file, 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: x}\n');
  for (const folder of ELSEWHERE) tangle.write(`${folder}/kustomization.yaml`, tangle.kustomizationIn(folder));
  tangle.stir(75);
  const submodule = 'git -C pond init -q && git -C pond add -A && git -C pond commit -qm first';
  tangle.box.must(`cd repo && git init -q && ${submodule} && git add -A`);
  tangle.stir(30);
  return tangle.top;
}
