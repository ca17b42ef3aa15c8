/** Reads one version of a package, a folder or a stream. */
import { resolve } from 'node:path';
import { settings as inventorySettings } from '../../generated/generate-inventory';
import { settings as optInSettings } from '../../generated/opt-in-reconciler';
import { settings as stripSettings } from '../../generated/strip-retained-fields';
import { kptRules } from '../../lib/appliers/kpt';
import { UNKNOWN_RULES } from '../../lib/appliers/unknown';
import { identityOf, rootInventories } from '../../lib/kube/inventory/inventory';
import { Layout } from '../../lib/repo/layout/layout';
import type { PipelineSettings, Version } from './compare/version';
import { lineOf, textIn } from '../../lib/yaml';
import {
  disk,
  KPTFILE,
  type PrintedObjects,
  shortPath,
  STDIN_PATH,
  unlessUnreadable,
  type Workspace,
} from '../../lib/repo';
import { Pipeline } from '../../lib/engine';
import { CATALOG } from '../catalog';
import { messages } from './messages';

/** Without a pipeline nothing says which namespace the applier takes, so none is shown. */
const WITHOUT_PIPELINE: PipelineSettings = { scope: { defaultNamespace: '' } };

/** An apply does not read the pipeline, so a broken one gives none. The render that a plan tries says what is wrong. */
function pipelineSettings(workspace: Workspace): PipelineSettings {
  const settings = unlessUnreadable(() => {
    const pipeline = new Pipeline(workspace, CATALOG);
    return {
      scope: pipeline.settingsOf(inventorySettings).config,
      retention: pipeline.settingsOf(stripSettings).config,
      routing: pipeline.settingsOf(optInSettings).config,
    };
  });
  return settings ?? {};
}

export function versionIn(workspace: Workspace): Version {
  const { root, items, layout, listing } = workspace;
  const isPackage = listing.files.includes(KPTFILE);
  const [inventory] = rootInventories(items);
  return {
    form: isPackage ? 'package' : 'folder',
    noun: isPackage ? 'Package' : 'Folder',
    name: shortPath(root),
    folder: shortPath(root),
    rules: isPackage ? kptRules(inventory && identityOf(inventory).namespace) : UNKNOWN_RULES,
    items,
    layout,
    settings: isPackage ? pipelineSettings(workspace) : WITHOUT_PIPELINE,
    placeOf: (resource, field) => workspace.placeOf(resource, field),
  };
}

/** `given` is stdin, a file or a pipe. */
export function printedVersion(given: string, { documents, resources: items }: PrintedObjects): Version {
  const name = given === STDIN_PATH ? 'stdin' : given;
  const stray = documents.find((node) => !textIn(node, 'apiVersion') || !textIn(node, 'kind'));
  if (stray) throw messages.failure('not-a-manifest', { source: name, lineNumber: lineOf(stray, []) ?? 1 });
  const file = given !== STDIN_PATH && disk.stat(resolve(given))?.kind === 'file' ? resolve(given) : undefined;
  return {
    form: 'stream',
    noun: 'Stream',
    name,
    folder: name,
    rules: UNKNOWN_RULES,
    items,
    layout: Layout.ofItems(items),
    settings: WITHOUT_PIPELINE,
    placeOf: ({ original }, field = []) => (file === undefined ? {} : { file, line: lineOf(original, field) }),
  };
}
