import { readdirSync } from 'node:fs';
import { expect, jest, test } from '@jest/globals';
import { ROOT } from '../../test/sandbox';
import { lazyValidator } from './lazy-validator';

const FAULT = { instancePath: '', keyword: 'type', params: {} };
const refusing = () => Object.assign(() => false, { errors: [FAULT] });

test('an empty config gets its own defaults, and loads no validator', () => {
  const load = jest.fn(refusing);
  const validate = lazyValidator(load, () => ({ paths: [] }));
  const [first, second] = [{}, {}];
  expect([validate(first), validate(second)]).toEqual([true, true]);
  expect(first).toEqual({ paths: [] });
  expect(first.paths).not.toBe(second.paths);
  expect(load).not.toHaveBeenCalled();
});

test.each([[{ key: 1 }], [[]], [''], [null]])(
  '%j goes to the validator, whose errors last until the next call',
  (data) => {
    const validate = lazyValidator(refusing, () => ({}));
    expect([validate(data), validate.errors]).toEqual([false, [FAULT]]);
    expect([validate({}), validate.errors]).toEqual([true, null]);
  },
);

test('an empty config goes to a validator that has no defaults for it', () => {
  expect(lazyValidator(refusing, () => undefined)({})).toBe(false);
});

test.each(readdirSync(`${ROOT}/functions`).filter((name) => !name.includes('.')))(
  '%s without a config gets what its validator would give it',
  (name) => {
    const outcomeOf = (validate, values = {}) => [validate(values), values];
    const { settings } = jest.requireActual(`../../generated/${name}`);
    const { validate } = jest.requireActual(`../../generated/${name}.validator`);
    expect(outcomeOf(settings.validate)).toEqual(outcomeOf(validate));
  },
);
