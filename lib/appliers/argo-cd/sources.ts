/** Where an Application, or the template of one, says what it is built from. */
import { child, entriesOf, itemsOf, Mapping, type Node, type Path } from '../../yaml';
import { isSet } from './settings';

/** The paths of the sources, from the spec. Of the three ways to name them, only one counts. */
export function sourcesIn(spec: Node | undefined): Path[] {
  if (isSet(child(spec, 'sourceHydrator'))) return [['sourceHydrator', 'drySource']];
  const many = itemsOf(child(spec, 'sources'));
  if (many.length > 0) return many.map((_, position) => ['sources', position]);
  return child(spec, 'source') instanceof Mapping ? [['source']] : [];
}

/** An entry of an ApplicationSet's `generators` has its settings under the name of its type, such as `list`. */
export function typesOf(generator: Node | undefined): string[] {
  return entriesOf(generator).flatMap(([key, value]) => (key !== 'selector' && value instanceof Mapping ? key : []));
}
