/** Generated inputs that are large in something other than the number of objects, or in two things at once. */
import { liveSnapshot, resourceList, times } from './workloads';

const lines = (count: number, make: (number: number) => string): string =>
  times(count, (number) => `${make(number)}\n`).join('');

const configMap = (name: string, metadata = ''): string =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}, namespace: shop${metadata}}\ndata: {a: b}\n`;

const typedConfig = (kind: string, spec: object): string =>
  JSON.stringify({ apiVersion: 'fn.kpt.dev/v1alpha1', kind, metadata: { name: 'settings' }, spec });

/** An object with this many fields, half of them under keys of one map and half in elements of one list. */
function wideObject(fields: number, value: string, metadata: object = {}): string {
  return `apiVersion: example.com/v1
kind: Router
metadata: ${JSON.stringify({ name: 'web', namespace: 'shop', ...metadata })}
spec:
  hosts:
${lines(fields / 2, (number) => `    host-${number}: ${value}`)}  routes:
${lines(fields / 2, (number) => `  - {name: route-${number}, target: ${value}}`)}`;
}

export function valuesToRetain(paths: number): string {
  const annotations = { 'krm-truce/controller-owned': 'spec.hosts.*, spec.routes[*].target' };
  return resourceList([wideObject(paths, 'declared', { annotations }), liveSnapshot([wideObject(paths, 'live')])]);
}

export function contestedFields(fields: number): { manifest: string; live: string } {
  const hosts = times(fields / 2, (number) => [`f:host-${number}`, {}] as const);
  const routes = times(fields / 2, (number) => [`k:{"name":"route-${number}"}`, { 'f:target': {} }] as const);
  const fieldsV1 = { 'f:spec': { 'f:hosts': Object.fromEntries(hosts), 'f:routes': Object.fromEntries(routes) } };
  const managedFields = [{ manager: 'router', operation: 'Update', fieldsType: 'FieldsV1', fieldsV1 }];
  return { manifest: wideObject(fields, 'declared'), live: wideObject(fields, 'live', { managedFields }) };
}

const configMaps = (count: number): string[] => times(count, (number) => configMap(`app-${number}`));

export function ruleForEach(objects: number): string {
  const rules = times(objects, (number) => ({ include: [`ConfigMap/app-${number}`], paths: ['data.a'] }));
  return resourceList(configMaps(objects), typedConfig('StripRetainedFields', { rules }));
}

export function includeForEach(objects: number): string {
  const include = times(objects, (number) => `ConfigMap/app-${number}`);
  return resourceList(configMaps(objects), typedConfig('SetManagedBy', { include }));
}

/** Each source selects one child of its namespace. */
export function sourceForEach(namespaces: number): string {
  const child = (number: number): string =>
    `apiVersion: v1\nkind: Namespace\nmetadata: {name: team-${number}, annotations: {hnc.x-k8s.io/subnamespace-of: shop}}\n`;
  const source = (number: number): string =>
    configMap(`app-${number}`, `, annotations: {propagate.hnc.x-k8s.io/treeSelect: team-${number}}`);
  const config = '{apiVersion: v1, kind: ConfigMap, data: {types: ConfigMap}}';
  return resourceList([...times(namespaces, child), ...times(namespaces, source)], config);
}

export function closingBrackets(count: number): string {
  const spec = lines(count, (number) => `  hosts-${number}: [\n    example.com,\n  ]`);
  return resourceList([`apiVersion: example.com/v1\nkind: Router\nmetadata: {name: web}\nspec:\n${spec}`]);
}
