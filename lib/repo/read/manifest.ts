import { Document, type Location, type Resource, type Result } from '../../krm';
import { getIn, isAbsent, lineOf, type Node, Stream, textIn, writeDocuments, writeJson } from '../../yaml';
import type { Change } from '../write/change';
import type { YamlFile } from './read';
import { messages } from '../messages';

const TYPE_KEYS = ['apiVersion', 'kind'];

/** The last line of defence: new text is written only if it parses back to what the functions meant. */
function verify(file: string, text: string, wanted: readonly (Node | undefined)[]): void {
  if (!Stream.tryToRead(text)?.means(wanted)) throw messages.failure('edit-not-verified', { file });
}

export function creation(file: string, documents: readonly Node[]): Change {
  const [only, second] = documents;
  const after = only && !second && file.endsWith('.json') ? writeJson(only) : writeDocuments(documents);
  verify(file, after, documents);
  return { file, before: undefined, after, splices: [] };
}

/** A file and the objects in it. Its other documents are left as they are. */
export class Manifest {
  readonly resources: readonly Resource[];
  /** Lines up with the stream's documents; undefined for one that is no object. */
  private readonly documents: readonly (Document | undefined)[];

  constructor(
    readonly file: string,
    private readonly yaml: YamlFile,
    location: Location,
  ) {
    this.documents = yaml.stream.documents.map((node, index) =>
      TYPE_KEYS.every((key) => textIn(node, key)) ? new Document(node, () => ({ ...location, index })) : undefined,
    );
    this.resources = this.documents.flatMap((document) => document?.resources ?? []);
  }

  /** Documents that are one misspelt key, or a placeholder, short of being an object. */
  get nearMisses(): Result[] {
    const others = this.yaml.stream.documents.filter((_, index) => !this.documents[index]);
    return others.flatMap((node) => {
      const [key, alsoMissing] = TYPE_KEYS.filter((each) => !textIn(node, each));
      const lacksOne = alsoMissing === undefined && textIn(node, 'metadata', 'name') !== undefined;
      const hasBothWithoutValues = TYPE_KEYS.every((each) => getIn(node, [each]));
      if (key === undefined || !(lacksOne || hasBothWithoutValues)) return [];
      return messages.result('almost-an-object', { file: this.file, line: lineOf(node, []), key });
    });
  }

  /** What it takes for the file to hold its resources as they are now, as far as `kept`, and then the `added` ones. */
  change(kept: ReadonlySet<Resource>, added: readonly Node[]): Change | undefined {
    const { file } = this;
    const { stream, text: before } = this.yaml;
    const edited = stream.documents.map((node, index) => {
      const document = this.documents[index];
      return document ? document.edited(kept) : node;
    });
    const wanted = [...edited, ...added];
    if (wanted.every((node, index) => node === stream.documents[index])) return undefined;
    if (wanted.every(isAbsent)) return { file, before, after: undefined, splices: [] };
    const { text: after, splices } = stream.print(wanted);
    if (after === before) return undefined;
    verify(file, after, wanted);
    return { file, before, after, splices };
  }
}
