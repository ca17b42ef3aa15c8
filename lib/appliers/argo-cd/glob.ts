/** Argo CD's patterns for paths. Unlike in a shell, `*` matches any character, also `/` and a leading dot. */
import { literally } from '../../kube/regular-expression';
import { Unbuildable } from '../site';

const TOKEN = /\\.|\*+|\[[^\]]+\]|[^]/gs;

export function hasWildcard(pattern: string): boolean {
  return /[*?[\\]/.test(pattern);
}

function translate(token: string): string {
  if (token.startsWith('*')) return '.*';
  if (token === '?') return '.';
  if (token.length === 1) return literally(token);
  return token.startsWith('\\') ? literally(token.slice(1)) : token.replace(/^\[!/, '[^');
}

/** With `hasBraces`, `{a,b}` is either of the two. */
export function globTest(pattern: string, { hasBraces = false } = {}): (path: string) => boolean {
  let depth = 0;
  const parts = (pattern.match(TOKEN) ?? []).map((token) => {
    if (hasBraces && token === '{') {
      depth++;
      return '(?:';
    }
    if (depth > 0 && token === '}') {
      depth--;
      return ')';
    }
    return depth > 0 && token === ',' ? '|' : translate(token);
  });
  try {
    const expression = new RegExp(`^${parts.join('')}$`, 's');
    return (path) => expression.test(path);
  } catch {
    throw new Unbuildable('out-of-reach', `its pattern ${pattern} is malformed`);
  }
}
