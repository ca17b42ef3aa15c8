import { expect, test } from '@jest/globals';
import { parseTemplate } from './parse';
import { runTemplate } from './run';

const DATA = { name: 'Shop_1', none: null, size: 1000000, path: { segments: ['a', 'b'] }, 'with-dash': 'x', on: false };
const run = (text, needsKeys = false) => runTemplate(parseTemplate(text), DATA, needsKeys);

function faultOf(text, needsKeys) {
  try {
    return run(text, needsKeys);
  } catch (error) {
    return error.fault;
  }
}

test.each([
  ['{{.name}} {{ .size }} {{ .path }}', 'Shop_1 1e+06 map[segments:[a b]]'],
  ['{{ .missing.deeper }} {{ .none }} {{ .constructor }}', '<no value> <no value> <no value>'],
  ['{{ index . "with-dash" }}{{ index .path.segments 1 }}{{ (index . "path").segments | first }}', 'xba'],
  ['{{ .name | normalize | printf "%s-%v" "}}" }}', '}}-shop-1'],
  ['{{ .missing | default `a"b` | quote }}', '"a\\"b"'],
  ['a \n{{- /* }} */ -}}\n b', 'ab'],
  ['{{ if .on }}1{{ else if eq .name "x" "Shop_1" }}2{{ else }}3{{ end }}', '2'],
  ['{{ with .path }}{{ range $at, $each := .segments }}{{ $at }}{{ . }}{{ $.on }}{{ end }}{{ end }}', '0afalse1bfalse'],
  ['{{ range .missing }}1{{ else }}2{{ end }}', '2'],
  ['{{ $a := 1 }}{{ if true }}{{ $a := 2 }}{{ $a }}{{ end }}{{ $a }}', '21'],
  ['{{ and .on .name.deeper }} {{ or .none .name }}', 'false Shop_1'],
  ['{{ toYaml .name }}{{ .path | toYaml | nindent 1 }}', 'Shop_1\n segments:\n - a\n - b'],
])('%j gives %j', (text, expected) => {
  expect(run(text)).toBe(expected);
});

test.each([
  '{{ .name | slugify }}',
  '{{ now }}',
  '{{ define "a" }}b{{ end }}',
  '{{ $a := 1 }}{{ $a = 2 }}',
  '{{ printf "%05d" .size }}',
  '{{ eq .size 1 }}',
  '{{ 1.5 }}',
  `{{ ${'('.repeat(9000)} }}`,
  '{{ if 1 }}'.repeat(9000),
])('case %# is out of reach', (text) => {
  expect(faultOf(text)).toBe('out-of-reach');
});

test.each([
  '{{ .name',
  '{{ }}',
  '{{ if .on }}',
  '{{ (.name }}',
  '{{ .name.deeper }}',
  '{{ .name .size }}',
  '{{ $undeclared }}',
  '{{ index .path.segments 2 }}',
  '{{ lower .size }}',
])('%j is broken', (text) => {
  expect(faultOf(text)).toBe('broken');
});

test('under missingkey=error, only index and dig may ask for a missing key', () => {
  expect(faultOf('{{ .missing | default "a" }}', true)).toBe('broken');
  expect(run('{{ index . "missing" | default "a" }}{{ dig "path" "missing" "b" . }}', true)).toBe('ab');
});
