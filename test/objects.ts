/** Short ways to write inputs, and to run a function on them in this process. */
import { parse, parseAllDocuments, stringify } from 'yaml';
import { respond } from '../lib/engine/executable';

export const MANAGED_BY = 'app.kubernetes.io/managed-by';
export const LOCAL = { 'config.kubernetes.io/local-config': 'true' };
export const FIVE = [
  'strip-retained-fields',
  'opt-in-reconciler',
  'generate-inventory',
  'set-managed-by',
  'disable-status',
];

/** `object('apps/v1 Deployment shop/web', { spec }, { labels })` */
export function object(title, body = {}, metadata = {}) {
  const [apiVersion, kind, ...rest] = title.split(' ');
  const [name, namespace] = rest.join(' ').split('/').reverse();
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }), ...metadata }, ...body };
}

export function inFile(path, item) {
  const annotations = { ...item.metadata.annotations, 'internal.config.kubernetes.io/path': path };
  return { ...item, metadata: { ...item.metadata, annotations } };
}

export const yaml = (...items) =>
  items.map((item) => stringify(item, { version: '1.1', aliasDuplicateObjects: false })).join('---\n');

/** A step is a function's name or a whole entry. */
export function kptfile(name, steps = [], rest = {}) {
  const mutators = steps.map((step) => (typeof step === 'string' ? { exec: `truce-${step}` } : step));
  return object(
    `kpt.dev/v1 Kptfile ${name}`,
    { ...(steps.length > 0 && { pipeline: { mutators } }), ...rest },
    { annotations: LOCAL },
  );
}

/** The documents of a text, as another parser reads them. */
export function documents(text) {
  return parseAllDocuments(text, { merge: true, uniqueKeys: false, logLevel: 'silent' })
    .map((document) => JSON.parse(JSON.stringify(document.toJS())))
    .filter((document) => document !== null);
}

export function resourceList(items, data) {
  const functionConfig = data && { apiVersion: 'v1', kind: 'ConfigMap', data };
  return yaml({ apiVersion: 'config.kubernetes.io/v1', kind: 'ResourceList', items, functionConfig });
}

export function runText(fn, text) {
  const response = respond(fn, () => text);
  const { items, results = [] } = parse(response.stdout, { merge: true, uniqueKeys: false, logLevel: 'silent' }) ?? {};
  const messages = (severity) => results.filter((result) => result.severity === severity).map(({ message }) => message);
  return {
    ...response,
    items,
    results,
    errors: messages('error'),
    warnings: messages('warning'),
    infos: messages('info'),
  };
}

export const run = (fn, items, data) => runText(fn, resourceList(items, data));
