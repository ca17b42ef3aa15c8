import { toJson } from '../lib/yaml';
import { configMapOf } from '../lib/krm';
import { splitSettings } from './function-settings';
import { CATALOG } from '../features/catalog';

function split(names, ...words) {
  const shares = splitSettings(
    words,
    names.map((name) => CATALOG.find(name)),
  );
  return Object.fromEntries([...shares].map(([fn, settings]) => [fn.settings.name, Object.fromEntries(settings)]));
}

const TWO = ['disable-status', 'set-managed-by'];

test('each word goes to the function that it names, and only the first dot and equals sign divide it', () => {
  expect(split(TWO, 'set-managed-by.manager=a.b=c', 'truce-disable-status.exclude=Secret')).toEqual({
    'set-managed-by': { manager: 'a.b=c' },
    'disable-status': { exclude: 'Secret' },
  });
});

test('one function needs no name, and a key may not be repeated', () => {
  expect(split(['set-managed-by'], 'manager=b.c')).toEqual({ 'set-managed-by': { manager: 'b.c' } });
  expect(() => split(['set-managed-by'], 'set-managed-by.manager=a', 'manager=b')).toThrow('given twice');
});

test.each([
  ['manager=flux', 'write it as set-managed-by.manager=VALUE.'],
  ['colour=red', 'write it as NAME.colour=VALUE.'],
  ['set-managed-by.manager', 'is not a setting'],
  ['set-manged-by.manager=flux', 'Did you mean "set-managed-by"?'],
  ['generate-inventory.name=a', 'not among the chosen functions: disable-status, set-managed-by.'],
])('%s is refused', (word, message) => {
  expect(() => split(TWO, word)).toThrow(message);
});

test('values stay text', () => {
  expect(toJson(configMapOf([['manager', '1.10']])).data).toEqual({ manager: '1.10' });
});
