/** Compares fields as the API server does: after it has filled in their defaults, and quantities by their value. */
import { child, getIn, isAbsent, type Node, type Path, Scalar, textIn, toNode } from '../../../../lib/yaml';
import { differences } from '../../../../lib/kube/differences';
import { DEFAULT_PROTOCOL } from '../../../../lib/kube/pairing';
import { isRespeltQuantity } from '../../../../lib/kube/quantity';
import { isCiphertext } from '../../../../lib/kube/sops';

const PROBE = {
  timeoutSeconds: 1,
  periodSeconds: 10,
  successThreshold: 1,
  failureThreshold: 3,
  initialDelaySeconds: 0,
};
const CONTAINER = {
  terminationMessagePath: '/dev/termination-log',
  terminationMessagePolicy: 'File',
  stdin: false,
  tty: false,
};
const FILE_MODE = { defaultMode: 0o644 };

/** The defaults in pod specs, claims and volumes, by the key of the map or list that holds the field. */
const DEFAULTS = toNode({
  spec: {
    restartPolicy: 'Always',
    dnsPolicy: 'ClusterFirst',
    schedulerName: 'default-scheduler',
    terminationGracePeriodSeconds: 30,
    hostNetwork: false,
    hostPID: false,
    hostIPC: false,
    volumeMode: 'Filesystem',
  },
  containers: CONTAINER,
  initContainers: CONTAINER,
  ports: { protocol: DEFAULT_PROTOCOL },
  volumeMounts: { readOnly: false },
  livenessProbe: PROBE,
  readinessProbe: PROBE,
  startupProbe: PROBE,
  httpGet: { path: '/', scheme: 'HTTP' },
  fieldRef: { apiVersion: 'v1' },
  configMap: FILE_MODE,
  secret: FILE_MODE,
  projected: FILE_MODE,
  downwardAPI: FILE_MODE,
  persistentVolumeClaim: { readOnly: false },
  csi: { readOnly: false },
  nfs: { readOnly: false },
  volumeClaimTemplates: { apiVersion: 'v1', kind: 'PersistentVolumeClaim' },
  status: { phase: 'Pending' },
  onPodConditions: { status: 'True' },
  roleRef: { apiGroup: 'rbac.authorization.k8s.io' },
});

/** In these an empty string is a value. Everywhere else the server reads it as a field that is not set. */
const FREE_MAPS = ['labels', 'matchLabels', 'annotations', 'nodeSelector', 'parameters', 'data', 'binaryData'];

/** The key of the map or list that holds the field at the path. */
function holderOf(path: Path): string {
  return path.slice(0, -1).findLast((step) => typeof step === 'string') ?? '';
}

function defaultPullPolicy(image = ''): string {
  const [reference = '', digest] = image.split('@');
  const tag = /:([^/:]+)$/.exec(reference)?.[1];
  return tag === 'latest' || (tag === undefined && digest === undefined) ? 'Always' : 'IfNotPresent';
}

/** The value that the server stores for a key of the map at `path`. Undefined if that is nothing. */
function stored(map: Node, key: string, path: Path): Node | undefined {
  const holder = holderOf([...path, key]);
  const value = child(map, key);
  const isUnset = isAbsent(value) || (value instanceof Scalar && value.text === '' && !FREE_MAPS.includes(holder));
  // A claim's empty class is no default, but a request for none.
  if (!isUnset || (key === 'storageClassName' && !isAbsent(value))) return value;
  // The server keeps a pod's service account under both its old name and its new one.
  if (key === 'serviceAccountName') return child(map, 'serviceAccount');
  if (key === 'serviceAccount') return child(map, 'serviceAccountName');
  if (key === 'imagePullPolicy') return toNode(defaultPullPolicy(textIn(map, 'image')));
  return getIn(DEFAULTS, [holder, key]);
}

function isEmpty(node: Node | undefined): boolean {
  return node instanceof Scalar ? node.isNull : !node?.size;
}

function areAlike(a: Node | undefined, b: Node | undefined, path: Path): boolean {
  if (isEmpty(a) && isEmpty(b)) return true;
  if (!(a instanceof Scalar && b instanceof Scalar)) return false;
  // SOPS may encrypt one value anew, so that nothing can be told.
  if (isCiphertext(a.text) || isCiphertext(b.text)) return true;
  return !FREE_MAPS.includes(holderOf(path)) && isRespeltQuantity(a, b, path);
}

/** The first place at or below `at` where the two values differ to the server. An empty map or list is none. */
export function firstDifference(before: Node | undefined, after: Node | undefined, at: Path): Path | undefined {
  const [first] = differences(before, after, { at, areAlike, read: stored, countsAsEmpty: () => true });
  return first?.path;
}
