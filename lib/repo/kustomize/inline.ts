import { isAbsent, type Node, Stream, YamlError } from '../../yaml';

/** Where kustomize takes a path, it often takes the file's content too. No path has a line break or a key. */
export function isInline(written: string): boolean {
  return /\n|: |^\s*[{[]/.test(written);
}

/** The documents of YAML that stands inside a string; undefined if it does not parse. */
export function parseInline(text: string): Node[] | undefined {
  try {
    return new Stream(text).documents.filter((document) => !isAbsent(document));
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}
