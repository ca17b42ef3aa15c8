import { chmodSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { groupBy, memoized } from '../../../lib/krm/collections';
import { findProgram } from '../../../lib/repo/programs/tool';
import { fluxRepository } from '../flux-units';
import { growthTable } from '../growth';
import { execute, measure, type Measurement, ours, type Run } from '../measure';
import { fileWith } from '../scratch';
import { cell, ratio, row, table, whole } from '../table';

const UNITS = 200;

const planAmong = memoized((units: number): Run => ({ command: ours('truce', 'plan'), cwd: fluxRepository(units) }));

/** The folders that kustomize is run on, and how often, as a script in its place notes them. */
function foldersBuiltBy(plan: Run, kustomize: string): string[] {
  const log = fileWith('', 'log');
  const script = fileWith(`#!/bin/sh\necho "\${2##*/files/}" >>'${log}'\nexec '${kustomize}' "$@"\n`, 'kustomize');
  chmodSync(script, 0o755);
  const output = execute({ ...plan, env: { PATH: [dirname(script), process.env.PATH].join(delimiter) } });
  if (!output.includes('Plan: 1 to update.')) throw new Error(`the plan is not the one update:\n${output}`);
  const runs = groupBy(readFileSync(log, 'utf8').trim().split('\n').sort(), (folder) => folder);
  return [...runs].map(([folder, { length }]) => `${folder} (${length})`);
}

/** The words build the team `{}`. */
function buildingAll(plan: Run, atOnce: number, program: string, words: string): Run | undefined {
  const line = `ls teams | xargs -P ${atOnce} -I {} ${program} ${words}`;
  return findProgram(program) === undefined ? undefined : { ...plan, command: ['sh', '-c', line] };
}

function costOf(each: Measurement | undefined): string[] {
  return [cell(each), each ? `${whole(each.cpuMs)} ms` : ''];
}

export function planAmongUnits(): void {
  const kustomize = findProgram('kustomize');
  table(
    `One changed file among ${UNITS} Flux units`,
    'Work',
    'Time and memory',
    'CPU',
    "The plan's share of the time",
    'Of the CPU',
  );
  if (kustomize === undefined) {
    row('`truce plan`', 'kustomize is not installed', '', '', '');
    return;
  }
  const plan = planAmong(UNITS);
  const built = foldersBuiltBy(plan, kustomize);
  const withFlux = 'build kustomization {} --dry-run --path teams/{} --kustomization-file clusters/prod/{}.yaml';
  const cores = availableParallelism();
  const peers = {
    '`truce plan` with every unit new': { ...plan, command: [...plan.command, '--base', 'empty'] },
    '`kustomize build` of each unit, one after the other': buildingAll(plan, 1, 'kustomize', 'build teams/{}'),
    '`kustomize build` of each unit, on all cores': buildingAll(plan, cores, 'kustomize', 'build teams/{}'),
    '`flux build` of each unit, on all cores': buildingAll(plan, cores, 'flux', withFlux),
  };
  const [ofPlan, ...ofPeers] = measure([plan, ...Object.values(peers)], 10);
  row(`\`truce plan\`, which runs kustomize on ${built.join(', ')}`, ...costOf(ofPlan), '', '');
  for (const [position, work] of Object.keys(peers).entries()) {
    const ofPeer = ofPeers[position];
    row(work, ...costOf(ofPeer), ratio(ofPlan, ofPeer), ratio(ofPlan, ofPeer, 'cpuMs'));
  }

  growthTable('Growth in units', [{ work: 'A plan of one changed file', size: UNITS, of: 'units', runFor: planAmong }]);
}
