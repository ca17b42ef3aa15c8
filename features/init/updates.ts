/**
 * What `kpt pkg update` does to steps that were added to a fetched package. It merges the steps one by one if all have
 * names, or if none has and no function is there twice. Otherwise upstream's changed list replaces the local one.
 */
import { join } from 'node:path';
import type { Pipeline } from '../../lib/engine';
import type { Resource, Result } from '../../lib/krm';
import { enclosingPackages, KPTFILE, readConfigFile, unlessUnreadable, type Workspace } from '../../lib/repo';
import { getIn, type Node, textIn } from '../../lib/yaml';
import { messages } from './messages';

const LISTS = ['mutators', 'validators'];

function isNamed(step: Node): boolean {
  return Boolean(textIn(step, 'name'));
}

/** Among named steps, an update moves an unnamed one to the front. Among unnamed ones, it drops a named one. */
export function needsNames({ mutators, entries }: Pipeline): boolean {
  const models = mutators.length > 0 ? mutators : entries;
  return models.length > 0 && models.every(({ node }) => isNamed(node));
}

function hasRepeat(steps: readonly Node[]): boolean {
  const keys = steps.map((step) => textIn(step, 'exec') ?? textIn(step, 'image')?.split(':')[0]);
  return new Set(keys).size < keys.length;
}

function areMergedOneByOne(kptfile: Resource): boolean {
  if (kptfile.list('pipeline', 'mutators').every(isNamed)) return true;
  return LISTS.map((list) => kptfile.list('pipeline', list)).every(
    (steps) => !steps.some(isNamed) && !hasRepeat(steps),
  );
}

/** A subpackage is updated with the package that it was fetched in. */
function isFetched({ tree, root }: Workspace): boolean {
  const kptfiles = enclosingPackages(tree, root).map((folder) =>
    unlessUnreadable(() => readConfigFile(tree, join(folder, KPTFILE))),
  );
  return kptfiles.some((kptfile) => getIn(kptfile, ['upstream']));
}

/** For a Kptfile that has just been given steps. */
export function updateWarnings(workspace: Workspace, { kptfile }: Pipeline): Result[] {
  if (areMergedOneByOne(kptfile) || !isFetched(workspace)) return [];
  return [messages.result('update-drops-steps', { resource: kptfile, field: ['pipeline'] })];
}
