import { describeId, type Resource } from '../../../krm';
import type { ObjectId } from '../../../kube/object-id';
import { type Node, textIn, textOf } from '../../../yaml';
import { type Site, Unbuildable } from '../../site';
import { pathIn, type Source } from '../../source';
import { type Copy, sourceOfCopies, wholeOf } from './copies';
import { withoutIgnored } from './ignored-files';
import { settingIn } from '../setting';

/** What `flux bootstrap` and Flux Operator call the source of the repository itself. */
const BOOTSTRAP_NAME = 'flux-system';

/** Flux keeps a path inside its source, whatever `/` or `..` it starts with. */
export function pathInSource(written: string): string {
  return pathIn('.', pathIn('/', written));
}

/** In Flux's order of precedence. */
function revisionOf(repository: Resource): string | undefined {
  const stated = (key: string, prefix = ''): string | undefined => {
    const value = settingIn(repository.node, 'spec', 'ref', key);
    return value && prefix + value;
  };
  return (
    stated('commit') ??
    stated('name') ??
    stated('semver', 'refs/tags/') ??
    stated('tag', 'refs/tags/') ??
    stated('branch', 'refs/heads/')
  );
}

/** Only a unit that looks into the included folder is out of reach. */
function includedBy(include: Node): Copy {
  const name = textIn(include, 'repository', 'name') ?? '';
  const to = pathInSource(settingIn(include, 'toPath') ?? name);
  const source = (): never => {
    throw new Unbuildable('out-of-reach', `its source includes ${to} from the GitRepository ${name}`);
  };
  return { source, from: '.', to };
}

/** The files of a GitRepository that git does not show. `path` is what the unit needs there. */
export function filesOfUnseen(site: Site, id: ObjectId, path: string): Source {
  // Every repository has a top, so that path is no sign that it is this one.
  if (path === '.' && id.name !== BOOTSTRAP_NAME) {
    throw new Unbuildable('out-of-reach', `its source, ${describeId(id)}, is not in the repository`);
  }
  // With that name, the path's first folder is sign enough, and a mistake further down breaks the build.
  const sign = id.name === BOOTSTRAP_NAME ? path.replace(/\/.*/s, '') : path;
  return withoutIgnored(site.checkOut({ url: undefined, revision: undefined, path: sign }), '');
}

export function filesOfGitRepository(site: Site, repository: Resource, path: string): Source {
  const all = site.checkOut({ url: repository.text('spec', 'url'), revision: revisionOf(repository), path });
  const folders = repository.list('spec', 'sparseCheckout').map((each) => pathInSource(textOf(each) ?? ''));
  const fetched = folders.length > 0 ? sourceOfCopies(folders.map((from) => ({ source: all, from, to: from }))) : all;
  const files = withoutIgnored(fetched, repository.text('spec', 'ignore') ?? '');
  const included = repository.list('spec', 'include').map(includedBy);
  return included.length > 0 ? sourceOfCopies([wholeOf(files), ...included]) : files;
}
