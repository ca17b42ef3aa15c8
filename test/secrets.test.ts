/** A marker stands wherever a secret may, and must come out nowhere. */
import { describe, expect, test } from '@jest/globals';
import { kptfile, MANAGED_BY, object, yaml } from './objects';
import { Sandbox } from './sandbox';

const MARKER = 'hush-hush';
const OWNED = 'krm-truce/controller-owned';

const secret = (title, value) =>
  object(`v1 Secret ${title}`, { data: { a: value }, stringData: { b: value } }, { annotations: { c: value } });
const database = (value) => object('example.com/v1 Database shop/db', { spec: { password: value } });
const pod = (value) =>
  object('v1 Pod shop/web', { spec: { containers: [{ env: [{ name: 'API_TOKEN', value }], name: 'web' }] } });
const hooks = (title, path, metadata) =>
  object(`example.com/v1 Hooks ${title}`, { spec: { hooks: [{ path, to: 'a' }] } }, metadata);
const notes = (value) => object('v1 ConfigMap shop/notes', { data: { a: value } }, { labels: { [MANAGED_BY]: value } });

const OWNS_HOOKS = { annotations: { [OWNED]: 'spec.hooks[].to' } };
const TRACKED = {
  'p/secret.yaml': yaml(secret('child/tracked', MARKER)),
  'p/database.yaml': yaml(database(MARKER)),
  'p/pod.yaml': yaml(pod(MARKER)),
  'p/hooks.yaml': yaml(hooks('shop/a', `/hook?token=${MARKER}`, OWNS_HOOKS)),
};
const IGNORED = {
  'p/db.dec.yaml': yaml(secret('shop/ignored', MARKER), notes(MARKER), hooks('shop/b', MARKER, OWNS_HOOKS)),
};

/** Another manager has changed each field, to a value that is just as secret. */
function liveObjects() {
  const value = `${MARKER}-live`;
  const taken = (item, fieldsV1) => ({
    ...item,
    metadata: { ...item.metadata, managedFields: [{ manager: 'rotator', operation: 'Update', fieldsV1 }] },
  });
  const ofSecret = { 'f:data': { 'f:a': {} }, 'f:metadata': { 'f:annotations': { 'f:c': {} } } };
  const ofContainer = { 'f:env': { 'k:{"name":"API_TOKEN"}': { 'f:value': {} } } };
  return yaml(
    taken(secret('child/tracked', value), ofSecret),
    taken(database(value), { 'f:spec': { 'f:password': {} } }),
    taken(pod(value), { 'f:spec': { 'f:containers': { 'k:{"name":"web"}': ofContainer } } }),
    taken(notes(value), { 'f:data': { 'f:a': {} } }),
  );
}

function repository() {
  const propagate = { exec: 'truce-propagate-objects', configMap: { types: 'Secret,ConfigMap' } };
  const box = new Sandbox({
    '.gitignore': '*.dec.yaml\nlive.txt\n',
    'live.txt': liveObjects(),
    'app.yaml': yaml(object('argoproj.io/v1alpha1 Application app', { spec: { project: 'a' } })),
    'p/Kptfile': yaml(kptfile('shop', [propagate, 'generate-inventory', 'set-managed-by'])),
    'p/namespaces.yaml': yaml(
      object('v1 Namespace shop'),
      object('v1 Namespace child'),
      object('hnc.x-k8s.io/v1alpha2 HierarchyConfiguration child/hierarchy', { spec: { parent: 'shop' } }),
    ),
    ...IGNORED,
  });
  box.must('git init -q && git add . && git commit -qm first');
  box.write({ ...TRACKED, 'p/hooks.yaml': yaml(hooks('shop/a', '/hook', OWNS_HOOKS)) });
  box.must('git add . && git commit -qm second');
  return box.write(TRACKED);
}

const IGNORED_FILE = 'p/db.dec.yaml';

describe('the marker is in no output, and in no other file that git would track', () => {
  // Each has a sign that the command has come to the secrets, and says whether it takes --diff.
  test.each([
    ['render', 'p/secret.yaml', true],
    [`eval set-managed-by,strip-retained-fields,propagate-objects p`, 'p/secret.yaml', true],
    [`eval set-managed-by ${IGNORED_FILE}`, 'other-manager', true],
    ['owners p --live live.txt --write', '4 fields contested', true],
    [`owners ${IGNORED_FILE} --live live.txt --write`, '1 field contested', true],
    ['ignore-rules p --into app.yaml', 'jqPathExpressions', true],
    [`ignore-rules ${IGNORED_FILE} --into app.yaml`, 'jqPathExpressions', true],
    ['init p --steps disable-status', 'p/Kptfile', true],
    ['plan --base HEAD', 'spec.hooks', false],
    ['plan --base HEAD~', 'child/tracked', false],
    ['audit', '1 package', false],
  ])('truce %s', (words, sign, takesDiff) => {
    const box = repository();
    const formats = ['text', 'json', 'github', ...(words.startsWith('plan') ? ['markdown'] : [])];
    const flags = [...(takesDiff ? ['--diff', '--diff --verbose'] : []), '--verbose', ''];
    const lines = flags.flatMap((flag) => formats.map((format) => `truce ${words} --format ${format} ${flag}`));
    // The files are put back, so that every run has something to write.
    const search = `git grep --untracked -l ${MARKER} | sed 's/^/holder: /'`;
    const restore = 'git checkout -q . && git clean -qfd && cp ../$$.saved p/db.dec.yaml';
    const start = 'git add . && cp p/db.dec.yaml ../$$.saved';
    const { output } = box.run([start, ...lines.flatMap((line) => [line, search, restore])].join('\n'));
    expect(output).toContain(sign);
    expect(output).not.toContain(MARKER);
    expect(new Set(output.match(/(?<=^holder: ).*/gm))).toEqual(new Set(Object.keys(TRACKED)));
  });

  test.each(['argocd', 'flux'])('truce ignore-rules --for %s', (syncer) => {
    const box = repository();
    for (const path of ['p', IGNORED_FILE]) {
      const { output } = box.must(`truce ignore-rules ${path} --for ${syncer} --verbose`);
      expect(output).toContain('Hooks');
      expect(output).not.toContain(MARKER);
    }
  });

  test.each(['text', 'json', 'github'])('a stream with --diff, as %s', (format) => {
    const line = `truce eval set-managed-by - --diff --verbose --format ${format}`;
    const { stdout, stderr } = new Sandbox().must(line, Object.values(TRACKED).join('---\n'));
    expect(stdout).toBe('stdin would change.\n');
    expect(stderr).toContain('patch-withheld');
    expect(stderr).not.toContain(MARKER);
  });

  test.each([`!${MARKER}!{ x`, `*${MARKER}`, `"${MARKER}`, `${MARKER}: x: y`])(
    'the error for the value %s',
    (value) => {
      const box = new Sandbox({ 'a.yaml': `apiVersion: v1\nkind: Secret\ndata:\n  a: ${value}\n` });
      const { output } = box.run('truce eval set-managed-by a.yaml');
      expect(output).toContain('invalid-yaml');
      expect(output).not.toContain(MARKER);
    },
  );
});

describe('a snapshot', () => {
  const SNAPSHOT = 'truce snapshot --cluster east';

  test('has no marker', () => {
    const live = [secret('shop/a', MARKER), database(MARKER), pod(MARKER)];
    const { output } = new Sandbox().must(SNAPSHOT, yaml(...live));
    expect(output).toContain('API_TOKEN');
    expect(output).not.toContain(MARKER);
  });

  test.each(['spec.password', 'spec'])('neither changes nor removes a retained %s for want of it', (path) => {
    const annotations = { [OWNED]: path, 'krm-truce/retained': path };
    const text = yaml(object('example.com/v1 Database shop/db', { spec: { password: 'old' } }, { annotations }));
    const box = new Sandbox({ 'db.yaml': text });
    box.must(`${SNAPSHOT} > live.yaml`, yaml(database(MARKER)));
    expect(box.must('truce eval retain-live-fields').stderr).toContain('secret-not-in-snapshot');
    expect(box.read('db.yaml')).toBe(text);
  });
});

describe('--diff', () => {
  const plain = (body = '') => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n${body}`;
  const FAR = '  a: b\n  c: d\n  e: f\n';
  const diff = (box, words = '') => box.must(`truce eval set-managed-by --diff ${words}`);

  test('leaves a file out, says so even when quiet, and still gives a patch for the others', () => {
    const box = new Sandbox({ 'a.yaml': plain(FAR), 'b.yaml': yaml(secret('b', MARKER)) });
    const { stdout, stderr } = diff(box, '--quiet');
    expect(stderr).toMatch(/^b\.yaml: warning: left out .* Secret b metadata\.labels\['app.*\[patch-withheld\]\n$/);
    expect(box.must('git apply --numstat', stdout).stdout).toBe('2\t0\ta.yaml\n');
    expect(JSON.parse(diff(box, '--format json').stdout).changes).toEqual([
      { file: 'a.yaml', action: 'update', written: false, diff: stdout },
      { file: 'b.yaml', action: 'update', written: false },
    ]);
  });

  test.each([
    ['a credential as context', plain(`  a: b\n  password: ${MARKER}\n`)],
    ['a comment', plain(`  # password: ${MARKER}\n${FAR}`)],
    ['an overruled key', plain(`  password: ${MARKER}\n${FAR}  password: ''\n`)],
    ['any line of an embedded file with a credential', plain(`  a: |\n    ${MARKER}\n    more\n    token=x\n`)],
    [
      'the end of the Secret above',
      `${yaml(secret('b', 'x')).replace('metadata:', `metadata:\n  labels: {${MANAGED_BY}: kpt}`)}  # before\n  # was ${MARKER}\n---\nmetadata: {name: a}\napiVersion: v1\nkind: ConfigMap\n`,
    ],
  ])('does not show %s', (_, text) => {
    for (const ending of ['\n', '\r\n']) {
      const { stdout, stderr } = diff(new Sandbox({ 'a.yaml': text.replaceAll('\n', ending) }));
      expect(stdout).toBe('');
      expect(stderr).toContain('patch-withheld');
    }
  });

  test('shows a patch that stays clear of the secrets in its file', () => {
    const text = `${plain(`${FAR}  password: ${MARKER}\n`)}---\n${yaml(secret('b', MARKER))}`;
    const { stdout, output } = diff(new Sandbox({ 'a.yaml': text }), '-- exclude=Secret');
    expect(stdout).toContain('+  labels:');
    expect(output).not.toContain(MARKER);
  });

  test("does not show a Secret's copy when it is made, nor when it is deleted", () => {
    const box = repository().write({ 'p/source.yaml': yaml(secret('shop/source', MARKER)) });
    const made = box.must('truce render --diff').output;
    box.must('truce render && rm p/source.yaml');
    const deleted = box.must('truce render --diff').output;
    expect(made).toContain('Secret child/source (new)');
    expect(deleted).toContain('Secret child/source (deleted)');
    expect(made + deleted).not.toContain(MARKER);
  });
});
