/** Pairs the words of two texts that hold the same value. A word is a scalar or an alias: a key or a value. */
import { freePositions } from './align';
import { Mapping, type Node, originOf, Sequence } from './node';
import { Form, NONE, type ScannedText } from './source';

function childrenOf(source: ScannedText, collection: number): number[] {
  const children: number[] = [];
  for (let child = collection + 1; child < source.next(collection); child = source.next(child)) children.push(child);
  return children;
}

function keysOf(source: ScannedText, map: number): number[] {
  return childrenOf(source, map).filter((_, position) => position % 2 === 0);
}

/** The first word at or after a node. NONE if the text ends first. */
function firstWord(source: ScannedText, at: number): number {
  for (let word = at; word < source.size; word++) {
    if (!source.isCollection(word)) return word;
  }
  return NONE;
}

class WordMatcher {
  readonly words = new Map([[NONE, NONE]]);

  constructor(
    private readonly from: ScannedText,
    private readonly target: ScannedText,
  ) {}

  /**
   * @param node What has become of the node `old` of the model's text.
   * @param at The same in the target.
   * @param lead The word of the target that a comment beside the value has to stand beside, if the value is no word.
   */
  match(node: Node | undefined, old: number, at: number, lead: number): void {
    const { from, target } = this;
    const isAsRead = node?.source === from && node.at === old;
    if (isAsRead && node instanceof Mapping && target.form(at) === Form.Mapping) this.matchMap(node, at, lead);
    else if (isAsRead && node instanceof Sequence && target.form(at) === Form.Sequence) this.matchList(node, at);
    // The value is a scalar, an alias or has been replaced. A comment beside the old one is now about it.
    else this.words.set(old, target.isCollection(at) ? lead : at);
  }

  private matchMap(map: Mapping, at: number, lead: number): void {
    const { from, target, words } = this;
    const targetKeys = new Map(keysOf(target, at).map((key) => [target.keyText(key), key]));
    for (const key of keysOf(from, map.at)) {
      const name = from.keyText(key);
      const targetKey = targetKeys.get(name);
      if (targetKey !== undefined) {
        words.set(key, targetKey);
        this.match(map.get(name), from.next(key), target.next(targetKey), targetKey);
      } else if (from.isMergeKey(key)) {
        // It has been written out.
        for (let word = key; word < from.nextKey(key); word++) words.set(word, lead);
      }
    }
  }

  private matchList(list: Sequence, at: number): void {
    const { from, target } = this;
    const oldItems = childrenOf(from, list.at);
    const take = freePositions(oldItems.map((item) => from.resolve(item)));
    for (const [index, item] of childrenOf(target, at).entries()) {
      const node = list.items[index];
      const old = node && originOf(node).source === from ? oldItems[take(originOf(node).at)] : undefined;
      if (old !== undefined) this.match(node, old, item, firstWord(target, item));
    }
  }
}

/** For each word of the model's text that the model still has, the word in that place of the target's node `root`. */
export function matchWords(from: ScannedText, model: Node, target: ScannedText, root: number): Map<number, number> {
  const matcher = new WordMatcher(from, target);
  matcher.match(model, model.at, root, firstWord(target, root));
  return matcher.words;
}
