import { chmodSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { memoized } from '../../../lib/krm/collections';
import { findProgram } from '../../../lib/repo/programs/tool';
import { fluxRepository } from '../flux-units';
import { growthTable } from '../growth';
import { execute, measure, ours, type Run } from '../measure';
import { fileWith } from '../scratch';
import { cell, ratio, row, table } from '../table';

const UNITS = 200;

const planAmong = memoized((units: number): Run => ({ command: ours('truce', 'plan'), cwd: fluxRepository(units) }));

/** The folders that kustomize is run on, as a script in its place notes them. */
function foldersBuiltBy(plan: Run, kustomize: string): string[] {
  const log = fileWith('', 'log');
  const script = fileWith(`#!/bin/sh\necho "\${2##*/files/}" >>'${log}'\nexec '${kustomize}' "$@"\n`, 'kustomize');
  chmodSync(script, 0o755);
  const output = execute({ ...plan, env: { PATH: [dirname(script), process.env.PATH].join(delimiter) } });
  if (!output.includes('Plan: 1 to update.')) throw new Error(`the plan is not the one update:\n${output}`);
  return readFileSync(log, 'utf8').trim().split('\n').sort();
}

/** The words build the team `{}`. They run side by side, as a plan's builds do. */
function buildingAll(plan: Run, program: string, words: string): Run | undefined {
  const line = `ls teams | xargs -P ${availableParallelism()} -I {} ${program} ${words}`;
  return findProgram(program) === undefined ? undefined : { ...plan, command: ['sh', '-c', line] };
}

export function planAmongUnits(): void {
  const kustomize = findProgram('kustomize');
  table(`One changed file among ${UNITS} Flux units`, 'Work', 'Time and memory', 'The plan takes');
  if (kustomize === undefined) {
    row('`truce plan`', 'kustomize is not installed', 'not measured');
    return;
  }
  const plan = planAmong(UNITS);
  const built = foldersBuiltBy(plan, kustomize);
  const withFlux = 'build kustomization {} --dry-run --path teams/{} --kustomization-file clusters/prod/{}.yaml';
  const peers = [buildingAll(plan, 'kustomize', 'build teams/{}'), buildingAll(plan, 'flux', withFlux)];
  const [ofPlan, ofKustomize, ofFlux] = measure([plan, ...peers], 10);
  row(`\`truce plan\`, which builds ${built.join(', ')}`, cell(ofPlan), '');
  row('`kustomize build` of each unit, on all cores', cell(ofKustomize), ratio(ofPlan, ofKustomize));
  row('`flux build` of each unit, on all cores', cell(ofFlux), ratio(ofPlan, ofFlux));

  growthTable('Growth in units', [{ work: 'A plan of one changed file', size: UNITS, of: 'units', runFor: planAmong }]);
}
