/** Fills in the strings of an ApplicationSet, in the style that it has chosen. */
import { memoized, type Resource } from '../../../krm';
import { isTrue, Mapping, type Node, Sequence, toNode } from '../../../yaml';
import { textsIn } from '../settings';
import { parseTemplate } from './go-template/parse';
import { runTemplate } from './go-template/run';
import type { Parameters } from './parameters';

/** A tag that names no parameter stays as it is. */
function withTagsReplaced(text: string, parameters: Parameters): string {
  return text.replace(/\{\{(.*?)\}\}/gs, (tag, name: string) => {
    const value = parameters[name.trim()];
    return typeof value === 'string' ? value : tag;
  });
}

export class Templating {
  /** If not, the parameters are flat, with dots in their names. */
  readonly isGo: boolean;
  private readonly needsKeys: boolean;
  private readonly parsed = memoized(parseTemplate);

  constructor(set: Resource) {
    this.isGo = isTrue(set.nodeAt('spec', 'goTemplate'));
    this.needsKeys = textsIn(set.node, 'spec', 'goTemplateOptions').includes('missingkey=error');
  }

  text(text: string, parameters: Parameters): string {
    if (!text.includes('{{')) return text;
    return this.isGo ? runTemplate(this.parsed(text), parameters, this.needsKeys) : withTagsReplaced(text, parameters);
  }

  /** Each key and each string is a template of its own. */
  node(node: Node, parameters: Parameters): Node {
    if (node instanceof Sequence) return Sequence.of(node.items.map((item) => this.node(item, parameters)));
    if (node instanceof Mapping) {
      return Mapping.of(node.entries().map(([key, each]) => [this.text(key, parameters), this.node(each, parameters)]));
    }
    return node.text.includes('{{') ? toNode(this.text(node.text, parameters)) : node;
  }
}
