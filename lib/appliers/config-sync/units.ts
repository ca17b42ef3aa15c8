import type { Resource } from '../../krm';
import type { Unit, UnitKind } from '../unit';
import { buildSync } from './build';
import { rulesOf } from './rules';
import { CONFIG_SYNC, defaultNamespaceOf, folderOf, sourceTypeOf } from './settings';

function unitOf(sync: Resource): Unit {
  return {
    ...rulesOf(sync),
    folder: sourceTypeOf(sync) === 'git' ? folderOf(sync) : undefined,
    cluster: undefined,
    defaultNamespace: defaultNamespaceOf(sync),
    delay: undefined,
    dependencies: [],
    build: (site) => buildSync(site, sync),
  };
}

export const CONFIG_SYNC_UNITS: readonly UnitKind[] = ['RootSync', 'RepoSync'].map((kind) => ({
  group: CONFIG_SYNC,
  kind,
  unitOf,
}));
