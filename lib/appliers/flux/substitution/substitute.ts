/**
 * Flux substitutes in the YAML that kustomize prints, and reads that again. So `"${A}"`, which is printed without its
 * quotes, can become a number or a map. Values have no line breaks, so each scalar can be taken by itself.
 */
import { describeId, type Resource } from '../../../krm';
import { child, entriesOf, Mapping, type Node, Scalar, Sequence, Stream } from '../../../yaml';
import { canBePlain, doubleQuoted, isPrintableLine, singleQuoted } from '../../../yaml/scalar';
import { Unbuildable } from '../../site';
import { withContent } from '../common-metadata';
import { KUSTOMIZE } from '../markers';
import { expand } from './expand';
import type { Variables } from './variables';

const OPT_OUT = `${KUSTOMIZE}/substitute`;
const VARIABLE_NAME = /^[a-z_]\w*$/i;

function isAffected(text: string): boolean {
  return /\$[${]/.test(text);
}

/** As kustomize prints a string of one line. */
function spellingOf(line: string): string {
  if (!isPrintableLine(line)) return doubleQuoted(line);
  return canBePlain(line) ? line : singleQuoted(line);
}

class Substitution {
  constructor(
    private readonly object: Resource,
    private readonly variables: Variables,
  ) {}

  inMap(map: Mapping): Mapping {
    const entries = map.entries().map(([key, value]) => [this.inKey(key), this.inValue(value, 'key: ')] as const);
    const isSame = entries.every(([key, value], at) => key === map.keys[at] && value === map.values[at]);
    return isSame ? map : Mapping.of(entries);
  }

  /** `lead` is what comes before the value on its line: `a: b` is a map after a dash, and an error after a key. */
  private inValue(node: Node, lead: 'key: ' | '- '): Node {
    if (node instanceof Mapping) return this.inMap(node);
    if (node instanceof Sequence) {
      const items = node.items.map((item) => this.inValue(item, '- '));
      return items.every((item, at) => item === node.items[at]) ? node : Sequence.of(items);
    }
    if (!isAffected(node.text)) return node;
    // Several lines are printed as a block, in which no character is special.
    if (node.text.includes('\n')) return new Scalar(this.expanded(node.text), false);
    const line = this.read(lead + this.expanded(spellingOf(node.text)));
    return child(line, lead === '- ' ? 0 : 'key') ?? this.refuse();
  }

  private inKey(key: string): string {
    if (!isAffected(key)) return key;
    const line = this.read(`${this.expanded(spellingOf(key))}: value`);
    return entriesOf(line)[0]?.[0] ?? this.refuse();
  }

  private expanded(text: string): string {
    const { values, mayLackSome } = this.variables;
    const result = expand(text, (name) => values.get(name)?.replaceAll('\n', '') ?? (mayLackSome ? undefined : ''));
    if (result !== undefined) return result;
    throw new Unbuildable('broken', `${describeId(this.object)} has a \${ that Flux cannot read as a variable`);
  }

  private read(line: string): Node | undefined {
    return Stream.tryToRead(`${line}\n`)?.documents[0];
  }

  private refuse(): never {
    throw new Unbuildable('broken', `${describeId(this.object)} is no longer YAML once its variables are filled in`);
  }
}

export function substitute(objects: readonly Resource[], variables: Variables): Resource[] {
  const invalid = [...variables.values.keys()].find((name) => !VARIABLE_NAME.test(name));
  return objects.map((object) => {
    // Unlike Flux's other markers, this one counts only in lower case.
    if ([object.label(OPT_OUT), object.annotation(OPT_OUT)].includes('disabled')) return object;
    if (invalid !== undefined) throw new Unbuildable('broken', `Flux takes no variable with the name ${invalid}`);
    return withContent(object, new Substitution(object, variables).inMap(object.node));
  });
}
