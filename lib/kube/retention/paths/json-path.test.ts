import { expect, test } from '@jest/globals';
import * as library from 'json-p3';
import { toNode } from '../../../yaml';
import { compileFieldPath } from './field-path';

const ODD = [{ name: 7 }, { name: '7' }, { name: ['n1'] }, { name: null }, { name: 'n1' }, { port: -0 }, 'n1', 7, null];
const list = Array.from({ length: 30 }, (_, n) => ({ name: `n${n}`, port: n % 10, ...(n % 3 && { protocol: 'UDP' }) }));
const ROOT = { list: [...list, ...ODD], map: { a: list[1] }, nested: [{ list }, { list: ODD }], wanted: 4 };

test.each([
  ["$.list[?@.name=='n1'].port", 1],
  ["$.list[?@.name=='n1']", 2],
  ["$.list[?@.name=='none']", 0],
  ['$.list[?@.name==7]', 1],
  ["$.list[?@.name=='7']", 1],
  ["$.list[?@=='n1']", 1],
  ['$.list[?@.port==0]', 4],
  ['$.list[?@.port==3.0 && !@.protocol]', 1],
  ["$.list[?@.protocol=='UDP' && @.port==3]", 2],
  ["$.list[?@.port==3 && (@.protocol=='TCP' || !@.protocol)]", 1],
  ["$.list[?@.name=='n1' || @.name=='n2']", 3],
  ["$.list[?!(@.name=='n1')]", 37],
  ["$.list[?@.name!='n1']", 37],
  ["$.list[?@.name=='n4' && @.port==$.wanted]", 1],
  ["$.list[?@.name=='n2', ?@.name=='n0']", 2],
  ["$.map[?@.name=='n1']", 1],
  ["$..[?@.name=='n1']", 5],
])('%s finds what the library finds by itself', (path, count) => {
  const expected = library.compile(path).query(ROOT).locations();
  expect(expected).toHaveLength(count);
  expect(compileFieldPath(path, 'a test').find(toNode(ROOT))).toEqual(expected);
});
