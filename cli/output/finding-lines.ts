/** Findings as text. */
import { describeResult, describeSubject, groupBy, printable, type Result } from '../../lib/krm';
import { describePlace, type Finding, label, PLACES_SHOWN } from './reporter';
import type { Colors } from './terminal';

/** Of the findings that have one code and different texts. */
const FINDINGS_SHOWN = 3;

function findingLine(finding: Finding, colors: Colors): string {
  const { severity } = finding;
  const place = describePlace(finding) ?? 'truce';
  const paint = { error: colors.red, warning: colors.yellow, info: colors.cyan }[severity];
  const text = printable(describeResult(finding));
  return `${colors.bold(printable(place))}: ${paint(severity)}: ${text} ${colors.dim(`[${label(finding)}]`)}`;
}

/** As in "web.yaml:3: Deployment shop/web spec.replicas". */
function inFull(place: Result): string {
  return [describePlace(place), describeSubject(place)].filter(Boolean).join(': ');
}

function briefly(place: Result): string {
  return (place.line === undefined ? undefined : describePlace(place)) ?? inFull(place);
}

/** As in "12 in all, also at a.yaml:3, b.yaml:9 and 9 more". */
function firstPlaces({ places }: Finding): string[] {
  if (places.length === 1) return [];
  const named = places.slice(1, PLACES_SHOWN).map(briefly).filter(Boolean);
  const unnamed = places.length - 1 - named.length;
  const where = named.length > 0 ? `, also at ${named.join(', ')}${unnamed > 0 ? ` and ${unnamed} more` : ''}` : '';
  return [`${places.length} in all${where}`];
}

function everyPlace({ places }: Finding): string[] {
  return places.slice(1).map((place) => `also ${inFull(place)}`);
}

function indented(line: string): string {
  return `  ${printable(line)}`;
}

/** Every finding with every place. */
export function allLines(findings: readonly Finding[], colors: Colors): string[] {
  return findings.flatMap((finding) => [findingLine(finding, colors), ...everyPlace(finding).map(indented)]);
}

/** Every finding with its first few places. */
export function briefLines(findings: readonly Finding[], colors: Colors): string[] {
  return findings.flatMap((finding) => [findingLine(finding, colors), ...firstPlaces(finding).map(indented)]);
}

/** The same for the first few findings of each code, and counts of the rest. */
export function firstLines(findings: readonly Finding[], colors: Colors): string[] {
  const byCode = groupBy(findings, (finding) => (finding.isAnswer ? finding : label(finding)));
  return [...byCode.values()].flatMap((alike) => {
    const shown = alike.slice(0, FINDINGS_SHOWN);
    const lines = briefLines(shown, colors);
    const rest = alike.length - shown.length;
    return rest > 0 ? [...lines, indented(`and ${rest} more with this code, which --verbose shows`)] : lines;
  });
}
