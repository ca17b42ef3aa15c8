import { Document, type Resource } from '../lib/krm';
import { isAbsent, lineOf, type Node, type Splice, Stream, textIn, writeDocuments, YamlError } from '../lib/yaml';
import { type Finding, Problem } from './finding';
import type { YamlFile } from './read';

export interface Change {
  readonly file: string;
  /** Undefined for a new file. */
  readonly before: string | undefined;
  /** Undefined for a file that is deleted. */
  readonly after: string | undefined;
  readonly splices: readonly Splice[];
}

/** The last line of defence: new text is written only if it parses back to what the functions meant. */
function verify(file: string, text: string, wanted: readonly (Node | undefined)[]): void {
  try {
    if (new Stream(text).means(wanted)) return;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
  }
  throw new Problem(
    'the edited text would not mean what the functions intended, so nothing is written. This is a fault in truce; please report it with the file.',
    { file },
  );
}

export function creation(file: string, documents: readonly Node[]): Change {
  const after = writeDocuments(documents);
  verify(file, after, documents);
  return { file, before: undefined, after, splices: [] };
}

/** A file and the objects in it. Its other documents are left as they are. */
export class Manifest {
  readonly resources: readonly Resource[];
  private readonly documents: readonly (Document | undefined)[];

  constructor(
    readonly file: string,
    private readonly yaml: YamlFile,
    path: string,
    packageFolder: string,
  ) {
    this.documents = yaml.stream.documents.map((node, index) =>
      textIn(node, 'apiVersion') && textIn(node, 'kind')
        ? new Document(node, () => ({ path, index, package: packageFolder }))
        : undefined,
    );
    this.resources = this.documents.flatMap((document) => document?.resources ?? []);
  }

  /** Documents that are one misspelt key short of being an object. */
  get nearMisses(): Finding[] {
    return this.yaml.stream.documents.flatMap((node, index) => {
      const missing = this.documents[index] ? [] : ['apiVersion', 'kind'].filter((key) => !textIn(node, key));
      if (missing.length !== 1 || !textIn(node, 'metadata', 'name')) return [];
      const message = `this document has no ${missing.join()}, so it is not treated as an object; add one if it is.`;
      return { severity: 'warning', message, file: this.file, line: lineOf(node, []) } as const;
    });
  }

  /** What it takes for the file to hold its resources as they are now, as far as `kept`, and then the `added` ones. */
  change(kept: ReadonlySet<Resource>, added: readonly Node[] = []): Change | undefined {
    const {
      file,
      yaml: { stream, text: before },
    } = this;
    const wanted = [
      ...stream.documents.map((node, index) => (this.documents[index] ? this.documents[index].edited(kept) : node)),
      ...added,
    ];
    if (wanted.every((node, index) => node === stream.documents[index])) return undefined;
    if (wanted.every(isAbsent)) return { file, before, after: undefined, splices: [] };
    const { text: after, splices } = stream.print(wanted);
    if (after === before) return undefined;
    verify(file, after, wanted);
    return { file, before, after, splices };
  }
}
