import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { describeWith } from '../e2e/tools';
import { ROOT, Sandbox } from './sandbox';

describeWith(['kustomize', 'script'], "the README's picture of a plan", () => {
  const picture = readFileSync(`${ROOT}/docs/plan.svg`, 'utf8');

  test('is what "make docs" draws', () => {
    const { stdout } = new Sandbox().must(`cd '${ROOT}' && node_modules/.bin/tsx scripts/plan-picture.ts`);
    expect(picture).toBe(stdout);
  });

  test('shows an update, a prune and their risks in colour', () => {
    const coloured = picture.match(/(?<=<tspan[^>]*>\s?)[^<\s]+/g);
    expect(coloured).toEqual(expect.arrayContaining(['update', 'prune', '[immutable-field]', '[destroys-data]']));
  });
});
