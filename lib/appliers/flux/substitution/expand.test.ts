import { expect, test } from '@jest/globals';
import { FORMS, MALFORMED_FORMS, VARIABLES } from '../../../../test/flux-forms';
import { expand } from './expand';

const known = (name) => VARIABLES[name] ?? '';

test.each(FORMS)('%s gives %j', (form, result) => {
  expect(expand(form, known)).toBe(result);
});

test.each(MALFORMED_FORMS)('%s is malformed', (form) => {
  expect(expand(form, known)).toBeUndefined();
});

test('a variable that cannot be known stays as it is written', () => {
  const text = '${X} ${X:=${WORD}} ${WORD:=${X}} ${EMPTY:=${X^^}}';
  expect(expand(text, (name) => VARIABLES[name])).toBe('${X} ${X:=${WORD}} Hello ${X^^}');
});

test('endless nesting is malformed, and no crash', () => {
  expect(expand('${A:='.repeat(50_000), known)).toBeUndefined();
});
