/** Builds from a repository's files with real kustomize, kubectl and Helm, and from servers on loopback. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { fileAt, fileOfText } from '../lib/appliers/source';
import { toJson } from '../lib/yaml';
import { documents, object, yaml } from '../test/objects';
import { Sandbox } from '../test/sandbox';
import { Change, committed, helmOf, kustomizeOf, THE_REPOSITORY } from '../test/workshop';
import { describeWith, helmHome } from './tools';

const map = (name, rest) => yaml(object(`v1 ConfigMap ${name}`, rest));
const chart = (name, rest) => yaml({ apiVersion: 'v2', name, version: '1.0.0', ...rest });
const TEMPLATE = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: "{{ .Release.Name }}-{{ .Chart.Name }}"}\n';
const ONLINE = { allowsNetwork: true };

const { PATH } = process.env;
afterEach(() => void (process.env.PATH = PATH));

/** Leaves only git and these programs on the PATH, each under its key. The returned function counts their runs. */
function onlyPrograms(programs) {
  const bin = new Sandbox({ runs: '' });
  const pathOf = (program) => bin.must(`command -v ${program}`).stdout.trim();
  symlinkSync(pathOf('git'), bin.path('git'));
  for (const [name, program] of Object.entries(programs)) {
    bin.write({
      [name]: `#!/bin/sh\necho >>${bin.path('runs')}\nPATH='${bin.env.PATH}' exec ${pathOf(program)} "$@"\n`,
    });
    bin.must(`chmod +x ${name}`);
  }
  process.env.PATH = bin.dir;
  return () => bin.read('runs').length;
}

/** Serves a folder's files, which is all that git and Helm need of a server. */
const served = new Sandbox();
let requests = 0;
let url;
const server = createServer((request, response) => {
  requests++;
  const file = served.path(new URL(request.url, url).pathname);
  response.statusCode = existsSync(file) ? 200 : 404;
  response.end(existsSync(file) ? readFileSync(file) : '');
});
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}`;
});
beforeEach(() => void (requests = 0));
afterAll(() => server.close());

const OVERLAY = {
  'base/kustomization.yaml': 'resources: [a.yaml]\n',
  'base/a.yaml': map('a'),
  'app/kustomization.yaml': `namespace: &team shop
resources: [../base]
components: [../extra]
commonAnnotations: {team: *team, greeting: "grüß dich 🙂"}
configMapGenerator:
- {name: settings, files: [logo.bin], literals: [a=b]}
transformers:
- prefix.yaml
- |
  {apiVersion: builtin, kind: PatchTransformer, metadata: {name: patch}, path: patch.yaml}
`,
  'app/logo.bin': Buffer.from([0, 255]),
  'app/prefix.yaml': yaml(
    object('builtin PrefixTransformer x', { prefix: 'x-', fieldSpecs: [{ path: 'metadata/name' }] }),
  ),
  'app/patch.yaml': map('a', { data: { patched: 'yes' } }),
  'extra/kustomization.yaml': 'kind: Component\nresources: [b.yaml]\n',
  'extra/b.yaml': map('b'),
};

for (const [program, command] of [
  ['kustomize', 'kustomize build'],
  ['kubectl', 'kubectl kustomize'],
]) {
  describeWith([program], `a kustomization, with ${command}`, () => {
    let runs;
    beforeEach(() => void (runs = onlyPrograms({ [program]: program })));

    async function expectAsInPlace(box, folder) {
      const objects = await new Change(box).build(kustomizeOf(folder));
      const inPlace = box.must(`${command} --load-restrictor=LoadRestrictionsNone ${folder}`).stdout;
      expect(objects.map(({ node }) => toJson(node))).toEqual(documents(inPlace));
    }

    test('gives what the program gives in place, with each object in its file', async () => {
      const box = committed(OVERLAY);
      await expectAsInPlace(box, 'app');
      expect(await new Change(box).located(kustomizeOf('app'))).toEqual([
        'ConfigMap shop/x-a in base/a.yaml',
        'ConfigMap shop/x-b in extra/b.yaml',
        expect.stringMatching(/^ConfigMap shop\/x-settings-\w+ in app\/kustomization.yaml$/),
      ]);
      expect(box.must('git status --porcelain --ignored').stdout).toBe('');
    });

    test('keeps the origins that the kustomization itself asks for', async () => {
      const asking = 'resources: [../base]\nbuildMetadata: [originAnnotations]\n';
      await expectAsInPlace(committed({ ...OVERLAY, 'app/kustomization.yaml': asking }), 'app');
    });

    test('follows links to bases and components', async () => {
      const box = committed({
        ...OVERLAY,
        'base/kustomization.yaml': 'resources: [../extra/../base/a.yaml]\n',
        'app/kustomization.yaml': 'resources: [to-base]\ncomponents: [to-extra]\n',
      });
      box.must('ln -s ../base app/to-base && ln -s ../extra app/to-extra');
      await expectAsInPlace(box, 'app');
      await expectAsInPlace(box, 'app/to-base');
    });

    test('runs once for both sides unless a file differs, and gives new objects each time', async () => {
      const change = new Change(committed(OVERLAY).write({ 'extra/b.yaml': map('c') }));
      const [[was], [is]] = await Promise.all(
        ['before', 'after'].map((side) => change.build(kustomizeOf('base'), side)),
      );
      was.set(['metadata', 'name'], 'edited');
      expect([is.name, runs()]).toEqual(['a', 1]);
      for (const side of ['before', 'after']) await change.build(kustomizeOf('app'), side);
      expect(runs()).toBe(3);
    });

    test.each([
      [{ 'base/a.yaml': `${map('a')}---\n${map('a')}` }, /already registered id: ConfigMap.*a/],
      [{ 'base/a.yaml': 'a: [' }, /a\.yaml/],
      [{ 'base/kustomization.yaml': 'resources: [../app]' }, /cycle detected/],
      [{ 'app/kustomization.yaml': 'kind: Kustomization' }, /is empty/],
      [{ 'app/kustomization.yaml': 'resorces: []' }, /unknown field "resorces"/],
      [
        { 'base/a.yaml': yaml({ apiVersion: 'v1', kind: 'Secret', stringData: { a: 'hunter2' } }) },
        /missing metadata.name/,
      ],
      [{ 'app/kustomization.yaml': 'secretGenerator: [{name: a, literals: [hunter2]}]' }, /literal/],
      [
        { 'app/kustomization.yaml': 'secretGenerator: [{name: a, envs: [e]}]', 'app/e': 'a=hunter2\na=hunter2' },
        /repeats the key/,
      ],
    ])('is broken by %j, and says so on one line with no secret', async (files, reason) => {
      const fault = await new Change(committed({ ...OVERLAY, ...files })).fault(kustomizeOf('app'));
      expect(fault).toMatch(reason);
      expect(fault).toMatch(/^broken: kustomize fails: (?!.*(hunter2|truce-)).{1,310}$/);
    });

    test.each([
      ['*hunterstar', /unknown anchor '…'/],
      ['*hun', /unknown anchor '…'/],
      ['!!int hunterstar', /cannot decode/],
      ['{{hunterstar}}', /invalid map key/],
      ['{hunter, hunter}', /already defined/],
    ])("shows no piece of a Secret's value %s, which lacks its quotes", async (value, reason) => {
      const secret = `${yaml(object('v1 Secret a'))}stringData:\n  p: ${value}\n`;
      const fault = await new Change(committed({ ...OVERLAY, 'base/a.yaml': secret })).fault(kustomizeOf('base'));
      expect(fault).toMatch(reason);
      expect(fault).not.toContain('hun');
    });

    test('does not read a file that only another YAML parser would find named', async () => {
      const outside = new Sandbox({ 'a.yaml': map('outside') }).path('a.yaml');
      for (const text of [
        `resources: []\n<<: {resources: [${outside}]}`,
        `namespace: a #\u2028resources: [${outside}]`,
      ]) {
        const change = new Change(committed({ 'kustomization.yaml': text }));
        expect(await change.located(kustomizeOf('.')).catch(() => [])).toEqual([]);
      }
    });

    test('builds a long list in parts, unless one part could change or repeat another', async () => {
      const maps = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`${at}.yaml`, map(`map-${at}`)]));
      const listing = (first, last) => ({
        'kustomization.yaml': yaml({ resources: [first, ...Object.keys(maps), last] }),
      });
      const pod = yaml(object('v1 Pod a', { spec: { volumes: [{ name: 'a', configMap: { name: 'a' } }] } }));
      const box = committed({ ...OVERLAY, ...maps, ...listing('pod.yaml', 'base'), 'pod.yaml': pod });
      const objects = (await new Change(box).build(kustomizeOf('.'))).map(({ node }) => toJson(node));
      expect([objects.length, runs()]).toEqual([152, 2]);
      expect(objects).toEqual(expect.arrayContaining(documents(box.must(`${command} .`).stdout)));

      await expectAsInPlace(box.edit('base/kustomization.yaml', /$/, 'namePrefix: x-'), '.');
      box.write(listing('base/a.yaml', 'base/a.yaml'));
      expect(await new Change(box).fault(kustomizeOf('.'))).toMatch(/^broken: .*already registered/);
    });

    test('builds an encrypted Secret as it is', async () => {
      const encrypted = {
        data: { a: 'ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:str]' },
        sops: { version: '3.9.0' },
      };
      await expectAsInPlace(committed({ ...OVERLAY, 'base/a.yaml': yaml(object('v1 Secret a', encrypted)) }), 'base');
    });

    test('fetches a file only when it may, and a failure to fetch does not break the unit', async () => {
      served.write({ 'remote.yaml': map('remote') });
      const naming = (name) => committed({ 'kustomization.yaml': yaml({ resources: [`${url}/${name}`] }) });
      expect(await new Change(naming('remote.yaml')).fault(kustomizeOf('.'))).toMatch(/--allow-network/);
      expect(requests).toBe(0);
      expect(await new Change(naming('remote.yaml'), ONLINE).located(kustomizeOf('.'))).toEqual([
        'ConfigMap remote in undefined',
      ]);
      expect(await new Change(naming('gone.yaml'), ONLINE).fault(kustomizeOf('.'))).toMatch(
        /^out-of-reach: .* could not fetch/,
      );
    });

    test('fetches a base from a git server', async () => {
      const root = dirname(committed(OVERLAY).dir);
      const library = committed(OVERLAY).dir.slice(root.length);
      const gitServer = createServer((request, response) => serveGit(root, request, response));
      await once(gitServer.listen(0, '127.0.0.1'), 'listening');
      const at = (ref) => {
        const base = `http://127.0.0.1:${gitServer.address().port}${library}//base?ref=${ref}`;
        return new Change(committed({ 'kustomization.yaml': yaml({ resources: [base] }) }), ONLINE);
      };
      try {
        expect(await at('main').located(kustomizeOf('.'))).toEqual(['ConfigMap a in undefined']);
        expect(await at('gone').fault(kustomizeOf('.'))).toMatch(/^out-of-reach: .* could not fetch/);
      } finally {
        gitServer.close();
      }
    });
  });
}

/** git's own CGI program, since a shallow fetch needs more than files. */
async function serveGit(root, request, response) {
  const { pathname, search } = new URL(request.url, url);
  const env = {
    PATH,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    PATH_INFO: pathname,
    QUERY_STRING: search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'],
  };
  const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  request.pipe(backend.stdin).on('error', () => undefined);
  const output = Buffer.concat(await backend.stdout.toArray());
  const bodyStart = output.indexOf('\r\n\r\n') + 4;
  const header = (name) => new RegExp(`^${name}: (\\S+)`, 'm').exec(output.toString('latin1', 0, bodyStart))?.[1];
  response.writeHead(Number(header('Status') ?? 200), { 'content-type': header('Content-Type') ?? 'text/plain' });
  response.end(output.subarray(bodyStart));
}

for (const helm of ['helm3', 'helm4']) {
  describeWith([helm, 'kustomize'], `a chart, with ${helm}`, () => {
    const CHART = { 'app/Chart.yaml': chart('app'), 'app/values.yaml': '{}', 'app/templates/a.yaml': TEMPLATE };
    const REMOTE_SCHEMA = () => JSON.stringify({ $ref: `${url}/schema.json` });

    /** Returns the archive's bytes. */
    function packaged(name, version, files = {}) {
      const box = new Sandbox({
        'c/Chart.yaml': chart(name, { version }),
        'c/values.yaml': '{}',
        'c/templates/a.yaml': TEMPLATE.replace('Chart.Name', 'Chart.Version'),
        ...files,
      });
      Object.assign(box.env, helmHome(box));
      box.must(`${helm} package c`);
      return readFileSync(box.path(`${name}-${version}.tgz`));
    }

    beforeAll(() => {
      served.write({ 'schema.json': '{}' });
      for (const version of ['1.0.0', '1.1.0']) served.write({ [`charts/db-${version}.tgz`]: packaged('db', version) });
      served.must(`${helm} repo index charts`);
    });
    beforeEach(() => void onlyPrograms({ helm, kustomize: 'kustomize' }));

    test('builds offline with local and vendored dependencies, and locates each object', async () => {
      const dependencies = [
        { name: 'common', version: '1.0.0', repository: 'file://../lib', alias: 'other' },
        { name: 'db', version: '1.0.0', repository: `${url}/charts` },
      ];
      const box = committed({
        ...CHART,
        'app/Chart.yaml': chart('app', { dependencies }),
        'app/charts/db-1.0.0.tgz': packaged('db', '1.0.0'),
        'lib/Chart.yaml': chart('common'),
        'lib/templates/b.yaml': TEMPLATE,
      });
      expect((await new Change(box).located(helmOf('app'))).sort()).toEqual([
        'ConfigMap shop-1.0.0 in app/Chart.yaml',
        'ConfigMap shop-app in app/templates/a.yaml',
        'ConfigMap shop-other in lib/templates/b.yaml',
      ]);
      expect(requests).toBe(0);
    });

    test('lays values over each other, with flags last', async () => {
      const template = `${TEMPLATE}data: {{ toJson .Values }}\nat: {{ .Release.Namespace }}\n`;
      const box = committed({
        'Chart.yaml': chart('app'),
        'templates/a.yaml': template,
        'values.yaml': '{a: own, b: own}',
      });
      const values = ['{b: first, c: first}', '{c: second, d: second}'].map((text) => fileOfText(text));
      const [built] = await new Change(box).build(helmOf('.', { values, flags: ['--set=d=flag'] }));
      expect(built.toObject()).toMatchObject({ at: 'team', data: { a: 'own', b: 'first', c: 'second', d: 'flag' } });
    });

    test('says what is broken by its path, and shows no secret', async () => {
      const box = committed({ ...CHART, 'app/templates/b.yaml': '{{ fail .Values.password }}', 'prod.yaml': 'a: [' });
      const values = [fileOfText('password: hunter2')];
      expect(await new Change(box).fault(helmOf('app', { values }))).toMatch(
        /^broken: helm fails: .*app\/templates\/b.yaml.*…$/,
      );
      const withFile = (site) => helmOf('app', { values: [fileAt(site.checkOut(THE_REPOSITORY), 'prod.yaml')] })(site);
      expect(await new Change(box).fault(withFile)).toMatch(/^broken: helm fails: failed to parse prod.yaml/);
    });

    test('fetches a remote chart, and a dependency at its locked version, only when it may', async () => {
      const db = { name: 'db', repository: `${url}/charts` };
      const box = committed({
        'app/Chart.yaml': chart('app', { dependencies: [{ ...db, version: '1.x' }] }),
        'app/Chart.lock': yaml({ dependencies: [{ ...db, version: '1.0.0' }] }),
      });
      const remote = (version) => helmOf('.', { chart: { ...db, version } });
      for (const build of [helmOf('app'), remote('1.x')])
        expect(await new Change(box).fault(build)).toMatch(/--allow-network/);
      expect(requests).toBe(0);

      const change = new Change(box, ONLINE);
      expect(await change.located(helmOf('app'))).toEqual(['ConfigMap shop-1.0.0 in app/Chart.yaml']);
      expect(await change.located(remote('1.x'))).toEqual(['ConfigMap shop-1.1.0 in undefined']);
      expect(await change.fault(remote('2.0.0'))).toMatch(/^out-of-reach: helm could not fetch/);
    });

    test.each([
      ['the chart', (schema) => ({ 'app/values.schema.json': schema })],
      [
        'an archive',
        (schema) => ({ 'app/charts/db-1.0.0.tgz': packaged('db', '1.0.0', { 'c/values.schema.json': schema }) }),
      ],
    ])('loads nothing unasked for a schema in %s', async (_, filesWith) => {
      const withSchema = (schema, options) =>
        new Change(committed({ ...CHART, ...filesWith(schema) }), options).fault(helmOf('app'));
      const local = {
        $schema: 'http://json-schema.org/draft-07/schema#',
        $ref: '#/definitions/a',
        definitions: { a: {} },
      };
      expect(await withSchema(JSON.stringify(local))).toBeUndefined();
      expect(await withSchema(JSON.stringify({ $ref: served.path('schema.json') }), ONLINE)).toMatch(
        /^broken: .* outside its chart/,
      );
      expect(await withSchema(REMOTE_SCHEMA())).toMatch(/^out-of-reach: .* remote schema.*--allow-network/);
      expect(requests).toBe(0);
      expect(await withSchema(REMOTE_SCHEMA(), ONLINE)).toBeUndefined();
    });

    test('is inflated by a kustomization, from the repository or a server', async () => {
      const inflating = (entry) =>
        committed({
          ...CHART,
          'kustomization.yaml': yaml({
            helmGlobals: { chartHome: '.' },
            helmCharts: [{ releaseName: 'shop', ...entry }],
          }),
        });
      expect(await new Change(inflating({ name: 'app' })).located(kustomizeOf('.'))).toEqual([
        'ConfigMap shop-app in kustomization.yaml',
      ]);
      const remote = inflating({ name: 'db', version: '1.1.0', repo: `${url}/charts` });
      expect(await new Change(remote, ONLINE).located(kustomizeOf('.'))).toEqual([
        'ConfigMap shop-1.1.0 in kustomization.yaml',
      ]);
    });
  });
}

describe('a missing program', () => {
  test('is named with the way to install it', async () => {
    const change = new Change(committed({ ...OVERLAY, 'Chart.yaml': chart('app') }));
    onlyPrograms({});
    expect(await change.fault(kustomizeOf('app'))).toMatch(/^missing-program: neither kustomize nor kubectl .*install/);
    expect(await change.fault(helmOf('.'))).toMatch(/^missing-program: helm is not on the PATH; install/);
  });
});

describeWith(['kustomize'], 'the temporary folders of a plan', () => {
  function planWith(files) {
    const box = committed(OVERLAY).write(files);
    const temporary = new Sandbox().dir;
    const truce = spawn('truce', ['plan', '--allow-network'], {
      cwd: box.dir,
      env: { ...box.env, TMPDIR: temporary },
      stdio: 'ignore',
    });
    return { truce, leftovers: () => readdirSync(temporary) };
  }

  test.each([map('b2'), 'a: ['])('are removed after a build of %j', async (text) => {
    const { truce, leftovers } = planWith({ 'extra/b.yaml': text });
    await once(truce, 'exit');
    expect(leftovers()).toEqual([]);
  });

  test('are removed when Ctrl-C comes while kustomize waits for a server', async () => {
    const silent = createServer();
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    const resources = [`http://127.0.0.1:${silent.address().port}/a.yaml`];
    const { truce, leftovers } = planWith({ 'base/kustomization.yaml': yaml({ resources }) });
    const [{ socket }] = await once(silent, 'request');
    expect(leftovers()).not.toEqual([]);
    truce.kill('SIGINT');
    const [[, signal]] = await Promise.all([once(truce, 'exit'), once(socket, 'close')]);
    silent.close();
    expect([signal, leftovers()]).toEqual(['SIGINT', []]);
  });
});
