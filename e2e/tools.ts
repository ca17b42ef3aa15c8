import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, chmodSync } from 'node:fs';
import { describe, test } from '@jest/globals';
import { documents, kptfile, yaml } from '../test/objects';
import { ENV, ROOT, Sandbox } from '../test/sandbox';

export const RENDER = 'kpt fn render --allow-exec --truncate-output=false';

export const isInstalled = (tool) => spawnSync('sh', ['-c', `command -v ${tool}`], { env: ENV }).status === 0;

/** jest says nothing about a file whose tests are all skipped, so the reason is printed too. */
export function skip(title, reason, body) {
  process.stderr.write(`SKIP ${title}: ${reason}\n`);
  describe.skip(`${title} (skipped: ${reason})`, body);
}

/** A suite that cannot run here. With REQUIRE_TOOLS set, that is a failure. */
export function cannotRun(title, reason, body) {
  if (!process.env.REQUIRE_TOOLS) return skip(title, reason, body);
  return test(title, () => {
    throw new Error(reason);
  });
}

/**
 * A suite that needs real programs. Without them it is skipped, and its title says why; with REQUIRE_TOOLS set it fails
 * instead, unless all that is missing is kpt, which cannot be installed from a registry.
 */
export function describeWith(tools, title, body) {
  const missing = tools.filter((tool) => !isInstalled(tool));
  if (missing.length === 0) return describe(title, body);
  const reason = `${missing.join(', ')} not on PATH`;
  return missing.every((tool) => tool === 'kpt') ? skip(title, reason, body) : cannotRun(title, reason, body);
}

/** A git repository with the project's files as they are now, committed or not. */
export function projectRepository() {
  const listing = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  const paths = listing.split('\0').filter((path) => path && existsSync(`${ROOT}/${path}`));
  const box = new Sandbox(Object.fromEntries(paths.map((path) => [path, readFileSync(`${ROOT}/${path}`)])));
  for (const path of paths) chmodSync(box.path(path), statSync(`${ROOT}/${path}`).mode);
  box.must('git init -q && git add . && git commit -qm project');
  return box;
}

/** The environment in which Helm keeps everything in the sandbox. `plugin install` goes by the data folder alone. */
export function helmHome(box) {
  return {
    HELM_DATA_HOME: box.path('.helm/data'),
    HELM_PLUGINS: box.path('.helm/data/plugins'),
    HELM_CACHE_HOME: box.path('.helm/cache'),
    HELM_CONFIG_HOME: box.path('.helm/config'),
  };
}

export const MAX_FETCHED_PACKAGES = 80;

/** How many packages npm has fetched into a cache that was empty. */
export function fetchedPackages(cache) {
  return cache.must(`npm cache ls --cache ${cache.dir}`).stdout.match(/request-cache:.*\.tgz$/gm).length;
}

/** The objects in each file. kpt drops an empty `annotations` from any file, which changes no meaning. */
export function objectsByFile(box) {
  const read = (text) => documents(text.replace(/^ {2}annotations: \{\}\n/gm, ''));
  return Object.fromEntries(Object.entries(box.files()).map(([path, text]) => [path, read(text)]));
}

/** Takes out a package's own pipelines, and gives it a root Kptfile with these steps. */
export function withPipeline(box, steps) {
  for (const [path, text] of Object.entries(box.files())) {
    if (path.endsWith('Kptfile')) box.write({ [path]: text.replace(/^pipeline:.*\n(?:[ -].*\n|\n)*/m, '') });
  }
  return box.write({ Kptfile: yaml(kptfile('probe', steps)) });
}

/** The lines that one folder has more and fewer than another, trimmed, with their sign. */
export function changedLines(before, after, ...excluded) {
  const excludes = excluded.map((name) => `-x ${name}`).join(' ');
  const { stdout } = before.run(`diff -rN --minimal ${excludes} . ${after.dir}`);
  return (stdout.match(/^[<>].*/gm) ?? []).map((line) => `${line[0] === '>' ? '+' : '-'}${line.slice(1).trim()}`);
}
