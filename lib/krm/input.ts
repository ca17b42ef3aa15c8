import { Stream, YamlError } from '../yaml';
import { messages } from './messages';

/** Parses what came on stdin. */
export function parseInput(text: string): Stream {
  try {
    return new Stream(text);
  } catch (error) {
    throw error instanceof YamlError ? messages.failure('input-not-yaml', { reason: error.message }) : error;
  }
}
