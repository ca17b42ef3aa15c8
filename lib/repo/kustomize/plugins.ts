/** The configs that a kustomization lists under `generators`, `transformers` and `validators`. */
import { type Node, Stream } from '../../yaml';
import { isInline, type Kustomization } from './kustomization';

export type PluginKey = 'generators' | 'transformers' | 'validators';

export type KustomizationIn = (folder: string) => Kustomization | undefined;

interface Plugins {
  readonly configs: Node[];
  /** The files that hold them, and the folders whose kustomizations gather them. */
  readonly paths: string[];
  /** The entries that are remote, missing or unreadable. */
  readonly unseen: string[];
}

export function pluginsOf(kustomization: Kustomization, key: PluginKey, kustomizationIn: KustomizationIn): Plugins {
  const plugins: Plugins = { configs: [], paths: [], unseen: [] };

  function gather(from: Kustomization, written: string): void {
    if (isInline(written)) {
      plugins.configs.push(...(Stream.tryToRead(written)?.filledDocuments ?? []));
      return;
    }
    const { path } = from.link(written);
    if (plugins.paths.includes(path)) return;
    plugins.paths.push(path);
    const content = from.files.read(path);
    const gatherer = content ? undefined : kustomizationIn(path);
    if (gatherer && !gatherer.isUnreadable) for (const link of gatherer.resources) gather(gatherer, link.written);
    else if (content?.documents) plugins.configs.push(...content.documents);
    else plugins.unseen.push(written);
  }

  for (const written of kustomization.texts(key)) gather(kustomization, written);
  return plugins;
}
