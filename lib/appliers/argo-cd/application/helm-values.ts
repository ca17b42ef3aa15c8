/** The values that a source gives its chart, in rising priority. */
import { child, getIn, isAbsent, isTrue, itemsOf, textIn, writeDocuments } from '../../../yaml';
import { Unbuildable } from '../../site';
import { fileAt, fileOfText, pathIn, type SourceFile } from '../../source';
import { mapAll } from '../faults';
import { hasWildcard } from '../glob';
import { settingIn, textsIn } from '../settings';
import { type ApplicationSource, checkOut, type Folder } from './source';
import { withVariables } from './variables';

/** Where a values file is. */
interface Place {
  readonly folder: Folder;
  readonly written: string;
}

/** `$NAME/path` counts from the top of the source that has `ref: NAME`. */
function referencedPlace(written: string, source: ApplicationSource): Place | undefined {
  const [first, ...rest] = written.split('/');
  const referenced = source.siblings.find((each) => `$${settingIn(each, 'ref') ?? '/'}` === first);
  if (!referenced) return undefined;
  const path = withVariables(rest.join('/'), source);
  return { folder: { files: checkOut(source.site, referenced, pathIn('.', path)), path: '.' }, written: path };
}

function ownPlace(written: string, source: ApplicationSource, chart: Folder | undefined): Place {
  if (/^\w+:\/\//.test(written)) throw new Unbuildable('out-of-reach', 'one of its values files is a URL');
  // Among several sources, a leading `$` is never a variable.
  if (written.startsWith('$') && source.siblings.length > 1) {
    throw new Unbuildable('broken', `none of its sources has the ref that ${written} names`);
  }
  if (!chart) throw new Unbuildable('out-of-reach', `its values file ${written} is inside a remote chart`);
  return { folder: chart, written: withVariables(written, source) };
}

function pathOf({ folder, written }: Place): string {
  return written.startsWith('/') ? pathIn('.', `.${written}`) : pathIn(folder.path, written);
}

function valuesFileAt(place: Place, { settings }: ApplicationSource): SourceFile | undefined {
  const path = pathOf(place);
  const file = fileAt(place.folder.files, path);
  if (file) return file;
  if (hasWildcard(path)) throw new Unbuildable('out-of-reach', `its values files are named by the pattern ${path}`);
  if (isTrue(getIn(settings, ['helm', 'ignoreMissingValueFiles']))) return undefined;
  throw new Unbuildable('broken', `there is no values file ${path}`);
}

/** A change to these reaches the Application even if its chart is out of reach. */
export function readReferencedValues(source: ApplicationSource): void {
  for (const written of textsIn(source.settings, 'helm', 'valueFiles')) {
    try {
      const place = referencedPlace(written, source);
      if (place) fileAt(place.folder.files, pathOf(place))?.read();
    } catch (error) {
      // The build meets this fault again, after it has looked at the chart.
      if (!(error instanceof Unbuildable)) throw error;
    }
  }
}

/** `chart` is undefined for a remote one. */
export function valuesOf(source: ApplicationSource, chart: Folder | undefined): SourceFile[] {
  const helm = child(source.settings, 'helm');
  const listed = textsIn(helm, 'valueFiles');
  // In the first place, the chart's own values change nothing.
  const needed = !chart && listed[0] === 'values.yaml' ? listed.slice(1) : listed;
  const files = mapAll(needed, (written) => {
    const file = valuesFileAt(referencedPlace(written, source) ?? ownPlace(written, source, chart), source);
    file?.read();
    return file ?? [];
  }).flat();

  const object = child(helm, 'valuesObject');
  const inline = object && !isAbsent(object) ? writeDocuments([object]) : settingIn(helm, 'values');
  return inline === undefined ? files : [...files, fileOfText(inline)];
}

/** Helm would split a value at its commas. Argo CD lets it do so only in a list, which is written `{a,b}`. */
function escaped(value: string): string {
  return value.startsWith('{') && value.endsWith('}') ? value : value.replace(/(?<!\\),/g, '\\,');
}

/** Helm's flags for `parameters`, which win over all values. */
export function parameterFlagsOf(source: ApplicationSource): string[] {
  const helm = child(source.settings, 'helm');
  if (itemsOf(child(helm, 'fileParameters')).length > 0) throw new Unbuildable('out-of-reach', 'it has fileParameters');
  return itemsOf(child(helm, 'parameters')).map((parameter) => {
    const flag = isTrue(child(parameter, 'forceString')) ? '--set-string' : '--set';
    const value = withVariables(textIn(parameter, 'value') ?? '', source);
    return `${flag}=${textIn(parameter, 'name') ?? ''}=${escaped(value)}`;
  });
}
