/** The files that source-controller leaves out of what it fetches. */
import { posix } from 'node:path';
import { memoized } from '../../../krm';
import { fileAt, pathIn, type Source } from '../../source';
import { pathBelow, without } from './filter';
import { type Matcher, matcherOf } from './patterns';

const OF_GIT = ['.git/', '.gitignore', '.gitmodules', '.gitattributes'];
const MEDIA = ['*.jpg', '*.jpeg', '*.gif', '*.png', '*.wmv', '*.flv', '*.tar.gz', '*.zip'];
const OF_CI = [
  '.github/',
  '.circleci/',
  '.travis.yml',
  '.gitlab-ci.yml',
  'appveyor.yml',
  '.drone.yml',
  'cloudbuild.yaml',
];
const OF_TOOLS = ['codeship-services.yml', 'codeship-steps.yml', '.goreleaser.yml', '.sops.yaml', '.flux.yaml'];

const ALWAYS = OF_GIT.join('\n');
const BY_DEFAULT = [...OF_GIT, ...MEDIA, ...OF_CI, ...OF_TOOLS].join('\n');

interface Rule {
  readonly hides: boolean;
  readonly matches: Matcher;
}

function rulesIn(text: string, folder: string): Rule[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '' && !line.startsWith('#'));
  return lines.map((line) => {
    const matches = matcherOf(line.replace(/^!/, ''));
    return { hides: !line.startsWith('!'), matches: (path) => matches(pathBelow(folder, path) ?? path) };
  });
}

/**
 * The last line that matches decides. Unlike in git, it can bring back a file whose folder is ignored.
 * @param ignore The GitRepository's own lines, which come after those of the `.sourceignore` files.
 */
export function withoutIgnored(source: Source, ignore: string): Source {
  const own = rulesIn(ignore, '.');
  const rulesDownTo: (folder: string) => Rule[] = memoized((folder) => {
    const above = folder === '.' ? [] : rulesDownTo(posix.dirname(folder));
    const file = fileAt(source, pathIn(folder, '.sourceignore'));
    return file ? [...above, ...rulesIn(file.read().toString(), folder)] : above;
  });

  return without(source, (path) => {
    const rules = [...rulesDownTo(posix.dirname(path)), ...own];
    // In Flux a line anywhere ends the defaults. Searching for one would make each unit depend on every folder.
    if (rules.length === 0) return matcherOf(BY_DEFAULT)(path);
    return rules.findLast(({ matches }) => matches(path))?.hides ?? matcherOf(ALWAYS)(path);
  });
}
