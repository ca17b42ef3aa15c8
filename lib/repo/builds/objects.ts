/** The objects in a file, or in what a program has printed. */
import { Unbuildable } from '../../appliers/site';
import { Document, InputError, type Location, type Resource } from '../../krm';
import { decodeText } from '../../krm/encoding';
import { type Node, Stream, YamlError } from '../../yaml';

export function locatedIn(file: string | undefined): () => Location {
  return () => ({ path: file, package: '.' });
}

/** `name` is what a reason calls the text. */
export function documentsIn(bytes: Buffer, name: string): Node[] {
  try {
    return new Stream(decodeText(bytes, name)).filledDocuments;
  } catch (error) {
    if (error instanceof YamlError) {
      throw new Unbuildable('broken', `${name} does not parse, at line ${error.line}: ${error.reason}`);
    }
    throw error instanceof InputError ? new Unbuildable('broken', `${name} is not UTF-8 text`) : error;
  }
}

/** With Lists unpacked. Each call makes new ones, which the caller may edit. */
export function objectsOf(documents: readonly Node[], file?: string): Resource[] {
  return documents.flatMap((node) => new Document(node, locatedIn(file)).resources);
}
