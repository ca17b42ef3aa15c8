import { describe, expect, test } from '@jest/globals';
import { HNC, namespace, plainCopy, settle } from '../../test/namespace-trees';
import { LOCAL, object } from '../../test/objects';

const RBAC = 'rbac.authorization.k8s.io';
const PAIR = [namespace('org'), namespace('a', 'org')];
const OBJECTS = [
  'v1 Secret',
  'v1 Event',
  'events.k8s.io/v1 Event',
  'networking.k8s.io/v1 NetworkPolicy',
  'projectcalico.org/v3 NetworkPolicy',
  'example.com/v1 Widget',
  'example.com/v1 Gadget',
  'example.org/v1 Gadget',
].map((type) => object(`${type} org/x`));
const WIDGET_CRD = object('apiextensions.k8s.io/v1 CustomResourceDefinition widgets.example.com', {
  spec: { group: 'example.com', names: { kind: 'Widget', plural: 'widgets', singular: 'onewidget' } },
});

const configuration = (...resources) =>
  object(`${HNC} HNCConfiguration config`, { spec: { resources } }, { annotations: LOCAL });
const typesOf = ({ copies }) => copies.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`);

test.each([
  [{ resource: 'secret' }, 'v1 Secret'],
  [{ resource: 'Secrets', group: '' }, 'v1 Secret'],
  [{ resource: 'events' }, 'v1 Event'],
  [{ resource: 'networkpolicies' }, 'networking.k8s.io/v1 NetworkPolicy'],
  [{ resource: 'networkpolicy', group: 'projectcalico.org' }, 'projectcalico.org/v3 NetworkPolicy'],
  [{ resource: 'onewidget' }, 'example.com/v1 Widget'],
  [{ resource: 'gadget', group: 'example.org' }, 'example.org/v1 Gadget'],
])('%j means %s', (entry, type) => {
  const result = settle([...PAIR, ...OBJECTS, WIDGET_CRD, configuration(entry)]);
  expect([typesOf(result), result.codes]).toEqual([[type], []]);
});

test.each([
  [{ resource: 'gadgets' }, 'Give one as its group: example.com, example.org.'],
  [{ resource: 'secrets', group: 'example.com' }, 'is unknown'],
  [{ mode: 'Propagate' }, 'the type without a name is unknown'],
  [{ resource: 'node' }, 'is cluster-scoped'],
])('%j copies nothing, and says why', (entry, reason) => {
  const { copies, warnings } = settle([...PAIR, ...OBJECTS, configuration(entry)]);
  expect([copies, warnings]).toEqual([[], [expect.stringContaining(reason)]]);
});

test('two spellings of one type are the type listed twice', () => {
  const { codes } = settle([...PAIR, configuration({ resource: 'secret' }, { resource: 'secrets' })]);
  expect(codes).toEqual(['type-listed-twice']);
});

test('only their full name stops Roles from propagating', () => {
  const { items } = settle([...PAIR, object(`${RBAC}/v1 Role org/x`)]);
  const outcomeOf = (entry) => {
    const { copies, codes } = settle([...items, configuration(entry)]);
    return [copies.length, codes];
  };
  expect(outcomeOf({ resource: 'roles' })).toEqual([1, []]);
  expect(outcomeOf({ resource: 'roles', mode: 'Remove' })).toEqual([1, ['short-rbac-name']]);
  expect(outcomeOf({ resource: 'role', group: RBAC, mode: 'AllowPropagate' })).toEqual([1, ['short-rbac-name']]);
  expect(outcomeOf({ resource: 'roles', group: RBAC, mode: 'Remove' })).toEqual([0, []]);
});

describe('a name without its group or its lower-case plural', () => {
  const FULL = { resource: 'networkpolicies', group: 'networking.k8s.io' };
  const SOURCE = object('networking.k8s.io/v1 NetworkPolicy org/x');
  const COPY = plainCopy(SOURCE, 'a');
  const DELETED = { copies: [], infos: [expect.stringContaining('This run deleted NetworkPolicy a/x.')] };
  const outcomeOf = (sources, ...entries) => settle([...PAIR, ...sources, COPY, configuration(...entries)]);

  describe.each([
    { resource: 'networkpolicies' },
    { ...FULL, resource: 'networkpolicy' },
    { ...FULL, resource: 'NetworkPolicies' },
  ])('%j', (short) => {
    test.each(['Remove', 'AllowPropagate'])('deletes a copy under %s and names it, as the full name does', (mode) => {
      expect(outcomeOf([SOURCE], { ...short, mode })).toMatchObject({ ...DELETED, codes: [] });
      expect(outcomeOf([SOURCE], { ...FULL, mode })).toMatchObject({ ...DELETED, codes: [] });
    });

    test('deletes a copy whose source is gone and names it, unless the mode is Ignore', () => {
      expect(outcomeOf([], short)).toMatchObject({ ...DELETED, codes: [] });
      expect(outcomeOf([], { ...short, mode: 'Ignore' })).toMatchObject({ copies: [COPY], codes: [] });
    });

    test('counts if it comes before the full name', () => {
      const codes = ['type-listed-twice'];
      expect(outcomeOf([SOURCE], { ...short, mode: 'Remove' }, FULL)).toMatchObject({ ...DELETED, codes });
      expect(outcomeOf([SOURCE], short, { ...FULL, mode: 'Remove' })).toMatchObject({ copies: [COPY], codes });
    });
  });
});
