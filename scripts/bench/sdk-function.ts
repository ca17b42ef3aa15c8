/** `set-managed-by` as it would be written on kpt's own TypeScript SDK: a peer for the benchmark and for chaining tests. */
import { addLabel, type Configs, run } from 'kpt-functions';

function setManagedBy(configs: Configs): Promise<void> {
  const key = configs.getFunctionConfigMap()?.get('key') ?? 'app.kubernetes.io/managed-by';
  for (const object of configs.getAll()) if (object.kind !== 'Kptfile') addLabel(object, key, 'kpt');
  return Promise.resolve();
}

void run(Object.assign(setManagedBy, { usage: 'Labels every object.' }));
