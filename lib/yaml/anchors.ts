import { Form, type ScannedText, Trait } from './source';
import type { Splice } from './splice';

/**
 * Keeps track of the anchors that an edit breaks, by changing or removing their nodes. An alias of a broken anchor is
 * stale, and has to be written out, so that the edit never reaches a second place.
 */
export class Anchors {
  private readonly broken = new Set<number>();

  constructor(private readonly source: ScannedText) {}

  mayBeAliased(at: number): boolean {
    return this.source.aliasTargets.size > 0 && this.source.properties.has(at);
  }

  break(at: number): void {
    this.broken.add(at);
  }

  /** Breaks the anchors among the nodes from `from` up to `to`, whose text goes. */
  breakAll(from: number, to: number): void {
    if (this.source.aliasTargets.size === 0) return;
    for (let node = from; node < to; node++) {
      if (this.mayBeAliased(node)) this.break(node);
    }
  }

  /** Breaks the anchors outside a node that aliases inside it stand for, so that its text can do without the rest. */
  breakAllAbove(at: number): void {
    const { source } = this;
    if (!source.has(at, Trait.Aliases)) return;
    for (let node = at; node < source.next(at); node++) {
      if (source.resolve(node) < at) this.break(source.resolve(node));
    }
  }

  isStaleAlias(at: number): boolean {
    return this.source.form(at) === Form.Alias && this.broken.has(this.source.resolve(at));
  }

  /** Answers without a look inside the node. */
  mayHoldStaleAlias(at: number): boolean {
    return this.broken.size > 0 && this.source.has(at, Trait.Aliases);
  }

  holdsStaleAlias(at: number): boolean {
    if (!this.mayHoldStaleAlias(at)) return false;
    for (let node = at; node < this.source.next(at); node++) {
      if (this.isStaleAlias(node)) return true;
    }
    return false;
  }
}

/** The splices that replace a node, changed so that the new value has the old one's anchor. */
export function keepingAnchor(source: ScannedText, at: number, splices: readonly Splice[]): Splice[] {
  const oldStart = source.outerStart(at);
  const anchor = /(?<=^|\s)&\S+/.exec(source.text.slice(oldStart, source.start(at)))?.[0];
  return splices.map((splice) => {
    const { start, end, text } = splice;
    if (anchor === undefined || start > oldStart || end <= oldStart) return splice;
    // One that starts before the value starts right after the colon or dash.
    return { start, end, text: start === oldStart ? `${anchor} ${text}` : ` ${anchor}${text}` };
  });
}
