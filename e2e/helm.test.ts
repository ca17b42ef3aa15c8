import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { documents, MANAGED_BY, object, yaml } from '../test/objects';
import { ROOT, Sandbox } from '../test/sandbox';
import { live, SERVER_TOOLS, useCluster } from './cluster';
import { describeWith, helmHome } from './tools';

const POD = {
  metadata: { labels: { app: 'web' } },
  spec: { containers: [{ name: 'web', image: 'web:{{ .Values.tag }}' }] },
};
const CHART = {
  'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'shop/values.yaml': 'tag: one\n',
  'shop/templates/web.yaml': yaml(
    object('apps/v1 Deployment web', {
      spec: { replicas: 3, selector: { matchLabels: { app: 'web' } }, template: POD },
    }),
  ),
  'shop/templates/autoscaler.yaml': yaml(
    object('autoscaling/v2 HorizontalPodAutoscaler web', {
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 },
    }),
  ),
  'shop/templates/hook.yaml': yaml(
    object('v1 ConfigMap migration', {}, { annotations: { 'helm.sh/hook': 'pre-install,pre-upgrade' } }),
  ),
  'shop/templates/off.yaml': '# Switched off.\n',
};

const postRenderer = (words) =>
  ['--post-renderer truce', ...words.map((word) => `--post-renderer-args=${word}`)].join(' ');

const HELM_3 = {
  helm: 'helm3',
  through: (names, ...more) => postRenderer(['eval', names, '-', ...more]),
  labelledKinds: ['Deployment', 'HorizontalPodAutoscaler'],
  showsErrors: true,
};
const HELM_4 = {
  helm: 'helm4',
  through: (...words) => postRenderer(words),
  labelledKinds: ['ConfigMap', 'Deployment', 'HorizontalPodAutoscaler'],
  showsErrors: false,
};

const INSTALL_PLUGIN = `${HELM_4.helm} plugin install ${ROOT}/helm-plugin`;

/** The chart, and a Helm that keeps its plugins and caches beside it. */
function chartFor(helm) {
  const box = new Sandbox(CHART);
  Object.assign(box.env, helmHome(box));
  if (helm === HELM_4.helm) box.must(INSTALL_PLUGIN);
  return box;
}

test('the plugin has the version of the package', () => {
  const [plugin] = documents(readFileSync(`${ROOT}/helm-plugin/plugin.yaml`, 'utf8'));
  expect(plugin.version).toBe(JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8')).version);
});

for (const { helm, through, labelledKinds, showsErrors } of [HELM_3, HELM_4]) {
  const STRIP = through('strip-retained-fields');

  describeWith([helm], `${helm} template`, () => {
    test('loses the replicas that an autoscaler owns, and nothing else', () => {
      const box = chartFor(helm);
      const template = (flags) => box.must(`${helm} template shop ${flags}`).stdout;
      const withoutReplicas = (text) => text.replace('  replicas: 3\n', '');
      const [plain, stripped] = [template(''), template(STRIP)];
      expect(plain).toContain('  replicas: 3\n');
      expect(documents(stripped).filter(Boolean)).toEqual(documents(withoutReplicas(plain)).filter(Boolean));
      // Helm 4 reformats what goes to any post-renderer, so the text is held to that of one with nothing to edit.
      expect(stripped).toBe(withoutReplicas(template(through('disable-status'))));
    });

    test(`takes several functions with settings, which reach ${labelledKinds.join(', ')}`, () => {
      const words = through('set-managed-by,strip-retained-fields', '--', 'set-managed-by.manager=flux');
      const { stdout } = chartFor(helm).must(`${helm} template shop ${words}`);
      const labelled = documents(stdout).filter(({ metadata }) => metadata.labels?.[MANAGED_BY] === 'flux');
      expect(labelled.map(({ kind }) => kind).sort()).toEqual(labelledKinds);
      expect(stdout).toContain('helm.sh/hook: pre-install,pre-upgrade');
      expect(stdout).not.toMatch(/replicas: 3|postrender/);
    });

    test(`fails when truce does, ${showsErrors ? 'with' : 'without'} its findings`, () => {
      const words = through('strip-retained-fields', '--fail-on=warning');
      const { status, stdout, stderr } = chartFor(helm).run(`${helm} template shop ${words}`);
      expect({ status, stdout: stdout.trim() }).toEqual({ status: 1, stdout: '' });
      expect(stderr.includes('hand-over-first')).toBe(showsErrors);
    });

    test('shows findings only when it is piped into truce', () => {
      const box = chartFor(helm);
      expect(box.must(`${helm} template shop ${STRIP}`).stderr).toBe('');
      const { stdout, stderr } = box.must(`${helm} template shop | truce eval strip-retained-fields - --diff`);
      expect(stdout).toContain('\n-  replicas: 3\n');
      expect(stderr).toMatch(/^stdin:\d+: warning: Deployment web spec.replicas: /);
      expect(stderr).toMatch(/with: truce hand-over .*hand-over-first\]$/m);
    });
  });
}

describeWith([HELM_3.helm], 'Helm 3 without the "-"', () => {
  test('fails, and the current folder stays as it is', () => {
    const box = chartFor(HELM_3.helm).write({ 'mine.yaml': yaml(object('v1 ConfigMap mine')) });
    const words = postRenderer(['eval', 'set-managed-by', '--quiet']);
    const { status, stderr } = box.run(`${HELM_3.helm} template shop ${words}`);
    expect([status, stderr]).toEqual([1, expect.stringContaining('[manifests-without-dash]')]);
    expect(box.read('mine.yaml')).not.toContain(MANAGED_BY);
  });

  test('fails with render too', () => {
    const box = chartFor(HELM_3.helm).write({ Kptfile: yaml(object('kpt.dev/v1 Kptfile mine')) });
    const { status, stderr } = box.run(`${HELM_3.helm} template shop ${postRenderer(['render'])}`);
    expect([status, stderr]).toEqual([1, expect.stringContaining('[manifests-without-dash]')]);
  });
});

describeWith([HELM_3.helm, HELM_4.helm, ...SERVER_TOOLS], 'on an API server', () => {
  const connect = useCluster();
  let releases = 0;

  /** A release in a namespace of its own. The test scales it as an autoscaler would. */
  function installed(helm, flags) {
    const box = connect(chartFor(helm));
    const where = `--namespace shop-${releases++}`;
    box.must(`${helm} install shop ./shop ${where} --create-namespace ${flags}`);
    return {
      scale: (replicas) => box.must(`kubectl scale deployment web ${where} --replicas ${replicas}`),
      upgrade: (more, by = helm) => box.run(`${by} upgrade shop ./shop ${where} --set tag=two ${more}`),
      handOver: () =>
        box.run(
          `${helm} template shop ./shop ${where} |
            truce hand-over - --live <(kubectl get deployments,secrets ${where} -o yaml --show-managed-fields)`,
        ),
      follow: (commands) => box.must('sh -e', commands),
      installPlugin: () => box.must(INSTALL_PLUGIN),
      state() {
        const { replicas, template } = live(box, `deployment web ${where}`).spec;
        return { replicas, image: template.spec.containers[0].image };
      },
    };
  }

  describe.each([HELM_3, HELM_4])('$helm', ({ helm, through }) => {
    const STRIP = through('strip-retained-fields');

    test('an upgrade through truce keeps a scaled count', () => {
      const release = installed(helm, STRIP);
      expect(release.state()).toEqual({ replicas: 1, image: 'web:one' });
      release.scale(7);
      expect(release.upgrade(STRIP).status).toBe(0);
      expect(release.state()).toEqual({ replicas: 7, image: 'web:two' });
    });

    test.each([
      'disable-status --check',
      'disable-status --diff',
      'set-managed-by --diff',
      'set-managed-by --diff --format=json',
    ])('an upgrade through a run that only looks fails, and deletes nothing: %s', (words) => {
      const release = installed(helm, '');
      expect(release.upgrade(through(...words.split(' '))).status).toBe(1);
      expect(release.state()).toEqual({ replicas: 3, image: 'web:one' });
    });

    test('without truce, it resets the count or fails', () => {
      const release = installed(helm, '');
      release.scale(7);
      const { stderr } = release.upgrade('');
      if (helm === HELM_3.helm) expect(release.state().replicas).toBe(3);
      else expect(stderr).toMatch(/conflict.*\.spec\.replicas/s);
    });

    test('the first upgrade through truce drops an unscaled count to 1', () => {
      const release = installed(helm, '');
      release.upgrade(STRIP);
      expect(release.state()).toEqual({ replicas: 1, image: 'web:two' });
    });

    test('and one that has been scaled since, under Helm 3 only', () => {
      const release = installed(helm, '');
      release.scale(7);
      release.upgrade(STRIP);
      expect(release.state()).toEqual({ replicas: helm === HELM_3.helm ? 1 : 7, image: 'web:two' });
    });

    test('a hand-over keeps an unscaled count', () => {
      const release = installed(helm, '');
      const { status, stdout } = release.handOver();
      expect(status).toBe(1);
      release.follow(stdout);
      expect(release.handOver()).toMatchObject({ status: 0, stdout: '' });
      release.upgrade(STRIP);
      expect(release.state()).toEqual({ replicas: 3, image: 'web:two' });
    });

    test('and does so again after an upgrade that has gone without truce', () => {
      const release = installed(helm, '');
      release.follow(release.handOver().stdout);
      expect(release.upgrade('').status).toBe(0);
      release.follow(release.handOver().stdout);
      expect(release.handOver()).toMatchObject({ status: 0, stdout: '' });
      release.upgrade(STRIP);
      expect(release.state()).toEqual({ replicas: 3, image: 'web:two' });
    });
  });

  test('Helm 4 drops the count of a release that Helm 3 installed, scaled or not', () => {
    const release = installed(HELM_3.helm, '');
    release.scale(7);
    release.installPlugin();
    release.upgrade(HELM_4.through('strip-retained-fields'), HELM_4.helm);
    expect(release.state()).toEqual({ replicas: 1, image: 'web:two' });
  });
});
