import type { Caller, Resource, Result } from '../../krm';
import { NOWHERE } from '../../krm/resource';
import { readStdin } from '../../krm/stdio';
import { isAbsent, lineOf, textIn } from '../../yaml';
import { Layout } from '../layout/layout';
import { messages } from '../messages';
import type { TextSource } from '../source';
import { disk } from '../tree/disk';
import type { Change } from '../write/change';
import { Manifest } from './manifest';
import { printedFile, STDIN_PATH } from './printed';
import { parse, readYaml } from './read';

/**
 * The manifests on stdin or in another pipe, for a command that edits them. They are in no file, so one that is encrypted or has
 * placeholders does not keep the others from being edited.
 */
export class PipedStream implements TextSource {
  /** For stdin no real file, but the path that is shown as `stdin`. */
  readonly file: string;
  readonly text: string;
  readonly items: readonly Resource[];
  readonly layout: Layout;
  readonly problems: Result[];
  private readonly manifest: Manifest;

  /** `program` is the one to suggest for a ResourceList. */
  constructor(program: string, given = STDIN_PATH) {
    this.file = printedFile(given);
    const yaml = given === STDIN_PATH ? parse(this.file, readStdin()) : readYaml(disk, this.file);
    this.text = yaml.text;
    const { documents } = yaml.stream;
    this.manifest = new Manifest(this.file, yaml, NOWHERE);
    this.items = this.manifest.resources;
    this.layout = Layout.ofItems(this.items);
    this.problems = this.manifest.nearMisses;

    const holdsSomethingElse = documents.some((node) => !isAbsent(node) && !textIn(node, 'kind'));
    if (this.items.length === 0 && holdsSomethingElse) this.problems.push(messages.result('stream-without-objects'));
    // Its items would pass for those of any List, but the paths that tell a patch from an object would go unread.
    const list = documents.find((document) => textIn(document, 'kind') === 'ResourceList');
    if (list) this.problems.push(messages.result('stream-is-resource-list', { line: lineOf(list, []), program }));
  }

  callerIn(): Caller {
    return { isStream: true };
  }

  locate(results: readonly Result[]): Result[] {
    return results.map((result) => {
      const line = result.resource ? lineOf(result.resource.original, result.field ?? []) : result.line;
      return { ...result, file: this.file, line };
    });
  }

  /** New objects go at the end. */
  changesFor(items: readonly Resource[]): Change[] {
    const added = items.filter(({ isNew }) => isNew).map(({ node }) => node);
    const change = this.manifest.change(new Set(items), added);
    return change ? [change] : [];
  }
}
