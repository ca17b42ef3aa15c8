/** Runs a function on manifests in a string, behind the same guard as under an orchestrator. */
import type { Finding, Outcome } from '../../types/testing';
import { runnerFor } from '../engine/executable';
import type { KrmFunction } from '../engine/function';
import { describeResult, isSilenced } from '../krm';
import { parseInput } from '../krm/input';
import { fromPlain } from '../krm/plain';
import { NOWHERE } from '../krm/resource';
import { Manifest } from '../repo/read/manifest';
import { type Node, toNode } from '../yaml';

/** The settings themselves, or the text of a whole config. */
export type TestConfig = object | string | undefined;

function configFor(fn: KrmFunction, given: TestConfig): Node | undefined {
  if (typeof given === 'string') return parseInput(given).filledDocuments[0];
  return given && toNode({ kind: fn.settings.kind, spec: fromPlain(given) });
}

/** Rejects with what the function's own code throws, so that the test shows its stack. */
export async function runOnText(fn: KrmFunction, text: string, config: TestConfig): Promise<Outcome> {
  const manifest = new Manifest('the input', { text, stream: parseInput(text) }, NOWHERE);
  const { resources: items, nearMisses } = manifest;
  if (nearMisses.length > 0)
    throw new Error(`the input has a document that is no object: ${nearMisses.map(describeResult).join(' ')}`);
  const runner = runnerFor(fn, items, {});
  const run = await runner.run({ step: fn, config: configFor(fn, config) }, items);
  const crash = runner.results.find((result) => 'thrown' in result);
  if (crash) throw crash.thrown;

  const change = manifest.change(
    new Set(run.items),
    run.added.map(({ node }) => node),
  );
  const findings = runner.results
    .filter((result) => !isSilenced(result, run.settings?.silence))
    .map((result): Finding => ({ severity: result.severity, code: result.code, message: describeResult(result) }));
  return { output: change ? (change.after ?? '') : text, objects: run.items.map((item) => item.toObject()), findings };
}
