/** Short ways to write HNC's objects, and to run propagate-objects on them. */
import { expect } from '@jest/globals';
import propagate from '../functions/propagate-objects';
import { LOCAL, object, run } from './objects';

export const FROM = 'krm-truce/inherited-from';
export const HNC = 'hnc.x-k8s.io/v1alpha2';

export const namespace = (name, parent, labels) =>
  object(
    `v1 Namespace ${name}`,
    {},
    { ...(labels && { labels }), annotations: parent ? { 'hnc.x-k8s.io/subnamespace-of': parent } : {} },
  );

export const externalRoot = (name, labels, manager = 'other-tool') =>
  object(`v1 Namespace ${name}`, {}, { labels, annotations: { 'hnc.x-k8s.io/managed-by': manager } });

export const anchor = (title, spec) => object(`${HNC} SubnamespaceAnchor ${title}`, { spec }, { annotations: LOCAL });

export const configMap = (title, exceptions = {}, value = '1') => {
  const annotations = Object.fromEntries(
    Object.entries(exceptions).map(([key, each]) => [`propagate.hnc.x-k8s.io/${key}`, each]),
  );
  return object(`v1 ConfigMap ${title}`, { data: { value } }, { annotations });
};

export const isCopy = ({ kind, metadata }) => kind !== 'Namespace' && metadata.labels?.[FROM];

/** The object in another namespace, with nothing left out. */
export const plainCopy = ({ metadata, ...body }, into) => ({
  ...body,
  metadata: { ...metadata, namespace: into, labels: { ...metadata.labels, [FROM]: metadata.namespace } },
});

/** Runs the function, and checks that a second run changes nothing. `codes` are those of the warnings and errors. */
export function settle(items, data) {
  const result = run(propagate, items, data);
  expect(run(propagate, result.items, data).items).toEqual(result.items);
  return {
    ...result,
    copies: result.items.filter(isCopy),
    codes: result.results.filter(({ severity }) => severity !== 'info').map(({ tags }) => tags.code),
    metadataOf: (name) =>
      result.items.find((item) => item.kind === 'Namespace' && item.metadata.name === name).metadata,
  };
}
