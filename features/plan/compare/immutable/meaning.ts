/** Compares fields as the API server does: after it has filled in their defaults, and quantities by their value. */
import { child, getIn, isAbsent, type Node, type Path, Scalar, toNode } from '../../../../lib/yaml';
import { differences } from '../../../../lib/kube/differences';
import { DEFAULT_PROTOCOL } from '../../../../lib/kube/pairing';
import { isRespeltQuantity } from '../../../../lib/kube/quantity';
import { isCiphertext } from '../../../../lib/kube/sops';

const PROBE = { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 };
const CONTAINER = { terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' };
const FILE_MODE = { defaultMode: 0o644 };
const DEVICE_REQUEST = { allocationMode: 'ExactCount', count: 1 };

/** The defaults in pod specs, claims and volumes, by the key of the map or list that holds the field. */
const DEFAULTS = toNode({
  spec: {
    restartPolicy: 'Always',
    dnsPolicy: 'ClusterFirst',
    schedulerName: 'default-scheduler',
    terminationGracePeriodSeconds: 30,
    securityContext: {},
    volumeMode: 'Filesystem',
  },
  containers: CONTAINER,
  initContainers: CONTAINER,
  ports: { protocol: DEFAULT_PROTOCOL },
  livenessProbe: PROBE,
  readinessProbe: PROBE,
  startupProbe: PROBE,
  httpGet: { path: '/', scheme: 'HTTP' },
  fieldRef: { apiVersion: 'v1' },
  resourceFieldRef: { divisor: '0' },
  configMap: FILE_MODE,
  secret: FILE_MODE,
  projected: FILE_MODE,
  downwardAPI: FILE_MODE,
  serviceAccountToken: { expirationSeconds: 3600 },
  iscsi: { iscsiInterface: 'default' },
  rbd: { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' },
  azureDisk: { cachingMode: 'ReadWrite', fsType: 'ext4', kind: 'Shared' },
  status: { phase: 'Pending' },
  onPodConditions: { status: 'True' },
  roleRef: { apiGroup: 'rbac.authorization.k8s.io' },
  exactly: DEVICE_REQUEST,
  firstAvailable: DEVICE_REQUEST,
});

/** In these an empty string is a value. */
const FREE_MAPS = [
  'labels',
  'matchLabels',
  'annotations',
  'nodeSelector',
  'parameters',
  'data',
  'binaryData',
  'volumeAttributes',
];

/** The server cannot tell `false` or 0 in these from a field that is not set. In all others it can. */
const UNSET_IF_ZERO = new Set([
  ...['hostNetwork', 'hostPID', 'hostIPC', 'stdin', 'stdinOnce', 'tty', 'hostPort', 'initialDelaySeconds'],
  ...['readOnly', 'partition', 'chapAuthDiscovery', 'chapAuthSession', 'count', 'generation'],
  ...Object.keys(PROBE),
]);

/** At these paths the server tells an empty string or map, or `false`, from a field that is not set. */
const SET_IF_EMPTY = [
  /\.(storageClassName|volumeAttributesClassName|selector|labelSelector|namespaceSelector)$/,
  /\.(securityContext|capabilities|seLinuxOptions|windowsOptions|lifecycle|dnsConfig|\w*[aA]ffinity)$/,
  /\.(podFailurePolicy|successPolicy|\w*[sS]ecretRef|dataSource(Ref)?\.apiGroup)$/,
  /\bspec\.resources$/,
  /\.volumes\.\d+\.csi\.(fsType|readOnly)$/,
];

const isSetIfEmpty = (path: Path): boolean => SET_IF_EMPTY.some((field) => field.test(path.join('.')));

/** The key of the map or list that holds the field at the path. */
function holderOf(path: Path): string {
  return path.slice(0, -1).findLast((step) => typeof step === 'string') ?? '';
}

/** Whether the server reads the value as if the manifest lacked the field. */
function isUnset(value: Node | undefined, path: Path): boolean {
  if (!value || isAbsent(value)) return true;
  if (FREE_MAPS.includes(holderOf(path)) || typeof path.at(-1) === 'number') return false;
  const isEmpty = value instanceof Scalar ? value.text === '' : value.size === 0;
  const isZero = value instanceof Scalar && !value.value && UNSET_IF_ZERO.has(String(path.at(-1)));
  return (isEmpty || isZero) && !isSetIfEmpty(path);
}

/** The value that the server stores for a key of the map at `path`. Undefined if that is nothing. */
function stored(map: Node, key: string, path: Path): Node | undefined {
  const value = child(map, key);
  const field = [...path, key];
  return isUnset(value, field) ? getIn(DEFAULTS, [holderOf(field), key]) : value;
}

function areAlike(a: Node | undefined, b: Node | undefined, path: Path): boolean {
  if (isUnset(a, path) && isUnset(b, path)) return true;
  if (!(a instanceof Scalar && b instanceof Scalar)) return false;
  // SOPS may encrypt one value anew, so that nothing can be told.
  if (isCiphertext(a.text) || isCiphertext(b.text)) return true;
  return !FREE_MAPS.includes(holderOf(path)) && isRespeltQuantity(a, b, path);
}

/** The first place at or below `at` where the two values differ to the server. */
export function firstDifference(before: Node | undefined, after: Node | undefined, at: Path): Path | undefined {
  const countsAsEmpty = (_: unknown, __: unknown, path: Path): boolean => !isSetIfEmpty(path);
  const [first] = differences(before, after, { at, areAlike, read: stored, countsAsEmpty });
  return first?.path;
}
