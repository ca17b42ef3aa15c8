/** Syncers write their own settings into the kustomization that they build. */
import { memoized } from '../krm';
import { decodeText } from '../krm/encoding';
import { itemsOf, Mapping, type Node, Sequence, Stream, writeDocuments, YamlError } from '../yaml';
import { Unbuildable } from './site';
import { fileAt, fileOfText, kustomizationIn, pathIn, type Source, type SourceFile, withFile } from './source';

/** Both sides of a change mostly have the same text. */
const documentsOf = memoized((text: string) => new Stream(text).filledDocuments);

/** The first document of a file of settings, such as a kustomization. An empty file is an empty map. */
export function settingsIn(file: SourceFile, path: string): Mapping {
  try {
    const [settings = Mapping.of([])] = documentsOf(decodeText(file.read(), file.origin ?? path));
    if (settings instanceof Mapping) return settings;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new Unbuildable('broken', `${path} does not parse, at line ${error.line}: ${error.reason}`);
  }
  throw new Unbuildable('broken', `${path} holds no map`);
}

/** The source with the folder's kustomization edited. Where there is none, `edit` gets an empty one. */
export function editKustomization(source: Source, folder: string, edit: (kustomization: Mapping) => Mapping): Source {
  const path = kustomizationIn(source, folder) ?? pathIn(folder, 'kustomization.yaml');
  const file = fileAt(source, path);
  const original = file ? settingsIn(file, path) : Mapping.of([]);
  const edited = edit(original);
  return edited === original ? source : withFile(source, path, fileOfText(writeDocuments([edited]), file?.origin));
}

export function appendTo(kustomization: Mapping, key: string, items: readonly Node[]): Mapping {
  if (items.length === 0) return kustomization;
  return kustomization.with(key, Sequence.of([...itemsOf(kustomization.get(key)), ...items]));
}
