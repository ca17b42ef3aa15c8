/** Write a KRM function that changes only what it means to. The manual is docs/sdk.md. */

/** The keys and list positions that lead to a field, as in `['spec', 'ports', 0, 'name']`. */
export type Path = readonly (string | number)[];

/** A value as Kubernetes reads it. An integer that a number cannot hold exactly is a bigint. */
export type Plain = string | number | bigint | boolean | null | Plain[] | { [key: string]: Plain };

/** What an object is taken for, unless you name a type of your own. */
export interface KubernetesObject {
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    [key: string]: unknown;
  };
  [key: string]: unknown;
}

/** A scalar or a list with a marking comment beside it. */
export interface MarkedField {
  readonly path: Path;
  /** What the comment says after the mark. */
  readonly note: string;
  /** The characters of a scalar. Undefined for a list. */
  readonly text: string | undefined;
  /**
   * Gives the field this text, as in an editor: it keeps its quotes, and its aliases change with it. A list takes a list
   * in YAML, and for any other text this returns false.
   */
  readonly fill: (text: string) => boolean;
}

/**
 * One Kubernetes object. Reads see earlier edits, and an edit changes only its own lines.
 * @example
 * if (resource.is('apps', 'Deployment')) resource.set(['spec', 'replicas'], 2);
 */
export class Resource {
  private constructor();

  /** An object that is in no file, as for a test of your own helpers. */
  static from(object: object): Resource;

  /** A part of the identity that is missing reads as ''. */
  readonly apiVersion: string;
  /** '' for the core group. */
  readonly group: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string;
  /** Its file and its package's folder, from the root package. kustomize and streams give no file. */
  readonly location: { readonly path: string | undefined; readonly package: string };
  /** Whether it is meant for a cluster. A Kptfile, a kustomization and local config are not. */
  readonly isDeployable: boolean;
  /** Whether it has been added in this run. */
  readonly isNew: boolean;

  /** The group has no version: `is('apps', 'Deployment')`, `is('', 'Service')`. */
  is(group: string, kind: string): boolean;
  label(key: string): string | undefined;
  annotation(key: string): string | undefined;

  /** A copy of the value at the path; undefined if nothing is there. */
  get(path: Path): Plain | undefined;
  /** The characters of a scalar, whatever its type: `1.10` gives '1.10'. Undefined for anything else, and for null. */
  text(path: Path): string | undefined;
  /** Undefined unless a number is there. */
  number(path: Path): number | undefined;
  /** Undefined unless a boolean is there. */
  boolean(path: Path): boolean | undefined;

  /** Makes missing maps on the way. The position just past a list's end appends. Returns whether anything changed. */
  set(path: Path, value: string | number | bigint | boolean | null | object): boolean;
  /** `labels` and `annotations` go with their last key. Returns whether anything changed. */
  remove(path: Path): boolean;

  /** A plain copy, without the annotations that kpt or kustomize add for the length of a run. */
  toObject<T extends object = KubernetesObject>(): T;
  /**
   * Lets `change` edit a plain copy in place, and then writes only the difference. Returns whether there was one.
   * @example
   * resource.edit<V1Deployment>((deployment) => {
   *   for (const container of deployment.spec.template.spec.containers) container.imagePullPolicy = 'Always';
   * });
   */
  edit<T extends object = KubernetesObject>(change: (object: T) => void): boolean;
  /**
   * Shows `visit` each scalar and list that has a comment beside it which starts with `mark`.
   * @example
   * resource.forEachMarked('# version of ', ({ note, fill }) => fill(versions[note]));
   */
  forEachMarked(mark: string, visit: (field: MarkedField) => void): void;

  /** As in `Deployment shop/web`. */
  toString(): string;
}

/** Something that a function can say. Each `{slot}` of its text is filled in by `report`, while `${this}` stays as it is. */
export interface Message<Text extends string = string> {
  readonly severity: 'error' | 'warning' | 'info';
  readonly text: Text;
}

/** A text, or a text with its cause and its cure, which `--help` shows. */
type Explained<Text extends string> = Text | { readonly text: Text; readonly cause: string; readonly cure: string };

/**
 * A message that fails the run, and undoes all of its edits.
 * @example
 * messages: { 'no-owner': error('Has no label "{label}". Add it.') }
 */
export function error<Text extends string>(message: Explained<Text>): Message<NoInfer<Text>>;

/**
 * A message about something that the user should act on. Users can silence it by its code.
 * @example
 * messages: { raised: warning('Raised from {was}.') }
 */
export function warning<Text extends string>(message: Explained<Text>): Message<NoInfer<Text>>;

/**
 * A message that needs no action. A summary states the end state, and comes before other information.
 * @example
 * messages: { labelled: info({ text: '{amount} objects have the label.', isSummary: true }) }
 */
export function info<Text extends string>(
  message: Text | { readonly text: Text; readonly isSummary: boolean },
): Message<NoInfer<Text>>;

type Table = Readonly<Record<string, Message>>;

type Slots<Text> = Text extends `${infer Before}{${infer Name}}${infer Rest}`
  ? (Before extends `${string}$` ? never : Name) | Slots<Rest>
  : never;

/** What a finding is about. */
interface Place {
  readonly resource?: Resource | undefined;
  readonly field?: Path | undefined;
}

type Details<Text> = [Slots<Text>] extends [never]
  ? [details?: Place]
  : [details: Place & Readonly<Record<Slots<Text>, string | number | boolean | Resource>>];

/** What `run` gets. */
export interface Context<Settings = unknown, Messages extends Table = Table> {
  /** What the function may change: the accepted objects, less what `include`, `exclude` and `krm-truce/skip` rule out. */
  readonly targets: readonly Resource[];
  /** All objects of the package. An edit to one that the user has ruled out is taken back. */
  readonly items: readonly Resource[];
  readonly settings: Settings;
  /** Gives a finding: a message by its code, with its place and a value for each slot. */
  readonly report: <Code extends keyof Messages & string>(
    code: Code,
    ...details: Details<Messages[Code]['text']>
  ) => void;
  /**
   * Adds an object, by default in the file `<namespace>/<kind>_<name>.yaml`. If that object is there already, this
   * one replaces it, and only the difference is written.
   */
  readonly add: (object: object, path?: string) => Resource;
  /** Deletes an object. */
  readonly drop: (resource: Resource) => void;
}

/** A validator of any library that follows Standard Schema, such as zod, Valibot or ArkType. */
interface StandardSchema<Output = unknown> {
  readonly '~standard': { readonly version: 1; readonly types?: { readonly output: Output } | undefined };
}

interface JsonSchema {
  readonly type: 'object';
  readonly [keyword: string]: unknown;
}

interface ScalarTypes {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

/** The properties that are required or have a default. */
type AlwaysSet<Schema, Properties> = {
  [Key in keyof Properties]: Properties[Key] extends { default: unknown }
    ? Key
    : Schema extends { required: readonly (infer Required)[] }
      ? Key & Required
      : never;
}[keyof Properties];

type FromProperties<Properties, Set extends keyof Properties> = { [Key in Set]: FromSchema<Properties[Key]> } & {
  [Key in Exclude<keyof Properties, Set>]?: FromSchema<Properties[Key]>;
};

type FromSchema<Schema> = Schema extends { enum: readonly (infer Choice)[] }
  ? Choice
  : Schema extends { properties: infer Properties }
    ? FromProperties<Properties, AlwaysSet<Schema, Properties>>
    : Schema extends { additionalProperties: infer Value extends object }
      ? Record<string, FromSchema<Value>>
      : Schema extends { items: infer Item }
        ? FromSchema<Item>[]
        : Schema extends { type: infer Type extends keyof ScalarTypes }
          ? ScalarTypes[Type]
          : unknown;

type SettingsOf<Schema> = Schema extends StandardSchema<infer Output> ? Output : FromSchema<Schema>;

interface Definition<Schema, Messages extends Table> {
  /** Lower-case words with dashes. In PascalCase it is the kind of the function's typed config. */
  readonly name: string;
  /** For `--version`. */
  readonly version?: string;
  /** For `--help`. */
  readonly description?: string;
  /** Every function also takes `include`, `exclude` and `silence`, unless any key is a setting of its own. */
  readonly settings?: Schema;
  /** By their codes. */
  readonly messages?: Messages;
  /** Which objects can be targets at all. By default, those that are meant for a cluster. */
  readonly accepts?: (resource: Resource) => boolean;
  /** If an edit of it cannot stand, as in a SOPS file, all are undone and it is called again without that object. */
  readonly run: (context: Context<SettingsOf<Schema>, Messages>) => void | Promise<void>;
}

declare const DEFINED: unique symbol;

/** What `defineFunction` makes, for `main` and `testFunction`. */
export interface KrmFunction {
  readonly name: string;
  readonly [DEFINED]: true;
}

/**
 * Describes a function. Its settings are a Standard Schema or a JSON Schema, from which their type is inferred.
 * @example
 * export default defineFunction({
 *   name: 'set-team',
 *   settings: z.object({ team: z.string() }),
 *   run({ targets, settings }) {
 *     for (const resource of targets) resource.set(['metadata', 'labels', 'team'], settings.team);
 *   },
 * });
 */
export function defineFunction<
  const Schema extends StandardSchema | JsonSchema = never,
  Messages extends Table = Record<never, Message>,
>(definition: Definition<Schema, Messages>): KrmFunction;

/**
 * Runs a function as the program: a ResourceList from stdin to stdout, `--help` and `--version`. From this call on, what
 * is logged goes to stderr. Given an import, that holds for what the module logs while it loads too.
 * @example
 * void main(import('./function'));
 */
export function main(
  fn: KrmFunction | Promise<{ readonly default: KrmFunction | { readonly default: KrmFunction } }>,
): Promise<void>;

// Without this, a file of declarations exports all of its names.
export {};
