/** An applier deletes a field that it applied before and no longer finds, unless it is made to forget the field first. */
import { type Caller, type Resource, shellCommand } from '../../krm';
import type { Variant, Build } from '../deployment';
import type { Destinations, FileFacts } from '../placement';

const STDIN = '-';

/** Where the objects are, and from where the user would run a command. */
interface HandoverContext {
  readonly layout: FileFacts;
  readonly deployments: Destinations;
  readonly caller: Caller;
}

function unlikeOption(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

/** kubectl reads the value of `-f` as a line of CSV, which may name several files. */
function asFilenameFlag(path: string): string {
  return /[,"]/.test(path) ? `"${path.replaceAll('"', '""')}"` : path;
}

function setLastApplied(file: string, namespace?: string): string {
  const namespaceFlag = namespace === undefined ? [] : [`--namespace=${namespace}`];
  return shellCommand(['kubectl', 'apply', 'set-last-applied', '--create-annotation', ...namespaceFlag, '-f', file]);
}

const WHEN = 'To prevent that, after this edit and before that apply';

function toRun({ caller }: HandoverContext, command: string): string {
  return caller.showsFromCurrentFolder
    ? `${WHEN}, run: ${command}`
    : `${WHEN}, run in the package's folder: ${command}`;
}

function toPipe(source: string): string {
  return `${WHEN}, pipe ${source} into: ${setLastApplied(STDIN)}`;
}

/** The cluster has the built object, whose name, namespace and fields the base file does not show. */
function ofBuild(context: HandoverContext, name: string, { folder, namespace }: Build): string {
  if (folder === undefined) return toPipe(`what is deployed from ${name}`);
  const build = shellCommand(['kubectl', 'kustomize', unlikeOption(folder)]);
  return toRun(context, `${build} | ${setLastApplied(STDIN, namespace)}`);
}

function ofFile(context: HandoverContext, { resource, built }: Variant): string {
  const { layout, caller } = context;
  // Once a transformer has run, kustomize makes up a path for each object.
  if (caller.kustomize) return toPipe('the build');
  const path = layout.shownPathOf(resource);
  if (path === undefined) return toPipe('the stripped manifest');
  const namespaceByFolder = built.namespace === resource.namespace ? undefined : built.namespace;
  return toRun(context, setLastApplied(asFilenameFlag(unlikeOption(path)), namespaceByFolder));
}

/** Sentences that say what to run before the next apply, one for each way in which the object reaches a cluster. */
export function handovers(context: HandoverContext, resource: Resource): string[] {
  const all = context.deployments.appliedOf(resource).map((variant) => {
    const { name, build } = variant.deployment;
    return build ? ofBuild(context, name, build) : ofFile(context, variant);
  });
  return [...new Set(all)];
}
