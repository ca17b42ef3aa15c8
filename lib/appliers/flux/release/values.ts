/** A HelmRelease's `valuesFrom` and `values`, as files and flags for Helm. */
import { describeId, type Resource } from '../../../krm';
import type { ObjectId } from '../../../kube/object-id';
import { isCiphertext, SOPS_METADATA } from '../../../kube/sops';
import { child, isTrue, Mapping, type Node, Sequence, Stream, textIn, toNode, writeDocuments } from '../../../yaml';
import { type Site, Unbuildable } from '../../site';
import { fileOfText, type SourceFile } from '../../source';
import { findStores, isConfidential, type Reference, valuesIn } from '../stored-values';
import { settingIn } from '../setting';

export interface Values {
  readonly files: readonly SourceFile[];
  readonly flags: readonly string[];
  /** Whether some are not the real ones, which the chart may refuse. */
  readonly hasStandIns: boolean;
}

function encrypted(id: ObjectId): Unbuildable {
  return new Unbuildable('out-of-reach', `its values in ${describeId(id)} are encrypted`);
}

/** Booleans stay, since they decide which objects there are and give nothing away. */
function withStandIns(site: Site, id: ObjectId, node: Node, key: string): Node {
  if (node instanceof Sequence) return Sequence.of(node.items.map((item) => withStandIns(site, id, item, key)));
  if (node instanceof Mapping) {
    return Mapping.of(node.entries().map(([name, value]) => [name, withStandIns(site, id, value, name)]));
  }
  if (node.isNull || node.text === '' || typeof node.value === 'boolean') return node;
  if (isCiphertext(node.text) && node.text.endsWith('type:bool]')) throw encrypted(id);
  return toNode(site.standIn(key, node.text));
}

/** A file that SOPS has encrypted value by value still shows its keys. */
function confidentialFile(site: Site, id: ObjectId, text: string): SourceFile {
  if (isCiphertext(text)) throw encrypted(id);
  const documents = Stream.tryToRead(text)?.filledDocuments;
  const values = documents && (documents[0] ?? Mapping.of([]));
  if (!(values instanceof Mapping)) throw new Unbuildable('broken', `its values in ${describeId(id)} are no YAML map`);
  const isSops = textIn(values, SOPS_METADATA, 'mac') !== undefined;
  const own = isSops ? values.filter((key) => key !== SOPS_METADATA) : values;
  return fileOfText(writeDocuments([withStandIns(site, id, own, '')]));
}

/** Flux reads the value as Helm reads `--set`, but as a string if it has quotes. */
function settingFlag(entry: Node, path: string, value: string): string {
  if (isTrue(child(entry, 'literal'))) return `--set-literal=${path}=${value}`;
  const isQuoted = /^(["']).*\1$/s.test(value);
  return isQuoted ? `--set-string=${path}=${value.replace(/^["']+|["']+$/g, '')}` : `--set=${path}=${value}`;
}

function valuesOf(site: Site, { entry, id, store }: Reference): Values {
  // Even an optional one may be on the cluster.
  if (!store) throw new Unbuildable('out-of-reach', `its values in ${describeId(id)} are not in the repository`);
  const key = settingIn(entry, 'valuesKey') ?? 'values.yaml';
  const text = valuesIn(store).get(key);
  if (text === undefined) {
    if (isTrue(child(entry, 'optional'))) return { files: [], flags: [], hasStandIns: false };
    throw new Unbuildable('broken', `${describeId(id)} has no key ${key}`);
  }

  const hasStandIns = isConfidential(store);
  const path = textIn(entry, 'targetPath');
  if (!path)
    return { files: [hasStandIns ? confidentialFile(site, id, text) : fileOfText(text)], flags: [], hasStandIns };
  const isHidden = hasStandIns && !/^(true|false|)$/.test(text);
  return { files: [], flags: [settingFlag(entry, path, isHidden ? site.standIn(key, text) : text)], hasStandIns };
}

/** What it gives throws `Unbuildable`. A `targetPath` beats the inline values, which beat all others. */
export async function findValues(site: Site, holder: Resource): Promise<() => Values> {
  const references = await findStores(site, holder.list('spec', 'valuesFrom'), holder.namespace);
  return () => {
    const parts = references.map((reference) => valuesOf(site, reference));
    const inline = holder.nodeAt('spec', 'values');
    const inlineFiles = inline instanceof Mapping ? [fileOfText(writeDocuments([inline]))] : [];
    return {
      files: [...parts.flatMap(({ files }) => files), ...inlineFiles],
      flags: parts.flatMap(({ flags }) => flags),
      hasStandIns: parts.some(({ hasStandIns }) => hasStandIns),
    };
  };
}
