/** Whether a syncer gets its files from this repository, and follows the change that is being planned. */
import { isAbsolute, resolve } from 'node:path';
import { type Origin, Unbuildable } from '../../appliers/site';
import { pathIn } from '../../appliers/source';
import { once } from '../../krm';
import { remoteUrls, tagNames } from '../git/remotes';

/** Up to the last `@` before the path, since a password may hold one too. */
const URL_FORM = /^[a-z][\w+.-]*:\/\/(?:[^/]*@)?(?<host>\[[^\]]*\]|[^/:]*)(?::\d*(?=\/|$))?:?(?<path>[^?#]*)/i;
const SCP_FORM = /^(?:[^/]*@)?(?<host>[^/:]+):(?<path>[^?#]*)/;

function withoutEnding(path: string): string {
  return path.replace(/\/*(\.git)?\/*$/i, '');
}

/** As in `example.com/team/repo`, however the URL spells that, and with no credentials. Undefined for a folder. */
export function addressOf(url: string): string | undefined {
  if (/^file:/i.test(url)) return undefined;
  const { host, path = '' } = (URL_FORM.exec(url) ?? SCP_FORM.exec(url))?.groups ?? {};
  return host === undefined ? undefined : withoutEnding(`${host}/${path.replace(/^\/+/, '')}`);
}

function folderOf(url: string): string {
  return withoutEnding(url.replace(/^file:\/\//i, ''));
}

/** What all spellings of a URL have in common. */
function keyOf(url: string): string {
  return addressOf(url)?.toLowerCase() ?? folderOf(url);
}

function lastNameOf(url: string): string {
  return keyOf(url).toLowerCase().split('/').at(-1) ?? '';
}

const COMMIT_ID = /^[\da-f]{7,64}$/i;
const VERSION = /^v?\d+(\.(\d+|x)){1,2}([-+][\w.+-]*)?$/i;
/** No branch may have most of these in its name. */
const RANGE = /[*~^ ]|\|\||^[<>=]/;

/** Of an origin that is not pinned. `HEAD` stands for the default branch. */
export function branchOf({ revision = '' }: Origin): string {
  return revision.replace(/^refs\/heads\//, '') || 'HEAD';
}

function elsewhere(sign: string, address?: string): Unbuildable {
  return new Unbuildable('out-of-reach', `it is in another repository, ${address ? `${address}, ` : ''}since ${sign}`);
}

export class Origins {
  private readonly remotes = once(() => remoteUrls(this.top));
  private readonly tags = once(() => new Set(tagNames(this.top)));
  /**
   * The keys of the URLs that a path has shown to be this repository's. A plan traces its units before it builds those
   * that have changed, so their order does not decide which of them gain by it.
   */
  private readonly proven = new Set<string>();

  constructor(
    private readonly top: string,
    /** Whether any version of the repository has the path. */
    private readonly has: (path: string) => boolean,
  ) {}

  private isKnown(url: string): boolean {
    if (this.proven.has(keyOf(url)) || this.remotes().some((remote) => keyOf(remote) === keyOf(url))) return true;
    return isAbsolute(folderOf(url)) && resolve(folderOf(url)) === withoutEnding(this.top);
  }

  private mayBeCopy(url: string): boolean {
    const onNetwork = this.remotes().filter((remote) => addressOf(remote) !== undefined);
    return onNetwork.length === 0 || onNetwork.some((remote) => lastNameOf(remote) === lastNameOf(url));
  }

  private requireHere({ url, path }: Origin): void {
    if (url !== undefined && this.isKnown(url)) return;
    if (url !== undefined && !this.mayBeCopy(url)) {
      throw elsewhere(`its URL, ${addressOf(url) ?? 'a folder'}, is not that of a git remote here`);
    }
    if (!this.has(path)) throw elsewhere(`this one has no ${path}`, url && addressOf(url));
    // Every repository has a top.
    if (url !== undefined && pathIn('.', path) !== '.') this.proven.add(keyOf(url));
  }

  private isPinned(revision: string): boolean {
    if (revision === 'HEAD' || revision.startsWith('refs/heads/')) return false;
    const looksPinned = [COMMIT_ID, VERSION, RANGE].some((form) => form.test(revision));
    return looksPinned || revision.startsWith('refs/tags/') || this.tags().has(revision);
  }

  /** Throws unless the origin gives the files of the change. */
  require(origin: Origin): void {
    const { revision } = origin;
    this.requireHere(origin);
    if (revision && this.isPinned(revision)) {
      throw new Unbuildable('out-of-reach', `it is pinned to ${revision.replace(/^refs\/tags\//, '')}`);
    }
  }
}
