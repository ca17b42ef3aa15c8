/** The files of a new function's project: the template under its name, and a copy of the library. */
import { basename, join } from 'node:path';
import { exports as entryPoints, version } from '../../package.json';
import { disk } from '../../lib/repo';
import { isFreeName, NAME_RULE } from '../../lib/sdk/name';
import { messages } from './messages';

/** What the template calls its function. */
const PLACEHOLDER = 'my-function';
const VENDORED = 'vendor/krm-truce';

/** By their paths from the folder. */
function filesIn(folder: string): [string, string][] {
  return disk.list(folder).flatMap(({ name, kind }): [string, string][] => {
    const path = join(folder, name);
    if (kind === 'file') return [[name, disk.read(path).toString()]];
    return filesIn(path).map(([inner, text]) => [`${name}/${inner}`, text]);
  });
}

/** A leading `_` keeps npm, the compiler and truce from taking a file of the template for one of this project. */
function templateFiles(installation: string, name: string): [string, string][] {
  return filesIn(join(installation, 'templates/function')).map(([path, text]) => [
    path.replace(/(^|\/)_/, '$1'),
    text.replaceAll(PLACEHOLDER, name),
  ]);
}

/** No registry has the package, so the project depends on a folder. */
function libraryFiles(installation: string): [string, string][] {
  const ofLibrary = Object.entries(entryPoints).filter(([path]) => path.startsWith('./sdk'));
  const manifest = { name: 'krm-truce', version, type: 'commonjs', exports: Object.fromEntries(ofLibrary) };
  const copies = ['dist/sdk', 'types'].flatMap((folder) =>
    filesIn(join(installation, folder)).map(([path, text]): [string, string] => [`${folder}/${path}`, text]),
  );
  const files: [string, string][] = [
    ['package.json', `${JSON.stringify(manifest, undefined, 2)}\n`],
    ['README.md', disk.read(join(installation, 'docs/sdk.md')).toString()],
    ...copies,
  ];
  return files.map(([path, text]) => [`${VENDORED}/${path}`, text]);
}

/**
 * @param folder Its last name is the function's.
 * @param installation The folder of the package krm-truce.
 */
export function projectFiles(folder: string, installation: string): Map<string, string> {
  const name = basename(folder);
  if (!isFreeName(name)) throw messages.failure('invalid-function-name', { name, rule: NAME_RULE });
  return new Map([...templateFiles(installation, name), ...libraryFiles(installation)]);
}
