/** The cases of the original apply-setters, in the folder that SETTERS names. They are not part of the project. */
import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { documents, kptfile, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { describeWith, objectsByFile, RENDER, skip } from './tools';

const { CORPUS, SETTERS } = process.env;
const IMAGE = /image: \S+\/apply-setters:\S+/g;

const describeIf = (variable, title, body) =>
  process.env[variable] ? describe(title, body) : skip(title, `${variable} is not set`, body);

/** The tag `unstable` was the newest version of its time, and kpt no longer reads the Kptfiles of v0.1's time. */
function examplePackage(name) {
  const box = Sandbox.copyOf(`${SETTERS}/${name}`);
  const tag = name.endsWith('v0.1') ? ':v0.1' : ':v0.2';
  return box.write({ Kptfile: box.read('Kptfile').replace(':unstable', tag).replace('/v1alpha2', '/v1') });
}

/** Runs our executable in the place of each apply-setters image, and `cat` in that of any other. */
function renderedByKpt(original) {
  const box = original.clone();
  const kptfiles = Object.entries(box.files()).filter(([path]) => path.endsWith('Kptfile'));
  for (const [path, text] of kptfiles) {
    box.write({ [path]: text.replace(IMAGE, 'exec: truce-apply-setters').replace(/- image: \S+/g, '- exec: cat') });
  }
  box.must(RENDER);
  return box.write(Object.fromEntries(kptfiles));
}

describeIf('SETTERS', "upstream's cases", () => {
  const CHANGING = ['simple', 'simple-v0.1'];
  function expected(name) {
    const box = examplePackage(name);
    box.must('git apply .expected/diff.patch');
    return box;
  }

  // kpt ends every file with a line break, where truce leaves the end as it was.
  test.each(CHANGING)('%s gives the expected text, and then stays', (name) => {
    const box = examplePackage(name);
    box.must('truce render --strict && truce render --check');
    expect(box.read('resources.yaml').trimEnd()).toBe(expected(name).read('resources.yaml').trimEnd());
  });

  test.each([
    ['no-matches', 'passes', 'setter-unused'],
    ['no-matches-v0.1', 'fails', 'no-setter-used'],
  ])('%s %s and changes nothing', (name, outcome, code) => {
    const box = examplePackage(name);
    const before = box.files();
    const [theirStatus, status] = outcome === 'passes' ? [0, 0] : [1, 2];
    expect(box.read('.expected/config.yaml')).toContain(`exitCode: ${theirStatus}`);
    expect(box.run('truce render --strict')).toMatchObject({ status, stderr: expect.stringContaining(code) });
    expect(box.files()).toEqual(before);
  });

  test.each(SETTERS ? readdirSync(`${SETTERS}/unit`) : ['each of the table'])('%s', (name) => {
    const given = Sandbox.copyOf(`${SETTERS}/unit/${name}`);
    const box = new Sandbox({
      Kptfile: yaml(kptfile('case', [{ image: 'gcr.io/kpt-fn/apply-setters:v0.2', configPath: 'setters.yaml' }])),
      'setters.yaml': yaml(object('v1 ConfigMap setters')) + given.read('config.yaml'),
      'input.yaml': given.read('input.yaml'),
    });
    const result = box.run('truce render --strict');
    if (existsSync(given.path('error.txt'))) {
      expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(given.read('error.txt')) });
      expect(box.read('input.yaml')).toBe(given.read('input.yaml'));
    } else {
      const marks = (text) => text.match(/# kpt-set: .*/g);
      expect(result).toMatchObject({ status: 0 });
      expect(documents(box.read('input.yaml'))).toEqual(documents(given.read('expected.yaml')));
      expect(marks(box.read('input.yaml'))).toEqual(marks(given.read('expected.yaml')));
    }
  });

  describeWith(['kpt'], 'under kpt', () => {
    test.each(CHANGING)('truce-apply-setters gives the expected text for %s', (name) => {
      expect(renderedByKpt(examplePackage(name)).read('resources.yaml')).toBe(expected(name).read('resources.yaml'));
    });
  });
});

describeIf('CORPUS', 'the setters of real blueprints', () => {
  /** With the number of files that the original function changes. */
  const BLUEPRINTS = [
    ['blueprints-landing-zone', 0],
    ['blueprints-anthos-cluster', 10],
  ];

  test.each(BLUEPRINTS)('%s changes in %i files, and then stays', (name, amount) => {
    const box = Sandbox.copyOf(`${CORPUS}/${name}`);
    const before = box.files();
    box.must('truce render && truce render --check');
    expect(Object.entries(box.files()).filter(([path, text]) => text !== before[path])).toHaveLength(amount);
  });

  describeWith(['kpt'], 'under kpt', () => {
    test.each(BLUEPRINTS)('%s gets the same objects from truce-apply-setters', (name) => {
      const box = Sandbox.copyOf(`${CORPUS}/${name}`);
      const manifests = (each) => {
        for (const path of Object.keys(each.files()).filter((file) => file.endsWith('.md'))) each.remove(path);
        return objectsByFile(each);
      };
      const byKpt = renderedByKpt(box);
      box.must('truce render');
      expect(manifests(box)).toEqual(manifests(byKpt));
    });
  });
});
