/** What the API server and controllers write on every kind of object. */
export const SERVER_FIELDS: readonly (readonly string[])[] = [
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
