/** Helm loads whatever a chart's values schema refers to, from the network or from the machine's disk. */
import { Unbuildable } from '../../../appliers/site';
import type { Json } from '../../../yaml';
import type { Inputs } from '../inputs';
import { filesInArchive } from './archive';

const SCHEMA = 'values.schema.json';
const REFERRING_KEYS = ['$ref', '$dynamicRef', '$recursiveRef', '$schema'];
/** Where Helm takes each schema to be, so that any relative path counts from the root of the disk. */
const BASE = `file:///${SCHEMA}`;
/** Helm has the drafts of JSON Schema built in, and passes over URNs. */
const NEVER_LOADED = /^urn:|^https?:\/\/json-schema\.org\/(draft-0[467]\/|draft\/20(19-09|20-12)\/)?schema$/;
/** Archives in archives, as far as real charts go. */
const MAX_NESTING = 8;

function resolved(reference: string, base: string): string {
  const [url = ''] = (URL.canParse(reference, base) ? new URL(reference, base).href : reference).split('#');
  return url;
}

/** The documents that the schema refers to and does not hold itself. */
function loadedBy(bytes: Buffer): string[] {
  const held = new Set([BASE]);
  const referred: string[] = [];
  function visit(value: Json, outerBase: string): void {
    if (typeof value !== 'object' || value === null) return;
    const entries = Object.entries(value);
    const textsUnder = (keys: readonly string[]): string[] =>
      entries.flatMap(([key, inner]) => (keys.includes(key) && typeof inner === 'string' ? inner : []));
    const [base = outerBase] = textsUnder(['$id']).map((id) => resolved(id, outerBase));
    // Helm may not honour an id, so none vouches for a file of the disk.
    if (!base.startsWith('file:')) held.add(base);
    const references = textsUnder(REFERRING_KEYS).filter((reference) => !reference.startsWith('#'));
    referred.push(...references.map((reference) => resolved(reference, base)));
    for (const [, inner] of entries) visit(inner, base);
  }
  try {
    visit(JSON.parse(bytes.toString().trim()) as Json, BASE);
  } catch (error) {
    // Helm will say what is wrong with it.
    if (!(error instanceof SyntaxError)) throw error;
  }
  return referred.filter((url) => !held.has(url) && !NEVER_LOADED.test(url));
}

function loadedByFile(path: string, bytes: Buffer, nesting = 0): string[] {
  if (path.endsWith(SCHEMA)) return loadedBy(bytes);
  if (!path.endsWith('.tgz')) return [];
  if (nesting > MAX_NESTING) throw new Unbuildable('out-of-reach', 'its charts are nested too deeply');
  return [...filesInArchive(bytes)].flatMap(([inner, content]) => loadedByFile(inner, content, nesting + 1));
}

/** Throws unless Helm may load all that the schemas among these files refer to. */
export function checkSchemas(contents: ReadonlyMap<string, Buffer>, inputs: Inputs): void {
  for (const [path, bytes] of contents) {
    for (const url of loadedByFile(path, bytes)) {
      if (!/^https?:/.test(url)) throw new Unbuildable('broken', `${path} refers to a schema outside its chart`);
      inputs.needNetwork(`${path} refers to a remote schema`);
    }
  }
  if (inputs.fault) throw inputs.fault;
}
