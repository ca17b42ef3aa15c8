import type Ignore from 'ignore';
import { memoized } from '../../../krm';

/** Takes a path, with `/` at the end for a folder. */
export type Matcher = (path: string) => boolean;

/** Tells whether gitignore lines match a path or a folder above it. Many units share them, so they are compiled once. */
export const matcherOf = memoized((lines: string): Matcher => {
  const ignore = require('ignore') as typeof Ignore;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
  return (path) => patterns.ignores(path);
});
