/** What a command says of itself. Parsing, help and shell completion all read this. */
import type { Exit } from './exit';

export interface Option {
  /** Without the dashes. */
  readonly name: string;
  /** What help calls its value, as in `REF`. A flag takes none. */
  readonly value?: string;
  /** For a shell to complete: the value is a list with commas, or a function's setting as `NAME.key=value`. */
  readonly form?: 'list' | 'setting';
  /** The only values that it takes. Any other is refused. */
  readonly choices?: readonly string[];
  /** Values for a shell to offer, where the command checks them itself. */
  readonly offers?: () => readonly string[];
  readonly help: string;
}

/** What a command's other words are, for a shell to complete. Unless it says otherwise, they are paths. */
interface Operands {
  /** What the first one is instead: the names of functions, whose settings then follow `--`, or one of these words. */
  readonly first?: 'functions' | readonly string[];
  /** The name of the function whose settings always follow `--`. */
  readonly settingsOf?: string;
  readonly takesPaths?: false;
}

export interface Arguments {
  readonly positionals: readonly string[];
  /** What follows `--`. */
  readonly rest: readonly string[];
  readonly flags: ReadonlySet<string>;
  readonly values: ReadonlyMap<string, string>;
  /** For an option that may be repeated. `values` has only the last. */
  readonly allValues: ReadonlyMap<string, readonly string[]>;
}

export interface Command {
  /** One line for the list of commands. */
  readonly summary: string;
  /** Its forms, as they are typed. */
  readonly synopses: readonly string[];
  readonly description: string;
  readonly options: readonly Option[];
  readonly operands?: Operands;
  /** What `--help` prints instead, if the other arguments call for something more specific. */
  readonly help?: (args: Arguments) => string | undefined;
  readonly run: (args: Arguments) => Exit | Promise<Exit>;
}
