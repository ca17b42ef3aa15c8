/** Test a KRM function, in any test runner. The manual is docs/sdk.md. */
import type { KrmFunction, KubernetesObject } from './sdk';

interface Checks {
  /** False turns off the check that a second run changes nothing. */
  readonly secondRun?: boolean;
}

export interface TextCase extends Checks {
  /** Manifests in YAML. */
  readonly input: string;
  readonly settings?: object;
  /** The text afterwards, byte for byte. New objects are at its end. */
  readonly expected?: string;
  /** The codes of all warnings and errors, in order. Without this, an error fails the test. */
  readonly codes?: readonly string[];
}

export interface GoldenCases extends Checks {
  /**
   * Each folder in it is a case, with `input.yaml` and `expected.yaml`, and perhaps `config.yaml` and `findings.txt`.
   * With `UPDATE_GOLDEN=1` in the environment, `expected.yaml` and `findings.txt` are written instead of compared.
   */
  readonly folder: string;
}

export interface Finding {
  readonly severity: 'error' | 'warning' | 'info';
  readonly code: string;
  /** With the object and the field that it is about. */
  readonly message: string;
}

export interface Outcome {
  readonly output: string;
  readonly objects: KubernetesObject[];
  readonly findings: Finding[];
}

/**
 * Runs a function, and rejects with a diff if the result is not as expected or a second run changes it again.
 * @example
 * await testFunction(fn, { input, settings: { min: 3 }, expected: input.replace('replicas: 1', 'replicas: 3') });
 * await testFunction(fn, { folder: 'testdata' });
 */
export function testFunction(fn: KrmFunction, test: TextCase): Promise<Outcome>;
export function testFunction(fn: KrmFunction, test: GoldenCases): Promise<void>;

export {};
