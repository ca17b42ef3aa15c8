import type { Path } from '../../yaml';

/** What the API server and controllers write on every kind of object. */
export const SERVER_FIELDS: readonly Path[] = [
  ['status'],
  ...[
    'creationTimestamp',
    'deletionGracePeriodSeconds',
    'deletionTimestamp',
    'generation',
    'managedFields',
    'resourceVersion',
    'selfLink',
    'uid',
  ].map((key) => ['metadata', key]),
];
