/** Scratch folders, and real programs run in them. */
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { afterAll } from '@jest/globals';

export const ROOT = resolve(__dirname, '..');

const base = realpathSync(mkdtempSync(join(tmpdir(), 'truce-test-')));
afterAll(() => rmSync(base, { recursive: true, force: true }));

export const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^(GIT_|npm_|MAKE|KUBE)/.test(key))),
  PATH: [join(ROOT, 'dist'), join(ROOT, '.tools/bin'), process.env.PATH].join(delimiter),
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
  KPT_DISABLE_ATTRIBUTION: 'true',
  // No test may reach a cluster that the developer has configured.
  KUBECONFIG: join(base, 'no-kubeconfig'),
};

export class Sandbox {
  dir = mkdtempSync(join(base, 'case-'));
  env = { ...ENV };

  constructor(files = {}) {
    this.write(files);
  }

  /** A writable copy of a folder, which is given from the top of the project. */
  static copyOf(folder) {
    const source = resolve(ROOT, folder);
    const paths = readdirSync(source, { recursive: true }).filter((path) => statSync(join(source, path)).isFile());
    return new Sandbox(Object.fromEntries(paths.map((path) => [path, readFileSync(join(source, path))])));
  }

  clone() {
    const copy = new Sandbox();
    cpSync(this.dir, copy.dir, { recursive: true });
    copy.env = { ...this.env };
    return copy;
  }

  path(file) {
    return join(this.dir, file);
  }

  write(files) {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
    return this;
  }

  read(file) {
    return readFileSync(this.path(file), 'utf8');
  }

  edit(file, from, to) {
    const text = this.read(file).replace(from, to);
    if (text === this.read(file)) throw new Error(`${file} does not hold ${from}`);
    return this.write({ [file]: text });
  }

  remove(file) {
    rmSync(this.path(file), { recursive: true });
  }

  /** Every file's text by its path. */
  files() {
    const paths = readdirSync(this.dir, { recursive: true }).filter((path) => !/(^|\/)\.git\//.test(path));
    const isFile = (path) => statSync(this.path(path), { throwIfNoEntry: false })?.isFile();
    return Object.fromEntries(
      paths
        .filter(isFile)
        .sort()
        .map((path) => [path, this.read(path)]),
    );
  }

  /** Runs a shell line. */
  run(line, input = '') {
    const options = { cwd: this.dir, env: this.env, input, encoding: 'utf8', maxBuffer: 2 ** 30, timeout: 170_000 };
    const { status, stdout, stderr } = spawnSync('bash', ['-o', 'pipefail', '-c', line], options);
    return { status, stdout, stderr, output: stdout + stderr };
  }

  /** Like `run`, for a line that has to succeed. */
  must(line, input = '') {
    const result = this.run(line, input);
    if (result.status !== 0) throw new Error(`${line} exited with ${result.status}:\n${result.output}`);
    return result;
  }
}
