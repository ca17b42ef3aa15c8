/**
 * Helm 3 deletes each field that the release's stored manifest has and the new one lacks, and so does Helm 4 in a
 * release that Helm 3 has made. The manifest is in a Secret, in Helm's internal format: JSON, gzipped, and twice base64.
 */
import type * as Zlib from 'node:zlib';
import { helmReleaseOf } from '../../lib/appliers/flux';
import { Document, once, type Resource, shellCommand } from '../../lib/krm';
import { MAX_INPUT_BYTES } from '../../lib/krm/stdio';
import { typeWord } from '../../lib/kube/kubectl';
import { keyedPath, placeIn } from '../../lib/kube/pairing';
import { compileFieldPath } from '../../lib/kube/retention/paths/field-path';
import { type Json, type Path, Stream, toJson } from '../../lib/yaml';
import { messages } from './messages';

/** Loading it takes 2 ms, which no other command should pay. */
const zlib = once(() => require('node:zlib') as typeof Zlib);

const DATA = ['data', 'release'];

interface Release {
  readonly manifest: string;
}

function unpack(secret: Resource): { release: Release; stream: Stream } {
  try {
    const zipped = Buffer.from(Buffer.from(secret.text(...DATA) ?? '', 'base64').toString(), 'base64');
    const release = JSON.parse(zlib().gunzipSync(zipped, { maxOutputLength: MAX_INPUT_BYTES }).toString()) as Release;
    return { release, stream: new Stream(release.manifest) };
  } catch {
    // The cause might quote the release's values.
    throw messages.failure('not-a-release');
  }
}

function pack(release: Release): string {
  return Buffer.from(zlib().gzipSync(JSON.stringify(release)).toString('base64')).toString('base64');
}

/** How `--forget` names an object: `deployment.apps/shop/web`. */
function referenceTo(object: Resource, namespace = object.namespace): string {
  return [typeWord(object), namespace, object.name].join('/');
}

/** A chart leaves the namespace to Helm, or states one that the server drops. */
function isMeantBy(reference: string, stored: Resource): boolean {
  const [, namespace = ''] = reference.split('/');
  const mayBeThere = namespace === '' || stored.namespace === '' || stored.namespace === namespace;
  return mayBeThere && referenceTo(stored, namespace) === reference;
}

/** The release that a live object belongs to. Paths are into that object. */
export class HelmRelease {
  private constructor(
    private readonly live: Resource,
    private readonly name: string,
    /** Where its Secret is. */
    private readonly namespace: string,
    private readonly cluster: readonly Resource[],
  ) {}

  /** `cluster` is all the live objects that were given. */
  static of(live: Resource, cluster: readonly Resource[]): HelmRelease | undefined {
    const name = live.annotation('meta.helm.sh/release-name');
    const namespace = helmReleaseOf(live)?.namespace ?? live.annotation('meta.helm.sh/release-namespace');
    return name && namespace ? new HelmRelease(live, name, namespace, cluster) : undefined;
  }

  private get labels(): [string, string][] {
    return Object.entries({ owner: 'helm', name: this.name, status: 'deployed' });
  }

  /** The object as the release stores it. Undefined if the Secret is not among the live objects. */
  private readonly stored = once(() => {
    const isIts = (each: Resource): boolean =>
      each.is('', 'Secret') &&
      each.namespace === this.namespace &&
      this.labels.every(([key, value]) => each.label(key) === value);
    const secret = this.cluster.find(isIts);
    const objects = secret && unpack(secret).stream.documents.flatMap((node) => new Document(node).resources);
    return objects?.filter((each) => isMeantBy(referenceTo(this.live), each));
  });

  /** Undefined if that cannot be seen. */
  stores(field: Path): boolean | undefined {
    return this.stored()?.some(({ node }) => placeIn(node, this.live.node, field));
  }

  /** The edit is made in a pipe, since a release holds secrets that no command should show. */
  forgetCommand(fields: readonly Path[]): string {
    const selector = this.labels.map((label) => label.join('=')).join();
    const paths = fields.map((field) => keyedPath(this.live.node, field));
    const commands = [
      ['kubectl', 'get', 'secret', `--namespace=${this.namespace}`, `--selector=${selector}`, '-o', 'json'],
      ['truce', 'hand-over', `--forget=${referenceTo(this.live)}`, ...paths],
      ['kubectl', 'replace', '-f', '-'],
    ];
    return commands.map(shellCommand).join(' | ');
  }
}

function forgetIn(secret: Resource, reference: string, paths: readonly string[]): void {
  const { release, stream } = unpack(secret);
  const documents = stream.documents.map((node) => new Document(node));
  const objects = documents.flatMap(({ resources }) => resources);
  for (const object of objects.filter((each) => isMeantBy(reference, each))) {
    object.remove(...paths.flatMap((path) => compileFieldPath(path, 'the command line').find(object.node)));
  }
  const all = new Set(objects);
  const { text } = stream.print(documents.map((document) => document.edited(all)));
  secret.set(DATA, pack({ ...release, manifest: text }));
}

/** A List of the releases' Secrets, whose stored manifests lack these fields of one object. */
export function releasesWithout(secrets: readonly Resource[], reference: string, paths: readonly string[]): Json {
  if (secrets.length === 0) throw messages.failure('not-a-release');
  for (const secret of secrets) forgetIn(secret, reference, paths);
  return { apiVersion: 'v1', kind: 'List', items: secrets.map(({ node }) => toJson(node)) };
}
