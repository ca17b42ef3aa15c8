/** The objects that `helm template` prints, each located in its template. */
import { posix } from 'node:path';
import type { SourceFile } from '../../../appliers/source';
import { type Node, Stream, textIn, getIn, itemsOf } from '../../../yaml';
import { documentsIn } from '../objects';

export interface Rendered {
  /** As Helm prints it, such as `shop/charts/db/templates/claim.yaml`. */
  readonly template: string | undefined;
  readonly documents: readonly Node[];
}

export function renderedIn(output: Buffer): Rendered[] {
  return output
    .toString()
    .split(/^(?=---\n# Source: )/m)
    .map((text) => {
      const template = /^---\n# Source: (.*)/.exec(text)?.[1];
      return { template, documents: documentsIn(Buffer.from(text), `Helm's output for ${template ?? 'the chart'}`) };
    });
}

type Files = ReadonlyMap<string, SourceFile>;

/** Helm calls a subchart by its alias or its name, whatever its folder is called. */
export function templateFinder(files: Files, root: string): (template: string) => string | undefined {
  const charts = new Map<string, Node | undefined>();
  for (const [path, file] of files) {
    if (posix.basename(path) !== 'Chart.yaml') continue;
    charts.set(posix.dirname(path), Stream.tryToRead(file.read().toString())?.documents[0]);
  }

  function find(folder: string, names: readonly string[]): string | undefined {
    const [first, alias, ...rest] = names;
    if (first !== 'charts') return files.get(posix.join(folder, ...names))?.origin;
    const dependencies = itemsOf(getIn(charts.get(folder), ['dependencies']));
    const name =
      textIn(
        dependencies.find((each) => textIn(each, 'alias') === alias),
        'name',
      ) ?? alias;
    for (const [path, chart] of charts) {
      if (posix.dirname(path) === posix.join(folder, 'charts') && textIn(chart, 'name') === name)
        return find(path, rest);
    }
    // It is in an archive, so the nearest file that can be edited is the one that asks for it.
    return files.get(posix.join(folder, 'Chart.yaml'))?.origin;
  }
  return (template) => find(root, template.split('/').slice(1));
}
