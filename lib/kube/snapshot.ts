/** A LiveSnapshot: what one cluster held, kept in the package as local config. */
import { ANNOTATIONS, byText, isTransient, LOCAL_CONFIG, Resource } from '../krm';
import { entriesOf, itemsOf, Mapping, type Node, type Path, textOf, toMapping, toNode } from '../yaml';
import { LAST_APPLIED, OWNING_INVENTORY } from './keys';
import { messages } from './messages';
import { toObjectName } from './names';
import { idKey, namespaceOrDefault, type ObjectId, ObjectIndex } from './object-id';
import { SERVER_FIELDS } from './retention/server-fields';
import { secretFieldsOf } from './retention/targets';
import { secretValuesOf } from './secrets';

const API_VERSION = 'fn.kpt.dev/v1alpha1';
const KIND = 'LiveSnapshot';

/** These repeat the whole object, a Secret's data included. */
const COPIES_OF_THE_OBJECT = [LAST_APPLIED, 'kapp.k14s.io/original'];

/** Stands for a secret value. Without it, the cluster would seem to have dropped the field. */
const LEFT_OUT = 'krm-truce:secret-left-out';

/** These are retained on Secrets too, and are only ids. */
const PUBLIC_ANNOTATIONS = [
  OWNING_INVENTORY,
  'kubernetes.io/service-account.uid',
  'kubernetes.io/service-account.name',
];

function isPublic(path: Path): boolean {
  return PUBLIC_ANNOTATIONS.includes(String(path.at(-1)));
}

/** Whether a value from a snapshot is not the whole of what the cluster has. */
export function lacksSecret(value: Node): boolean {
  return (
    textOf(value) === LEFT_OUT ||
    itemsOf(value).some(lacksSecret) ||
    entriesOf(value).some(([, inner]) => lacksSecret(inner))
  );
}

export function makeSnapshot(cluster: string, live: readonly Resource[]): Mapping {
  const objects = live.map(({ node }) => new Resource(node)).sort((a, b) => byText(idKey(a), idKey(b)));
  for (const object of objects) {
    const annotations = entriesOf(object.nodeAt(...ANNOTATIONS))
      .filter(([key]) => COPIES_OF_THE_OBJECT.includes(key) || isTransient(key))
      .map(([key]) => [...ANNOTATIONS, key]);
    object.remove(...SERVER_FIELDS, ...annotations, ...secretFieldsOf(object));
    const secrets = secretValuesOf(object.node).filter((path) => !isPublic(path));
    object.setAll(secrets.map((path) => ({ path, value: toNode(LEFT_OUT) })));
  }
  return toMapping({
    apiVersion: API_VERSION,
    kind: KIND,
    metadata: { name: toObjectName(`live-${cluster}`), annotations: { [LOCAL_CONFIG]: 'true' } },
    spec: { cluster, objects: objects.map(({ node }) => node) },
  });
}

export function isSnapshot(resource: Resource): boolean {
  return resource.is('fn.kpt.dev', KIND);
}

export class Snapshot {
  readonly cluster: string;
  private readonly objects: ObjectIndex<Resource>;

  constructor(readonly resource: Resource) {
    const cluster = resource.text('spec', 'cluster');
    if (resource.apiVersion !== API_VERSION || !cluster) {
      throw messages.failure('invalid-snapshot', { resource, apiVersion: API_VERSION });
    }
    this.cluster = cluster;
    const objects = resource
      .list('spec', 'objects')
      .flatMap((node) => (node instanceof Mapping ? new Resource(node) : []));
    this.objects = new ObjectIndex(objects, (object) => object);
  }

  /** Of several objects that a manifest without a namespace may have become, it is taken for the one in `default`. */
  find(manifest: ObjectId): Resource | undefined {
    const candidates = this.objects.matching(manifest);
    if (candidates.length === 1) return candidates[0];
    return candidates.find(({ namespace }) => namespace === namespaceOrDefault(manifest));
  }
}
