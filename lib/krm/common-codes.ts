/** The codes that messages of several tables share. */
import { oneCode } from './message-table';

export const usage = oneCode('usage', 'error', {
  cause: 'The command line has a word that the command does not take, or lacks one that it needs.',
  cure: 'Correct it as the message says. `--help` shows the forms and options of each command.',
});

export const invalidSetting = oneCode('invalid-setting', 'error', {
  cause: "A function's config has the wrong kind or shape, or a setting has a value that it does not take.",
  cure: 'Correct it by the [forms of a config](settings.md#config). `truce eval NAME --help` shows what each setting takes.',
});

export const inputEmpty = oneCode('input-empty', 'error', {
  cause: 'The input holds no objects, usually because the command that was to print them has failed.',
  cure: 'Run that command by itself. A chart has to come through `helm template`.',
});

export const notAManifest = oneCode('not-a-manifest', 'error', {
  cause: 'The input holds something without `apiVersion` or `kind`, such as a table or an error message.',
  cure: 'See that its command has succeeded and prints only objects, as kubectl does with `-o yaml`.',
});

export const tooLarge = oneCode('input-too-large', 'error', {
  cause: 'A file, a package, stdin, a namespace tree or the number of its copies is beyond its [limit](limits.md).',
  cure: 'Split it. For fewer copies, narrow `types`.',
});

export const notUtf8 = oneCode('not-utf8', 'error', {
  cause: 'A file or stdin is UTF-16, or has bytes that are not UTF-8.',
  cure: 'Save it as UTF-8.',
});

export const invalidYaml = oneCode('invalid-yaml', 'error', {
  cause: 'Text whose objects are needed does not parse, or is beyond a [limit](limits.md).',
  cure: 'Correct it. If a file is no manifest, name it or its chart in `.krmignore`.',
});

export const fileInTheWay = oneCode('file-in-the-way', 'error', {
  cause: 'A new object belongs at a path that is ignored, holds something else, or is [never edited](layout.md#roles).',
  cure: 'Move that file away, or stop ignoring it.',
});

export const notCheckedOut = oneCode('not-checked-out', 'error', {
  cause: 'A sparse checkout leaves out a file or folder that has to change.',
  cure: 'Add it with `git sparse-checkout add`, or give `truce` only the folders that you have.',
});

export const partialPackage = oneCode('partial-package', 'error', {
  cause:
    '`generate-inventory` or `propagate-objects` got selectors, single files or a folder inside a package, or the package has a submodule that is not checked out. It would add a second inventory, list too few members, or delete good copies.',
  cure: 'Give it the whole root package, with its submodules; `propagate-objects` has its own `include` and `exclude`.',
});

export const internalError = oneCode('internal-error', 'error', {
  cause: 'A fault in krm-truce.',
  cure: 'Please report it with the input, and exclude those objects meanwhile.',
});
