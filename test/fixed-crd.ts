/** A CRD with the rule `self == oldSelf` in each sort of place where it can stand, and objects of its kind. */
import { object } from './objects';

const text = { type: 'string' };
const number = { type: 'integer' };
const map = (properties, rest) => ({ type: 'object', properties, ...rest });
const fixed = (schema, rule = 'self == oldSelf') => ({ ...schema, 'x-kubernetes-validations': [{ rule }] });

/** The server wants limits on all that a rule may have to go through. */
const short = { ...text, maxLength: 20 };
const list = (items, type, keys) => ({
  type: 'array',
  maxItems: 5,
  items,
  'x-kubernetes-list-type': type,
  ...(keys && { 'x-kubernetes-list-map-keys': keys }),
});

const disk = (size) =>
  map({ slot: number, bus: { ...short, default: 'scsi' }, size, name: short }, { required: ['slot'] });

const SPEC = {
  region: fixed(text),
  tier: fixed({ ...text, default: 'basic' }, 'oldSelf==self'),
  encrypted: fixed({ type: 'boolean' }),
  note: fixed({ ...text, nullable: true }),
  window: fixed({ ...text, format: 'duration' }),
  replicas: number,
  network: fixed(map({ name: text, mtu: { ...number, default: 1500 } })),
  backup: map({ bucket: fixed(text), mode: fixed({ ...text, default: 'full' }), days: number }),
  engine: map({ family: fixed({ ...text, default: 'sql' }) }, { default: {} }),
  extras: fixed({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true }),
  tags: { type: 'object', maxProperties: 5, additionalProperties: fixed(short) },
  order: fixed(list(short, 'atomic')),
  zones: fixed(list(short, 'set')),
  disks: list(disk(fixed(number)), 'map', ['slot', 'bus']),
  bootDisks: fixed(list(disk(number), 'map', ['slot', 'bus'])),
  users: list(fixed(map({ id: short, role: short }, { required: ['id'] })), 'map', ['id']),
};

const version = (name, spec) => ({
  name,
  served: true,
  storage: name === 'v1',
  schema: { openAPIV3Schema: map({ spec: map(spec) }) },
});

/** In v2 the count is fixed, and the region is not. */
export const STORE_CRD = object('apiextensions.k8s.io/v1 CustomResourceDefinition stores.example.com', {
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { kind: 'Store', plural: 'stores' },
    versions: [version('v1', SPEC), version('v2', { region: text, replicas: fixed(number) })],
  },
});

const disks = [
  { slot: 1, size: 10, name: 'a' },
  { slot: 1, bus: 'ide', size: 20, name: 'b' },
];

export const STORE = object('example.com/v1 Store full', {
  spec: {
    region: 'west',
    tier: 'gold',
    encrypted: true,
    note: 'a',
    window: '1h',
    replicas: 2,
    network: { name: 'a' },
    backup: { bucket: 'a', mode: 'diff', days: 7 },
    engine: { family: 'graph' },
    extras: { any: { depth: 1 } },
    tags: { team: 'a', app: 'b' },
    order: ['a', 'b'],
    zones: ['a', 'b'],
    disks,
    bootDisks: disks,
    users: [{ id: 'a', role: 'reader' }, { id: 'b' }],
  },
});

export const STORES = [
  STORE,
  object('example.com/v1 Store bare', { spec: { replicas: 1 } }),
  object('example.com/v2 Store newer', { spec: { region: 'west', replicas: 2 } }),
];
