import type { Resource } from '../../../../lib/krm';
import { has, type ImmutableField, unlessChosen, type Versions } from './field';

const typeOf = (service: Resource): string => service.text('spec', 'type') ?? 'ClusterIP';
const isHeadless = (service: Resource): boolean => service.text('spec', 'clusterIP') === 'None';
const areAll = ({ before, after }: Versions, test: (type: string) => boolean): boolean =>
  test(typeOf(before)) && test(typeOf(after));
const haveAddress = (versions: Versions): boolean => areAll(versions, (type) => type !== 'ExternalName');
const areBalanced = (versions: Versions): boolean => areAll(versions, (type) => type === 'LoadBalancer');

/** What the server allocates to a Service stays when the manifest drops it. */
export const service: ImmutableField[] = [
  {
    path: ['spec', 'clusterIP'],
    when: (versions) => haveAddress(versions) && has(versions.after, 'clusterIP'),
    doubt: (versions) => (isHeadless(versions.after) ? undefined : unlessChosen('clusterIP')(versions)),
  },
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
