/** The generators that need nothing but the repository. */
import { child, entriesOf, itemsOf, type Node, textIn, textOf } from '../../../yaml';
import { type Site, Unbuildable } from '../../site';
import { mapAll } from '../faults';
import { settingIn, textsIn } from '../settings';
import { typesOf } from '../sources';
import { parametersIn, parametersOf } from './documents';
import { generateFromGit } from './git-generator';
import { isMap } from './go-template/values';
import { flattened, merged, type Parameters } from './parameters';
import type { Templating } from './templating';

interface Context {
  readonly site: Site;
  readonly templating: Templating;
}

/** Without Go templates, an element may hold only strings, and a map of them under `values`. */
function flatElement(element: Parameters): Parameters {
  const { values = {}, ...others } = element;
  const isText = (value: unknown): boolean => typeof value === 'string';
  if (isMap(values) && Object.values(values).every(isText) && Object.values(others).every(isText)) {
    return flattened(element);
  }
  throw new Unbuildable('broken', 'an element of its list has a value that is no string, which needs goTemplate: true');
}

function generateFromList(list: Node | undefined, { templating }: Context): Parameters[] {
  const elements = itemsOf(child(list, 'elements')).map((element) => parametersOf(element, 'its list'));
  const text = settingIn(list, 'elementsYaml');
  const fromText = text === undefined ? [] : parametersIn(text, 'its elementsYaml');
  const filled = fromText.filter((element) => Object.keys(element).length > 0);
  return [...(templating.isGo ? elements : elements.map(flatElement)), ...filled];
}

function combined(first: Parameters, second: Parameters, { isGo }: Templating): Parameters {
  const disputed = Object.keys(first).find((key) => Object.hasOwn(second, key) && first[key] !== second[key]);
  if (isGo || disputed === undefined) return merged(second, first);
  throw new Unbuildable('broken', `the two generators of its matrix give ${disputed} different values`);
}

/** The second generator may use the parameters of the first. */
function generateFromMatrix(matrix: Node | undefined, context: Context): Parameters[] {
  const { templating } = context;
  const [first, second, third] = itemsOf(child(matrix, 'generators'));
  if (!first || !second || third) throw new Unbuildable('broken', 'its matrix does not have two generators');
  return mapAll(generate(first, context), (outer) =>
    generate(templating.node(second, outer), context).map((inner) => combined(outer, inner, templating)),
  ).flat();
}

function meets(labels: ReadonlyMap<string, string>, expression: Node): boolean {
  const value = labels.get(textIn(expression, 'key') ?? '');
  const isListed = value !== undefined && textsIn(expression, 'values').includes(value);
  const verdicts = { In: isListed, NotIn: !isListed, Exists: value !== undefined, DoesNotExist: value === undefined };
  const verdict = new Map(Object.entries(verdicts)).get(textIn(expression, 'operator') ?? '');
  if (verdict === undefined) throw new Unbuildable('broken', 'its selector has an unknown operator');
  return verdict;
}

function isSelected(parameters: Parameters, selector: Node): boolean {
  const labels = new Map(Object.entries(flattened(parameters)));
  return (
    entriesOf(child(selector, 'matchLabels')).every(([key, value]) => labels.get(key) === textOf(value)) &&
    itemsOf(child(selector, 'matchExpressions')).every((expression) => meets(labels, expression))
  );
}

function generateOfType(type: string, settings: Node | undefined, context: Context): Parameters[] {
  if (type === 'list') return generateFromList(settings, context);
  if (type === 'git') return generateFromGit(settings, context.site, context.templating);
  if (type === 'matrix') return generateFromMatrix(settings, context);
  throw new Unbuildable('out-of-reach', `it has a ${type} generator`);
}

/** Takes an entry of `generators`. */
export function generate(generator: Node, context: Context): Parameters[] {
  const types = typesOf(generator);
  if (types.length === 0) throw new Unbuildable('broken', 'one of its generators is empty');
  const all = mapAll(types, (type) => generateOfType(type, child(generator, type), context)).flat();
  const selector = child(generator, 'selector');
  return selector ? all.filter((parameters) => isSelected(parameters, selector)) : all;
}
