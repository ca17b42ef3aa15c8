/** What is known from the shortlisted kustomizations, against what is known from parsing all. */
import { basename, dirname, join, relative } from 'node:path';
import { expect, test } from '@jest/globals';
import { repository } from '../../../test/git-states';
import { Dice } from '../../../test/random-yaml';
import { Sandbox } from '../../../test/sandbox';
import { ELSEWHERE, FILES, FOLDERS, tangledRepository } from '../../../test/tangled-kustomizations';
import { memoized } from '../../krm';
import { Workshop } from '../builds/workshop';
import { SnapshotView } from '../git/snapshot-view';
import { RepositoryFiles } from '../repository-files';
import { Kustomizations } from './graph';

const SEEDS = Array.from({ length: Number(process.env.OVERLAY_TREES ?? 16) }, (_, seed) => seed);

const pathsOf = (kustomizations) => kustomizations.map(({ path }) => path);

const QUESTIONS = {
  below: (graph, path) => pathsOf(graph.among((each) => each.startsWith(path))),
  input: (graph, path) => graph.inputAt(path)?.kustomization.path,
  isResource: (graph, path) => graph.isListedAsResource(path),
  commenter: (graph, path) => graph.oneCommentingOut(path)?.path,
  unreadable: (graph, path) => graph.unreadableOneNaming(path)?.path,
  roots: (graph, path) => pathsOf(graph.rootsIncluding(path)),
  builtWith: (graph, path) => graph.filesBuiltWith([path], []),
};

const repositoryOf = memoized((seed) => ({
  top: tangledRepository(new Dice(seed * 7919 + 1)),
  views: [false, true].map((staged) => new SnapshotView({ staged })),
}));

test.each(SEEDS)('no kustomization is missed in repository %i', (seed) => {
  const { top, views } = repositoryOf(seed);
  for (const view of views) {
    const whole = Object.assign(new RepositoryFiles(view, top, []), { shortlist: () => undefined });
    for (const path of [...FILES, ...FOLDERS, ...ELSEWHERE].map((each) => join(top, each))) {
      // A graph that has been asked much gives up on shortlists, so each path has a new one.
      const answersBy = (files) => {
        const graph = new Kustomizations(files);
        const answers = Object.entries(QUESTIONS).map(([name, ask]) => [name, ask(graph, path)]);
        return { staged: view.isStaged, path, ...Object.fromEntries(answers) };
      };
      expect(answersBy(new RepositoryFiles(view, top, []))).toEqual(answersBy(whole));
    }
  }
});

test.each(SEEDS)('no build that reads a file is missed in repository %i', async (seed) => {
  const { top, views } = repositoryOf(seed);
  for (const view of views) {
    const workshop = new Workshop({ top, trees: [view], allowsNetwork: false });
    for (const folder of new RepositoryFiles(view, top, []).kustomizationPaths().map(dirname)) {
      const build = (site) =>
        site.kustomize({ source: site.checkOut({ path: '.' }), folder: relative(top, folder), enablesHelm: true });
      for (const file of (await workshop.trace(view, build)).files) {
        const building = new RepositoryFiles(view, top, []).shortlist().mayBuildWith([file]);
        expect({ folder, file, isListed: building?.map(dirname).includes(folder) ?? true }).toMatchObject({
          isListed: true,
        });
      }
    }
  }
});

test('the ways that the dice seldom take alone are on the list, and nothing else is', () => {
  const file = "apps/it's web/x.yaml";
  const patching = (path) => `patches:\n- path: ${path}\n`;
  const box = new Sandbox({ [`repo/${file}`]: '', 'repo/sites/other/kustomization.yaml': patching('x.yaml') });
  const ways = {
    'doubled quote': patching(`'../../apps/it''s web/x.yaml'`),
    'folded line': patching(`../../apps/it's\n    web/x.yaml`),
    'UTF-16': Buffer.from(patching(`../../${file}`), 'utf16le'),
    'untracked link': patching('../../short/x.yaml'),
    'absolute path to a link outside': patching(box.path('outside/x.yaml')),
    'dependency of a chart': 'helmCharts: [{name: parent}]\n',
  };
  for (const [way, text] of Object.entries(ways)) box.write({ [`repo/sites/${way}/kustomization.yaml`]: text });
  box.must('ln -s repo/apps/* outside && cd repo && git init -q && git add -A && ln -s apps/* short');
  const files = new RepositoryFiles(new SnapshotView(), box.path('repo'), []);
  const listed = files.shortlist().mayName(box.path(`repo/${file}`));
  expect(listed.map((path) => basename(dirname(path))).sort()).toEqual(Object.keys(ways).sort());
});

test('a file of an ignored clone is followed through the kustomizations of that', () => {
  const box = repository({ '.gitignore': 'clone', 'sites/eu/kustomization.yaml': 'resources: [../../clone/top]\n' });
  box.write({ 'clone/top/kustomization.yaml': 'resources: [../base/x.yaml]\n' }).must('git -C clone init -q');
  const graph = new Kustomizations(new RepositoryFiles(new SnapshotView(), box.dir, []));
  expect(pathsOf(graph.rootsIncluding(box.path('clone/base/x.yaml')))).toEqual([
    box.path('sites/eu/kustomization.yaml'),
  ]);
});

test('a kustomization that git does not list is found through the one that leads to it', () => {
  const box = new Sandbox({ 'repo/kustomization.yaml': 'resources: [../base]\n', 'base/kustomization.yaml': '{}\n' });
  box.must('git -C repo init -q');
  const graph = new Kustomizations(new RepositoryFiles(new SnapshotView(), box.path('repo'), []));
  expect(pathsOf(graph.among((path) => path.startsWith(box.path('base'))))).toEqual([
    box.path('base/kustomization.yaml'),
  ]);
});

function amongOverlays() {
  const overlays = Array.from({ length: 20 }, (_, number) => [
    `sites/s${number}/kustomization.yaml`,
    `# https://example.com/schema\nresources: [../../apps/${number === 7 ? 'web' : 'db'}/base]\n`,
  ]);
  const box = repository({
    ...Object.fromEntries(overlays),
    'apps/web/base/kustomization.yaml': 'resources: [a.yaml]\n',
  });
  const parsed = new Map();
  return { box, parsed, files: new RepositoryFiles(new SnapshotView({ staged: true }), box.dir, [], [], parsed) };
}

test('only the kustomizations that mention the way to a file are parsed', () => {
  const { box, parsed, files } = amongOverlays();
  const [base, overlay] = ['apps/web/base', 'sites/s7'].map((folder) => box.path(`${folder}/kustomization.yaml`));
  expect(pathsOf(new Kustomizations(files).rootsIncluding(box.path('apps/web/base/a.yaml')))).toEqual([overlay]);
  expect([...parsed.keys()]).toEqual([base, overlay]);
});

test('the builds that may read a file are followed upwards, and no further', () => {
  const { box, files } = amongOverlays();
  const folders = new Kustomizations(files).foldersBuildingWith([box.path('apps/web/base/a.yaml')]);
  expect(folders).toEqual([box.path('apps/web/base'), box.path('sites/s7')]);
});

test('the texts are not searched again for each of many folders', () => {
  const { box, files } = amongOverlays();
  const lists = Array.from({ length: 500 }, (_, number) => files.shortlist().mayName(box.path(`other/${number}`)));
  expect(lists[0]).toEqual([]);
  expect(lists.filter(Boolean).length).toBeLessThan(100);
});
