/** From a `sourceRef` to files. Finding is apart from opening, so that even a unit with no build has its dependencies. */
import { describeId } from '../../../krm';
import type { ObjectId } from '../../../kube/object-id';
import { textIn } from '../../../yaml';
import { type Site, Unbuildable } from '../../site';
import type { Source } from '../../source';
import { referredTo } from '../references';
import { aliasesOf, artifactIn, filesOfArtifact } from './artifact-generator';
import { filesOfGitRepository, filesOfUnseen } from './git-repository';

export { pathInSource } from './git-repository';

export const SOURCES = 'source.toolkit.fluxcd.io';

/** Takes the path that the unit needs. Throws `Unbuildable`. */
export type OpenSource = (path: string) => Source;

export function refusal(fault: Unbuildable['fault'], reason: string): () => never {
  return () => {
    throw new Unbuildable(fault, reason);
  };
}

async function findFetched(site: Site, id: ObjectId): Promise<OpenSource> {
  if (id.kind === '' || id.name === '') return refusal('broken', 'it names no source');
  const found = await site.find(id);
  if (id.kind !== 'GitRepository') return refusal('out-of-reach', `its source, ${describeId(id)}, is not git`);
  return (path) => (found ? filesOfGitRepository(site, found, path) : filesOfUnseen(site, id, path));
}

async function findGenerated(site: Site, id: ObjectId): Promise<OpenSource> {
  const generatorId = { ...id, group: 'source.extensions.fluxcd.io', kind: 'ArtifactGenerator' };
  const generator = await site.find(generatorId, (each) => artifactIn(each, id.name) !== undefined);
  if (!generator) return refusal('out-of-reach', `nothing in the repository makes its source, ${describeId(id)}`);

  const artifact = artifactIn(generator, id.name);
  const aliases = new Set(aliasesOf(artifact));
  const sources = new Map<string | undefined, OpenSource>();
  for (const reference of generator.list('spec', 'sources')) {
    const alias = textIn(reference, 'alias');
    if (aliases.has(alias)) sources.set(alias, await findFetched(site, referredTo(reference, SOURCES, id.namespace)));
  }
  const unknown = (alias: string): OpenSource => refusal('broken', `its ArtifactGenerator has no source ${alias}`);
  return () => filesOfArtifact(artifact, (alias, path) => (sources.get(alias) ?? unknown(alias))(path));
}

export function findSource(site: Site, id: ObjectId): Promise<OpenSource> {
  return id.kind === 'ExternalArtifact' ? findGenerated(site, id) : findFetched(site, id);
}
