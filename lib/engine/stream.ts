/** Runs functions over the objects of a YAML stream, and works out its new text. Nothing is printed here. */
import generateInventory from '../../functions/generate-inventory';
import { CODES } from '../../generated/codes';
import { bySeverity, itemWarnings, type Resource, type Result, resultOf } from '../krm';
import { NOWHERE } from '../krm/resource';
import { Layout } from '../repo/layout/layout';
import { MANIFEST } from '../repo/layout/roles';
import { isAbsent, lineOf, textIn } from '../yaml';
import { Exit } from '../../cli/exit';
import type { Change } from '../repo/write/change';
import type { PipedFile } from '../repo/read/printed';
import { type Finding, toFinding } from '../../cli/output/finding';
import { type Evaluation, exitFor } from './evaluation';
import { JobFailed } from './job';
import { Manifest } from '../repo/read/manifest';
import { messages } from '../repo/messages';

/** An inventory has to outlive the run, and would reach the cluster as one more object if it were in the stream. */
const NO_PLACE_FOR_INVENTORY = 'it was given a stream, which is not kept; give the folder';

interface StreamOutcome {
  readonly findings: readonly Finding[];
  /** How many objects came in. */
  readonly objects: number;
  /** Undefined if the text stays as it is. */
  readonly change?: Change | undefined;
  readonly exit: Exit;
}

class StreamRun {
  readonly findings: Finding[] = [];
  /** The objects are in no file, so one that is encrypted or has placeholders does not keep the others from being edited. */
  readonly manifest: Manifest;
  private readonly layout: Layout;

  constructor(private readonly input: PipedFile) {
    this.manifest = new Manifest(input.file, input, NOWHERE);
    const { resources, nearMisses } = this.manifest;
    this.layout = Layout.ofItems(resources);
    const editable = resources.filter((item) => this.layout.roleOf(item) === MANIFEST);
    this.report([...nearMisses, ...this.layout.warnings, ...itemWarnings(editable, CODES)]);
    const holdsSomethingElse = input.stream.documents.some((node) => !isAbsent(node) && !textIn(node, 'kind'));
    if (resources.length === 0 && holdsSomethingElse) this.report([messages.result('stream-without-objects')]);
  }

  report(results: readonly Result[], functionName?: string): void {
    for (const result of results) {
      const line = result.resource ? lineOf(result.resource.original, result.field ?? []) : result.line;
      this.findings.push(toFinding({ ...result, file: this.input.file, line }, { function: functionName }));
    }
  }

  /** A ResourceList's items would pass for those of any List, but the paths that tell a patch from an object would go unread. */
  private refuseResourceList(functionName: string): void {
    const list = this.input.stream.documents.find((document) => textIn(document, 'kind') === 'ResourceList');
    if (!list) return;
    throw messages.failure('stream-is-resource-list', { line: lineOf(list, []), program: `truce-${functionName}` });
  }

  private call({ fn, config }: Evaluation, items: readonly Resource[]): readonly Resource[] {
    const partial = fn === generateInventory ? NO_PLACE_FOR_INVENTORY : undefined;
    const outcome = fn.run(items, config, { layout: this.layout, partial });
    this.report(outcome.results, fn.settings.name);
    if (outcome.failure) throw new JobFailed(exitFor(outcome.failure));
    return outcome.items;
  }

  /** New objects go at the end. */
  change(evaluations: readonly Evaluation[]): Change | undefined {
    const { resources } = this.manifest;
    this.refuseResourceList(evaluations[0]?.fn.settings.name ?? 'NAME');
    const items = evaluations.reduce((input, evaluation) => this.call(evaluation, input), resources);
    const read = new Set(resources);
    const added = items.filter((item) => !read.has(item)).map(({ node }) => node);
    return this.manifest.change(new Set(items), added);
  }
}

export function workOutStream(input: PipedFile, evaluations: readonly Evaluation[]): StreamOutcome {
  const run = new StreamRun(input);
  const objects = run.manifest.resources.length;
  try {
    const change = run.change(evaluations);
    return { findings: run.findings.sort(bySeverity), objects, change, exit: Exit.Success };
  } catch (error) {
    const hasReasons = error instanceof JobFailed;
    if (!hasReasons) run.report([resultOf(error)]);
    // What earlier functions say that they did has not happened after all.
    const findings = run.findings.filter(({ severity }) => severity !== 'info').sort(bySeverity);
    return { findings, objects, exit: hasReasons ? error.exit : Exit.Error };
  }
}
