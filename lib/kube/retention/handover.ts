/** An applier deletes a field that it applied before and no longer finds, unless the field is handed over first. */
import { type Resource, shellCommand } from '../../krm';
import { entriesOf, isAbsent, itemsOf, type Node, Scalar } from '../../yaml';
import { typeWord } from '../kubectl';
import { type Claim, hazardOf } from './claim';
import type { Hazard } from './rule';

/** What `hand-over-first` and `owned-field-stripped` both mean. */
export const RESET_RISK = {
  cause: 'Once a manifest lacks a field that a controller owns, the next apply resets its live value.',
  cure: '[Hand the field over](hand-over.md) before that apply. Silencing either of `hand-over-first` and `owned-field-stripped` silences both.',
};

function isEmpty(value: Node | undefined): boolean {
  if (value instanceof Scalar) return isAbsent(value) || value.text === '';
  return itemsOf(value).length + entriesOf(value).length === 0;
}

/** Undefined if the object is no worse off without the field than with this value. */
export function hazardOfLosing(value: Node | undefined, claim: Claim): Hazard | undefined {
  const hazard = hazardOf(claim);
  return isEmpty(value) || hazard?.isHarmless?.(value) ? undefined : hazard;
}

/** The command that hands over the fields of these objects, which are in `folder` or else in a stream. */
export function handOverCommand(objects: readonly Resource[], folder: string | undefined): string {
  const types = [...new Set(objects.map(typeWord))].join(',');
  const fetch = shellCommand(['kubectl', 'get', types, '-A', '-o', 'yaml', '--show-managed-fields']);
  if (folder === undefined) return `truce hand-over MANIFESTS --live <(${fetch})`;
  return `${fetch} | ${shellCommand(['truce', 'hand-over', folder.startsWith('-') ? `./${folder}` : folder])}`;
}
