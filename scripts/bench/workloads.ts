/** Generated inputs: Deployments, Services, ServiceAccounts and ConfigMaps of about 600 bytes each. */

export function times<T>(count: number, make: (number: number) => T): T[] {
  return Array.from({ length: count }, (_, number) => make(number));
}

const head = (apiVersion: string, kind: string, name: string, namespace: string): string => `apiVersion: ${apiVersion}
kind: ${kind}
metadata:
  name: ${name} # kpt-set: \${name}
  namespace: ${namespace}
  labels:
    app.kubernetes.io/name: ${name}
    app.kubernetes.io/part-of: storefront
    app.kubernetes.io/version: "1.4"
  annotations:
    example.com/owner: platform-team@example.com
    example.com/runbook: https://example.com/runbooks/${name}
`;

/** The four objects of one application. */
function application(name: string, namespace: string): string[] {
  return [
    `${head('apps/v1', 'Deployment', name, namespace)}spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: ${name}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ${name}
    spec:
      serviceAccountName: ${name}
      containers:
      - name: server
        image: example.com/storefront/${name}:1.4.2
        args: ["--port", "8080"]
        ports:
        - containerPort: 8080
        envFrom:
        - configMapRef:
            name: ${name}
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
`,
    `${head('v1', 'Service', name, namespace)}spec:
  selector:
    app.kubernetes.io/name: ${name}
  ports:
  - name: http
    port: 80
    targetPort: 8080
  - name: metrics
    port: 9090
    targetPort: 9090
`,
    `${head('v1', 'ServiceAccount', name, namespace)}automountServiceAccountToken: false
imagePullSecrets:
- name: registry-credentials
`,
    `${head('v1', 'ConfigMap', name, namespace)}data:
  LOG_LEVEL: info
  FEATURE_CHECKOUT: "on"
  server.conf: |
    listen 8080;
    workers 4;
    keepalive_timeout 65;
    upstream http://${name}.${namespace}.svc.cluster.local;
`,
  ];
}

export function applications(objects: number, namespace = 'shop'): string[][] {
  return times(objects / 4, (number) => application(`app-${number}`, namespace));
}

const asItem = (object: string): string => `- ${object.trimEnd().replaceAll('\n', '\n  ')}\n`;

export function resourceList(objects: readonly string[], config = '{apiVersion: v1, kind: ConfigMap}'): string {
  const items = objects.map(asItem).join('');
  return `apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n${items}functionConfig: ${config}\n`;
}

export function kptfile(name: string, programs: readonly string[] = []): string {
  const steps = programs.map((program) => `  - exec: ${program}\n`).join('');
  return `apiVersion: kpt.dev/v1\nkind: Kptfile\nmetadata:\n  name: ${name}\n${steps && `pipeline:\n  mutators:\n${steps}`}`;
}

/** One for each Deployment among this many objects. */
export function autoscalers(objects: number): string[] {
  return times(objects / 4, (number) => {
    const target = `{apiVersion: apps/v1, kind: Deployment, name: app-${number}}`;
    return `${head('autoscaling/v2', 'HorizontalPodAutoscaler', `app-${number}`, 'shop')}spec:\n  scaleTargetRef: ${target}\n`;
  });
}

/** The Deployments among this many objects, as a cluster has them after another manager has set their replicas. */
export function rescaledDeployments(objects: number): string[] {
  const entry = '{manager: scaler, operation: Update, fieldsType: FieldsV1, fieldsV1: {"f:spec": {"f:replicas": {}}}}';
  return applications(objects).map(([deployment = '']) =>
    deployment.replace('spec:\n  replicas: 2', `  managedFields:\n  - ${entry}\nspec:\n  replicas: 7`),
  );
}

export function liveSnapshot(objects: readonly string[]): string {
  return `apiVersion: fn.kpt.dev/v1alpha1
kind: LiveSnapshot
metadata: {name: live, annotations: {config.kubernetes.io/local-config: "true"}}
spec:
  cluster: east
  objects:
  ${objects.map(asItem).join('').trimEnd().replaceAll('\n', '\n  ')}
`;
}

/** A ResourceList of about this many objects in which the function has work to do throughout. */
export function workFor(name: string, objects: number): string {
  const all = applications(objects).flat();
  const each = (make: (name: string) => string, step = 4): string[] =>
    times(objects / step, (number) => make(`app-${number}`));
  switch (name) {
    case 'apply-setters':
      return resourceList(all, '{apiVersion: v1, kind: ConfigMap, data: {name: other}}');
    case 'strip-retained-fields':
      return resourceList([...all, ...autoscalers(objects)]);
    case 'retain-live-fields': {
      const live = each(
        (app) =>
          `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ${app}, namespace: shop}, spec: {replicas: 7}}\n`,
      );
      return resourceList([...all, ...autoscalers(objects), liveSnapshot(live)]);
    }
    case 'propagate-objects': {
      const namespaces = each(
        (child) =>
          `apiVersion: v1\nkind: Namespace\nmetadata: {name: ${child}, annotations: {hnc.x-k8s.io/subnamespace-of: shop}}\n`,
        20,
      );
      return resourceList(
        [...applications(20).flat(), ...namespaces],
        '{apiVersion: v1, kind: ConfigMap, data: {types: "Deployment,Service,ServiceAccount,ConfigMap"}}',
      );
    }
    case 'opt-in-reconciler':
      return resourceList(
        each(
          (app) =>
            `${head('bigquery.cnrm.cloud.google.com/v1beta1', 'BigQueryDataset', app, 'shop')}spec:\n  location: EU\n`
              // A label key that Google refuses would hold the object back.
              .replaceAll('app.kubernetes.io/', ''),
          1,
        ),
      );
    case 'disable-status':
      return resourceList([...all, ...each((app) => head('configsync.gke.io/v1beta1', 'RepoSync', app, 'shop'))]);
    default:
      return resourceList([kptfile('shop'), ...all]);
  }
}
