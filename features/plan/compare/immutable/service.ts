import type { Resource } from '../../../../lib/krm';
import { type Node, textOf } from '../../../../lib/yaml';
import { has, type ImmutableField, unlessChosen, type Versions } from './field';

const typeOf = (service: Resource): string => service.text('spec', 'type') ?? 'ClusterIP';
const keyOf = (service: Resource): string => (has(service, 'clusterIP') ? 'clusterIP' : 'clusterIPs');
const addressOf = (service: Resource): Node | undefined =>
  has(service, 'clusterIP') ? service.nodeAt('spec', 'clusterIP') : service.nodeAt('spec', 'clusterIPs', 0);
const isHeadless = (service: Resource): boolean => textOf(addressOf(service)) === 'None';
const areAll = ({ before, after }: Versions, test: (type: string) => boolean): boolean =>
  test(typeOf(before)) && test(typeOf(after));
const haveAddress = (versions: Versions): boolean => areAll(versions, (type) => type !== 'ExternalName');
const areBalanced = (versions: Versions): boolean => areAll(versions, (type) => type === 'LoadBalancer');

/** Both keys hold the first address. */
const address = (key: string): ImmutableField => ({
  path: ['spec', key],
  read: addressOf,
  when: (versions) => haveAddress(versions) && addressOf(versions.after) !== undefined && keyOf(versions.after) === key,
  doubt: (versions) =>
    isHeadless(versions.after) || addressOf(versions.before) ? undefined : unlessChosen(key)(versions),
});

/** What the server allocates to a Service stays when the manifest drops it. */
export const service: ImmutableField[] = [
  address('clusterIP'),
  address('clusterIPs'),
  {
    path: ['spec', 'ipFamilies'],
    read: (object) => object.nodeAt('spec', 'ipFamilies', 0),
    when: (versions) => haveAddress(versions) && !isHeadless(versions.before) && has(versions.after, 'ipFamilies'),
    doubt: unlessChosen('ipFamilies'),
  },
  { path: ['spec', 'loadBalancerClass'], when: areBalanced },
  {
    path: ['spec', 'healthCheckNodePort'],
    when: ({ before, after }) =>
      has(after, 'healthCheckNodePort') &&
      typeOf(before) === 'LoadBalancer' &&
      before.text('spec', 'externalTrafficPolicy') === 'Local',
    doubt: unlessChosen('healthCheckNodePort'),
  },
  {
    path: ['spec', 'type'],
    when: ({ before, after }) => isHeadless(before) && ['NodePort', 'LoadBalancer'].includes(typeOf(after)),
  },
];
