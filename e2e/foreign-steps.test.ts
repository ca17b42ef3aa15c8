/** Random pipelines of other people's functions, through kpt and through truce. PIPELINES=500 makes a longer run. */
import { delimiter } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { beforeAll, expect, test } from '@jest/globals';
import { buildSync } from 'esbuild';
import { documents } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { ACTIONS, randomPipelines, SDK_FUNCTION } from './random-pipelines';
import { describeWith, objectsByFile, RENDER } from './tools';

const SEED = 26;
const scenes = randomPipelines(SEED, Number(process.env.PIPELINES ?? 40));

/** The objects that have a serial number, each with its text. */
function bySerial(files) {
  const texts = Object.values(files).flatMap((text) => text.split(/^---\n/m));
  return new Map(texts.flatMap((text) => documents(text).map((value) => [value.spec?.serial, { value, text }])));
}

function valueAt(value, path) {
  const child = (parent, key) =>
    Array.isArray(parent) ? parent.find((item) => (item.name ?? item) === key) : parent?.[key];
  return path.reduce(child, value);
}

/** Hides what functions may do to comments. */
const reworded = (text) => text.replaceAll('# draft', '# final').replaceAll(/ # added by \w+/g, '');
const occurrences = (text, part) => text.split(part).length - 1;

/** Each entry that is still there has its comments, once and in their place, and its own text unless its value differs. */
function expectEntriesKept({ entries, text: before }, ours) {
  const [old] = documents(before);
  const after = reworded(ours.text);
  for (const { path, above, beside, text, opens } of entries) {
    const value = valueAt(ours.value, path);
    if (value === undefined) continue;
    const start = /^[^:#\n]*[^:#\s]/.exec(text)[0];
    if (opens || isDeepStrictEqual(value, valueAt(old, path))) expect(`\n${after}`).toContain(`\n${reworded(text)}`);
    if (above) expect(after).toContain(`${above}\n${start}`);
    if (beside) expect(after).toMatch(new RegExp(`^${start}.* ${reworded(beside)}$`, 'm'));
    for (const comment of [above, beside].filter(Boolean)) {
      expect([comment, occurrences(after, reworded(comment)), after]).toEqual([comment, 1, after]);
    }
  }
}

/** kpt gives comments to the wrong list items, and to clones, so its comments count only for what is left of the original. */
function expectWrittenComments({ entries }, ours, theirs) {
  const left = entries.filter(({ path, beside }) => beside && valueAt(ours.value, path) !== undefined);
  const final = left.map(({ beside }) => reworded(beside)).filter((comment) => theirs.text.includes(comment));
  for (const comment of [...final, ...(theirs.text.match(/# added by \w+/g) ?? [])])
    expect(ours.text).toContain(comment);
}

const remarks = ({ output }) => [...new Set(output.match(/said by step\d+(?!\d|\\?")/g))].sort();

describeWith(['kpt', 'yq'], 'random pipelines', () => {
  const programs = new Sandbox();
  beforeAll(() => {
    buildSync({
      entryPoints: [`${ROOT}/scripts/bench/sdk-function.ts`],
      bundle: true,
      platform: 'node',
      banner: { js: '#!/usr/bin/env node' },
      outfile: programs.path(SDK_FUNCTION),
      logLevel: 'error',
    });
    programs.must(`chmod +x ${SDK_FUNCTION}`);
  });

  test('have every kind of step', () => {
    expect(new Set(scenes.flatMap(({ actions }) => actions))).toEqual(new Set(ACTIONS));
  });

  test.each(scenes)('%# gives the objects that kpt gives, and keeps the rest', ({ files, filesForKpt, objects }) => {
    const byTruce = new Sandbox(files);
    byTruce.env.PATH += delimiter + programs.dir;
    const [before, byKpt] = [objectsByFile(byTruce), byTruce.clone().write(filesForKpt)];
    const said = remarks(byKpt.must(RENDER));
    expect(remarks(byTruce.must('truce render --allow-exec --verbose'))).toEqual(said);
    const after = objectsByFile(byTruce);
    expect(after).toEqual(objectsByFile(byKpt));

    const [ours, theirs] = [byTruce, byKpt].map((box) => bySerial(box.files()));
    for (const object of objects.filter(({ serial }) => ours.has(serial))) {
      expectEntriesKept(object, ours.get(object.serial));
      expectWrittenComments(object, ours.get(object.serial), theirs.get(object.serial));
    }
    for (const [path, text] of Object.entries(files).filter(([path]) => path in after)) {
      const now = byTruce.read(path);
      if (text.startsWith('# Licence')) expect(now).toMatch(/^# Licence\n/);
      if (isDeepStrictEqual(after[path], before[path])) {
        expect(reworded(now)).toBe(reworded(text));
      }
    }
  });
});
