/** What the tests of earlier releases share. It imports no source, so that no change there can change what they expect. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { ROOT } from './sandbox';

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');
export const objectsIn = (box, file) => parseAllDocuments(box.read(file)).map((document) => document.toJS());
export const yaml = (...objects) =>
  objects.map((each) => stringify(each, { version: '1.1', aliasDuplicateObjects: false })).join('---\n');

/** `object('apps/v1 Deployment shop/web', { spec }, { labels })` */
export function object(title, body = {}, metadata = {}) {
  const [apiVersion, kind, id] = title.split(' ');
  const [name, namespace] = id.split('/').reverse();
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), ...metadata }, ...body };
}

/** The fields of objects that an inventory covers are held until a cluster shows that they do not run. */
export const handOver = (box) => box.must('truce hand-over', yaml({ apiVersion: 'v1', kind: 'List', items: [] }));

/** Renders, and returns the paths of the files that this created, changed or deleted. */
export function render(box) {
  const before = box.files();
  box.must('truce render --strict');
  const after = box.files();
  return Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .sort();
}

export const reportOf = (box, line) => JSON.parse(box.run(`${line} --format json`).stdout);

/** What pre-commit would run for a hook, in a commit of one file. */
export function hookLine(id, args, file) {
  const hook = parse(read('.pre-commit-hooks.yaml')).find((each) => each.id === id);
  return `${hook.entry} ${args} ${hook.pass_filenames === false ? '' : file}`;
}

/** What an editor would find wrong with a typed config, by the function's published schema. */
export function schemaErrors(name, config) {
  const ajv = new Ajv({ strict: false });
  for (const file of readdirSync(`${ROOT}/schemas`)) ajv.addSchema(JSON.parse(read(`schemas/${file}`)), file);
  return ajv.validate(`${name}.json`, config) ? [] : ajv.errors;
}
