/** The promises to users of release 2, for what release 1 did not have. They are kept as in release.test.ts. */
import { describe, expect, test } from '@jest/globals';
import { hookLine, object, objectsIn, read, render, reportOf, schemaErrors, yaml } from './releases';
import { Sandbox } from './sandbox';

const RELEASE = 'testdata/release-2';
const INTERFACE = JSON.parse(read(`${RELEASE}/interface.json`));
const LIVE = read(`${RELEASE}/kubectl/east.yaml`);
const EXIT = { success: 0, findings: 1 };

const stored = () => Sandbox.copyOf(`${RELEASE}/repository`);
const codesOf = (box, line) => reportOf(box, `${line} --verbose`).findings.map(({ code }) => code);

function committed() {
  const box = stored();
  box.must('git init --quiet && git add . && git commit --quiet --message stored');
  return box;
}

describe('what release 2 stored', () => {
  test.each([
    ['outside git', stored],
    ['in git', committed],
  ])('opens %s, and a render leaves every byte', (_, open) => {
    const box = open();
    box.must('truce render --check --strict && truce audit');
    expect(render(box)).toEqual([]);
  });

  test('.truceignore is what keeps a package hidden', () => {
    const box = stored();
    box.remove('.truceignore');
    expect(render(box)).toEqual(['vendor/chart/web.yaml']);
  });

  test("init's settings act on a new object, and the inventory keeps its id", () => {
    const box = stored();
    const [before] = objectsIn(box, 'set-up/resourcegroup.yaml');
    box.write({ 'set-up/new.yaml': yaml(object('v1 Service books/new'), object('v1 ConfigMap books/new')) });
    expect(render(box)).toEqual(['set-up/new.yaml', 'set-up/resourcegroup.yaml']);
    const labels = objectsIn(box, 'set-up/new.yaml').map(({ metadata }) => metadata.labels);
    expect(labels).toEqual([{ 'app.kubernetes.io/managed-by': 'platform' }, undefined]);
    const [after] = objectsIn(box, 'set-up/resourcegroup.yaml');
    expect(after.metadata).toEqual(before.metadata);
    expect(after.spec.resources).toHaveLength(before.spec.resources.length + 2);
  });

  test('init finds its steps in a Kptfile, and leaves it', () => {
    const box = stored();
    box.must('truce init set-up');
    expect(box.files()).toEqual(stored().files());
  });

  test.each([
    ['release-assumed', 'set-up/Kptfile', / *configMap:\n *silence: .*\n/],
    ['other-manager', 'set-up/objects.yaml', / *annotations:\n *krm-truce\/silence: .*\n/],
  ])('%s is silenced by what is in %s', (code, file, silence) => {
    const box = stored();
    expect(codesOf(box, 'truce render set-up')).not.toContain(code);
    expect(codesOf(box.edit(file, silence, ''), 'truce render set-up')).toContain(code);
  });

  test('a typed config fits its schema, and the dormant rule that it enables strips', () => {
    const box = stored();
    expect(schemaErrors('strip-retained-fields', objectsIn(box, 'dormant/strip.yaml')[0])).toEqual([]);
    render(box.edit('dormant/webhook.yaml', /$/, '    caBundle: Y2E=\n'));
    expect(box.files()).toEqual(stored().files());
  });

  test('a snapshot still gives its values, and a new one refreshes them', () => {
    const box = stored();
    const before = box.read('retained/webhook.yaml');
    render(box.edit('retained/webhook.yaml', btoa('east-ca'), btoa('stale-ca')));
    expect(box.read('retained/webhook.yaml')).toBe(before);

    const rotate = (text) => text.replace(btoa('east-ca'), btoa('next-ca'));
    box.must('truce snapshot --cluster east > retained/live-east.yaml', rotate(LIVE));
    expect(render(box)).toEqual(['retained/webhook.yaml']);
    expect(box.read('retained/webhook.yaml')).toBe(rotate(before));
  });

  describe('a namespace tree', () => {
    const CHILD = 'tree/propagated/audio/namespace.yaml';

    test('has its managed keys and its copy updated', () => {
      const box = stored()
        .edit('tree/tree.yaml', 'value: gold', 'value: tin')
        .edit('tree/robot.yaml', 'registry', 'hub');
      const expected = stored()
        .edit(CHILD, 'tier: gold', 'tier: tin')
        .edit('tree/tree.yaml', /gold/g, 'tin')
        .edit('tree/robot.yaml', 'registry', 'hub')
        .edit('tree/propagated/audio/serviceaccount_robot.yaml', 'registry', 'hub');
      render(box);
      expect(box.files()).toEqual(expected.files());
    });

    test('loses its managed keys and their records with their source', () => {
      const box = stored().edit('tree/tree.yaml', /^spec:\n( .*\n)+/m, '');
      expect(render(box)).toEqual([CHILD, 'tree/tree.yaml']);
      expect(box.read(CHILD) + box.read('tree/tree.yaml')).not.toMatch(/tier|contact|krm-truce\/managed-/);
    });
  });

  describe('the record of contested fields', () => {
    test('is not written a second time', () => {
      const box = stored();
      box.must('truce owners recorded --write', LIVE);
      expect(box.files()).toEqual(stored().files());
    });

    test('names the fields to strip', () => {
      const box = stored();
      const [expected] = objectsIn(box, 'recorded/web.yaml');
      delete expected.metadata.annotations['example.com/size'];
      delete expected.spec.replicas;
      delete expected.spec.template.spec.containers[1].resources.limits.memory;
      box.must('truce eval strip-retained-fields recorded');
      expect(objectsIn(box, 'recorded/web.yaml')).toEqual([expected]);
    });
  });

  describe.each(['application', 'application-set', 'flux-kustomization', 'helm-release'])(
    'the ignore rules in %s',
    (name) => {
      const file = `syncers/${name}.yaml`;

      test('are current', () => {
        expect(stored().run(`truce ignore-rules deployed --into ${file} --check`).status).toBe(EXIT.success);
      });

      test("go with their fields' owners, and the user's own stay", () => {
        const box = stored().edit('deployed/web.yaml', /---[^]*/, '');
        const hasOwnEntry = box.read(file).includes('/data/mine');
        box.remove('deployed/webhook.yaml');
        box.must(`truce ignore-rules deployed --into ${file}`);
        expect(box.read(file)).not.toMatch(/replicas|caBundle|failurePolicy/);
        expect(box.read(file).includes('/data/mine')).toBe(hasOwnEntry);
      });
    },
  );
});

describe('the codes that release 2 let users silence', () => {
  // Release 1 had no codes.
  const CODES = [...INTERFACE.codes.warning, ...INTERFACE.codes.info];
  const flagsFor = (codes) => codes.map((code) => `--silence ${code}`).join(' ');
  const inPackage = () => new Sandbox({ Kptfile: yaml(object('kpt.dev/v1 Kptfile shop')) });

  test('are accepted by --silence', () => {
    expect(inPackage().run(`truce render ${flagsFor(CODES)}`)).toMatchObject({ status: EXIT.success });
  });

  test.each(Object.keys(INTERFACE.settings))('are accepted by the setting silence of %s', (name) => {
    const box = inPackage();
    box.must('truce snapshot --cluster east > live.yaml', LIVE);
    expect(box.run(`truce eval ${name} . -- silence=${CODES.join()}`)).toMatchObject({ status: EXIT.success });
  });

  test('are still codes, or are named in the changelog', () => {
    // A code that no longer silences is named in a warning, which these two would hide.
    const codes = CODES.filter((code) => !['silences-nothing', 'silenced-error'].includes(code));
    const line = `truce render --verbose ${flagsFor(codes)}`;
    const words = reportOf(inPackage(), line).findings.flatMap(
      ({ message }) => message.match(/(?<=")[\w-]+(?=")/g) ?? [],
    );
    const gone = codes.filter((code) => words.includes(code));
    expect(gone).toContain('short-type-name');
    expect(gone.filter((code) => !read('CHANGELOG.md').includes(`\`${code}\``))).toEqual([]);
  });
});

describe('the interface of release 2', () => {
  test.each(Object.entries(INTERFACE.commands))('truce %s offers its flags', (command, flags) => {
    const help = new Sandbox().must(`truce ${command} --help`).stdout;
    expect(help).toContain(`truce ${command}`);
    const withoutValueName = (flag) => flag.replace(/ .*/, ' VALUE');
    const offered = help.match(/(?<=^ +)--[a-z-]+( [A-Z]\S*)?/gm) ?? [];
    expect(offered.map(withoutValueName)).toEqual(expect.arrayContaining(flags.map(withoutValueName)));
  });

  test.each(Object.entries(INTERFACE.settings))('%s offers its settings', (name, keys) => {
    const { properties } = JSON.parse(read(`schemas/${name}.json`)).properties.spec;
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(keys));
  });

  test.each(['enable', 'disable'])('%s takes the name of each rule', (key) => {
    const line = `truce eval strip-retained-fields deployed -- ${key}=${INTERFACE.rules.join()}`;
    expect(stored().run(line)).toMatchObject({ status: EXIT.success });
  });

  const unlabel = (box) => box.edit('set-up/objects.yaml', / *labels:\n.*managed-by: platform\n/, '');

  /** Each runs in git, after an edit that leaves set-up to be rendered. */
  test.each([
    ['truce render --since HEAD --check --quiet', EXIT.findings, /set-up\/objects\.yaml/],
    [
      'git rm --quiet --cached tree/resourcegroup.yaml && truce render tree --require-tracked',
      EXIT.findings,
      /resourcegroup/,
    ],
    ['truce eval set-managed-by set-up --fail-on warning', EXIT.findings, /other-manager/],
    [
      'truce eval set-managed-by,disable-status - -- set-managed-by.manager=flux < deployed/web.yaml',
      EXIT.success,
      /managed-by: flux/,
    ],
    [
      'truce init recorded --steps set-managed-by --set set-managed-by.manager=flux --diff',
      EXIT.success,
      /^\+ +manager: flux$/m,
    ],
    ['truce plan set-up --base HEAD --format markdown', EXIT.success, /PubSubTopic books\/orders/],
    ['truce plan --before deployed deployed/web.yaml', EXIT.success, /prune ValidatingWebhookConfiguration/],
    ['truce owners recorded < live.txt', EXIT.findings, /contested-field/],
    ['truce owners recorded --live live.txt --syncer sizer', EXIT.success, /\b0 fields contested/],
    ['truce ignore-rules deployed --for argocd', EXIT.success, /^ignoreDifferences:$[^]*\/spec\/replicas/m],
    ['truce ignore-rules - --for flux < recorded/web.yaml', EXIT.success, /^ignore:$[^]*\/spec\/replicas/m],
    ['truce completion bash && truce completion zsh && truce completion fish', EXIT.success, /--offers/],
  ])('%s', (line, status, output) => {
    const box = unlabel(committed()).write({ 'live.txt': LIVE });
    expect(box.run(line)).toMatchObject({ status, output: expect.stringMatching(output) });
  });

  test("a plan's JSON has its keys", () => {
    const box = committed();
    const detached = object('v1 Service books/old', {}, { annotations: { 'cli-utils.sigs.k8s.io/on-remove': 'keep' } });
    box.write({ 'set-up/old.yaml': yaml(detached) }).must('git add . && git commit --quiet --message old');
    unlabel(box).must('rm set-up/old.yaml && mv retained/webhook.yaml dormant/moved.yaml');
    const plan = reportOf(box, 'truce plan set-up retained dormant');
    expect(Object.keys(plan)).toEqual(expect.arrayContaining(INTERFACE.json.plan));
    expect(plan.actions.map(({ action }) => action).sort()).toEqual(['keep', 'move', 'update']);
    expect(plan.actions.flatMap(Object.keys)).toEqual(expect.arrayContaining(INTERFACE.json.action));
  });

  test('the hooks keep their ids, and truce-plan stops a commit that loses an inventory', () => {
    const ids = read('.pre-commit-hooks.yaml').match(/(?<=^- id: ).*/gm);
    expect(ids).toEqual(expect.arrayContaining(INTERFACE.hooks));
    const box = committed();
    const line = hookLine('truce-plan', '', 'tree/resourcegroup.yaml');
    expect(box.run(line).status).toBe(EXIT.success);
    box.edit('tree/resourcegroup.yaml', /inventory-id: .*/, 'inventory-id: other').must('git add .');
    expect(box.run(line).status).toBe(EXIT.findings);
  });
});
