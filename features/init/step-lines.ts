/** The line per step that says what the next render would do. */
import { count } from '../../lib/krm';
import type { KubeFunction } from '../../lib/engine/function';
import { EffectSummary } from './effects';
import { type FilePlace, type Finding, toFinding } from '../../cli/output/finding';
import { stageOf } from '../catalog';
import { messages } from './messages';
import type { StepRun } from './step-runs';

/** One function's steps, in one package or in several. */
class Line {
  private readonly summary = new EffectSummary();
  private readonly places: FilePlace[] = [];
  /** Packages, by their Kptfiles. */
  private readonly changed = new Set<string | undefined>();
  private readonly failed = new Set<string | undefined>();

  constructor(readonly fn: KubeFunction) {}

  add(run: StepRun): void {
    const place = run.pipeline.placeOf(run.step.field);
    this.places.push(place);
    if (run.hasFailed) this.failed.add(place.file);
    else if (this.summary.add(run)) this.changed.add(place.file);
  }

  get finding(): Finding {
    const isOnePackage = new Set(this.places.map(({ file }) => file)).size === 1;
    const across = this.changed.size > 1 ? ` across ${count(this.changed.size, 'package')}` : '';
    const changes = this.changed.size > 0 ? [this.summary.phrases.join(' and ') + across] : [];
    const failing = isOnePackage ? '' : ` in ${count(this.failed.size, 'package')}`;
    const failures = this.failed.size > 0 ? [`fail${failing}`] : [];
    const effects = [...changes, ...failures].join(', and ') || 'change nothing';
    const place = isOnePackage ? this.places[0] : {};
    return toFinding(messages.result('forecast', { ...place, step: this.fn.settings.name, effects }));
  }
}

export class StepLines {
  private readonly lines = new Map<string, Line>();

  /** Unless each package gets lines of its own, there is one per function however many packages there are. */
  constructor(private readonly perPackage: boolean) {}

  add(run: StepRun): void {
    const key = [this.perPackage ? run.pipeline.placeOf([]).file : '', run.fn.settings.name].join('\0');
    const line = this.lines.get(key) ?? new Line(run.fn);
    this.lines.set(key, line);
    line.add(run);
  }

  get findings(): Finding[] {
    const lines = [...this.lines.values()];
    if (!this.perPackage) lines.sort((a, b) => stageOf(a.fn) - stageOf(b.fn));
    return lines.map(({ finding }) => finding);
  }
}
