export interface ObjectId {
  readonly group: string;
  readonly kind: string;
  /** '' for a cluster-scoped object. */
  readonly namespace: string;
  readonly name: string;
}

/** Sorts as group, kind, namespace and name do. */
export function idKey({ group, kind, namespace, name }: ObjectId): string {
  return [group, kind, namespace, name].join('\0');
}
