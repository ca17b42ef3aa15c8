import { describe, expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import { edited } from '../../../test/immutable-cases';
import { object, yaml } from '../../../test/objects';
import { committed, packageFiles, WEB } from '../../../test/plans';

const claim = (name) => object(`v1 PersistentVolumeClaim shop/${name}`);

function changed(old, now, name = 'shop') {
  const box = committed(packageFiles(name, old, []));
  return box.write({ [`${name}/objects.yaml`]: yaml(...now) });
}

const usual = () =>
  changed([WEB, claim('data')], [edited(WEB, { 'spec.selector.matchLabels.app': 'b' }), object('v1 Service shop/web')]);

const ACTIONS = `Package shop
  - prune PersistentVolumeClaim shop/data
  ~ update Deployment shop/web
      spec.selector.matchLabels.app
  + create Service shop/web

`;
const SUMMARY = 'Plan: 1 to create, 1 to update, 1 to prune; 1 error, 1 warning.';

test('text has the actions by package and one closing count, and findings on stderr', () => {
  const { stdout, stderr } = usual().run('truce plan');
  expect(stdout).toBe(`${ACTIONS}${SUMMARY}\n`);
  expect(stderr).toMatch(
    /^shop\/objects.yaml:10: error: .*\[immutable-field\]\nshop\/objects.yaml: warning: .*\[destroys-data\]\n$/,
  );
});

test('on a terminal it has colour', () => {
  const { stdout } = usual().run('env -u NO_COLOR TERM=xterm script -qec "truce plan" /dev/null');
  expect(stdout).toContain('\x1b[31m- prune PersistentVolumeClaim shop/data\x1b[39m');
});

test('github annotates the risks', () => {
  const { stdout } = usual().run('truce plan --format github');
  expect(stdout.startsWith(ACTIONS)).toBe(true);
  expect(stdout).toContain('\n::error file=shop/objects.yaml,line=10,title=immutable-field::Deployment shop/web');
});

test('markdown has the risks first', () => {
  const { stdout, stderr } = usual().run('truce plan --format markdown');
  expect(stderr).toBe('');
  expect(stdout.match(/^(#+ .*|- \S+ in \S+)/gm)).toEqual([
    `### ${SUMMARY}`,
    '#### Risks',
    '- **Error** in `shop/objects.yaml:10`:',
    '- Warning in `shop/objects.yaml`:',
    '#### Package shop',
  ]);
});

test('markdown says when no plan could be made', () => {
  const { stdout, status } = usual().run('truce plan --format markdown --base nowhere');
  expect([status, stdout]).toEqual([
    2,
    expect.stringMatching(/^### No plan could be made; 1 error\.\n[^]*unknown-revision/),
  ]);
});

test('in markdown, names stay text', () => {
  const names = [
    '<img src=x>',
    '[a](http://example.com)',
    '@octocat',
    '#12',
    '*a*',
    '`',
    '``` b',
    'a\n```\n# b',
    '</details>',
    'www.example.com',
    'a\\',
    '(a',
    ':smile:',
    'a|b',
    '&amp;',
  ];
  const claims = names.map((name) => edited(claim('a'), { 'metadata.name': name }));
  const { stdout } = changed([WEB, ...claims], [WEB], '<b>_x_ @team').run('truce plan --format markdown');
  const html = new MarkdownIt({ html: true, linkify: true }).render(stdout);
  const tags = new Set(html.match(/(?<=<)\w+/g));
  expect([...tags].sort()).toEqual(['code', 'details', 'h3', 'h4', 'li', 'pre', 'summary', 'ul']);
  expect(html.match(/<\/details>/g)).toHaveLength(1);
  const outsideCode = html.replace(/<code[^]*?<\/code>/g, '');
  expect(outsideCode).not.toMatch(/[@#*`\\|]|:smile|www/);
});

test('markdown folds long lists, and stays within the size of a comment', () => {
  const many = Array.from({ length: 3000 }, (_, number) => claim(`dätä-${number}`));
  const { stdout } = changed([WEB, ...many], [WEB]).run('truce plan --format markdown');
  expect(Buffer.byteLength(stdout)).toBeLessThan(65_536);
  expect(stdout).toContain('<details><summary>3000 to prune</summary>');
  const shown = stdout.match(/^- prune /gm).length;
  expect(stdout).toContain(`No room for ${3000 - shown} more actions`);
  expect(stdout).toMatch(/No room for \d+ more risks/);
});

describe('what many objects have in common', () => {
  const NAMES = ['a', 'b', 'c', 'd', 'e', 'f'];
  const maps = (data) => NAMES.map((name) => object(`v1 ConfigMap shop/${name}`, { data }));

  test('one update is one entry, but for --verbose and JSON, and other changes stand alone', () => {
    const other = (value) => object('v1 ConfigMap shop/other', { data: { other: value } });
    const box = changed([...maps({ key: '1' }), other('1')], [...maps({ key: '2' }), other('2')]);
    expect(box.must('truce plan').stdout).toBe(`Package shop
  ~ update 6 objects: ConfigMap shop/a, ConfigMap shop/b, ConfigMap shop/c and 3 more
      data.key
  ~ update ConfigMap shop/other
      data.other

Plan: 7 to update.
`);
    expect(box.must('truce plan --verbose').stdout.match(/~ update ConfigMap/g)).toHaveLength(7);
    expect(JSON.parse(box.must('truce plan --format json').stdout).actions).toHaveLength(7);
  });

  test('one risk is one finding, which names each object in every format', () => {
    const box = changed([WEB, ...NAMES.map(claim)], [WEB]);
    const objects = NAMES.map((name) => `PersistentVolumeClaim shop/${name}`);
    const { stdout, stderr } = box.must('truce plan');
    expect(stdout.match(/- prune/g)).toHaveLength(6);
    expect(stdout).toContain('6 to prune; 1 warning.');
    expect(stderr.match(/PersistentVolumeClaim shop\/\w/g)).toEqual(objects);
    const { findings } = JSON.parse(box.must('truce plan --format json').stdout);
    expect(findings).toMatchObject([
      { code: 'destroys-data', count: 6, places: objects.map((object) => ({ object })) },
    ]);
    expect(box.must('truce plan --format markdown').stdout.match(/^ {2}- Also in /gm)).toHaveLength(5);
  });
});
