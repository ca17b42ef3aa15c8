/** Whether a mutator that is not run would still move objects to another namespace, as far as the files show. */
import type { Resource } from '../../krm';
import { holdsInventory } from '../../kube/inventory/inventory';
import { KnownKinds } from '../../kube/kinds';
import { inputFilterOf } from '../../kube/kptfile-step';
import { namesIn, SETTER_MARK, valueFor } from '../../kube/setters';
import { entriesOf, formatPath, getIn, type Node, textIn, textOf, toJson } from '../../yaml';
import type { Pipeline, PipelineEntry } from './pipeline';

const NAMESPACE = /namespace/i;
const APPLY_SETTERS = 'apply-setters';
/** Given this ConfigMap, set-namespace takes the package's name. */
const PACKAGE_CONTEXT = 'kptfile.kpt.dev';

function awaitsSetter(object: Resource, config: Node | undefined): boolean {
  const setters = new Map(entriesOf(getIn(config, ['data'])).map(([name, value]) => [name, textOf(value) ?? '']));
  let awaits = false;
  object.forEachMarked(SETTER_MARK, ({ path, note: pattern, text = '' }) => {
    if (formatPath(path) !== 'metadata.namespace') return;
    awaits = namesIn(pattern).some((name) => setters.has(name)) && valueFor(pattern, setters, text) !== text;
  });
  return awaits;
}

/** The config's own namespace says nothing about what the step does. */
function mentionsNamespaces(config: Node | undefined): boolean {
  const settings = entriesOf(config).filter(([key]) => key !== 'metadata');
  return settings.some(([key, value]) => NAMESPACE.test(key) || NAMESPACE.test(JSON.stringify(toJson(value))));
}

function namespaceNamedBy(config: Node | undefined): string | undefined {
  if (textIn(config, 'metadata', 'name') === PACKAGE_CONTEXT) return textIn(config, 'data', 'name');
  if (textIn(config, 'data', 'by-path') === 'metadata.namespace') return textIn(config, 'data', 'put-value');
  return textIn(config, 'data', 'namespace') ?? textIn(config, 'spec', 'namespace') ?? textIn(config, 'namespace');
}

/** A step whose name, arguments and config say nothing of namespaces is taken to leave them alone. */
export function wouldChangeNamespaces(pipeline: Pipeline, entry: PipelineEntry, items: readonly Resource[]): boolean {
  const config = pipeline.configOfSkipped(entry);
  const isSelected = inputFilterOf(entry.node) ?? (() => true);
  const objects = items.filter((item) => item.isDeployable && !holdsInventory(item) && isSelected(item));
  if (entry.label.includes(APPLY_SETTERS)) return objects.some((object) => awaitsSetter(object, config));
  if (!NAMESPACE.test(entry.label) && !mentionsNamespaces(config)) return false;

  const wanted = namespaceNamedBy(config);
  if (wanted === undefined) return true;
  const kinds = new KnownKinds(items);
  const namespaced = objects.filter((object) => kinds.isNamespaced(object) ?? object.namespace !== '');
  return namespaced.some(({ namespace }) => namespace !== wanted);
}
