import { expect, test } from '@jest/globals';
import { kptfile, object, yaml } from '../../../test/objects';
import { Sandbox } from '../../../test/sandbox';

const WEB = yaml(object('apps/v1 Deployment shop/web', { spec: { replicas: 2 } }));
const AUTOSCALER = yaml(
  object('autoscaling/v2 HorizontalPodAutoscaler shop/web', {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
  }),
);

function repository(files) {
  const box = new Sandbox(files);
  box.must('git init -qb main && git add . && git commit -m all');
  return box;
}

test.each(['build', 'build/a', 'build/a/b'])('%s is searched when it is named, though git ignores it', (folder) => {
  const box = repository({
    '.gitignore': 'build/\n',
    'build/a/b/shop/Kptfile': yaml(kptfile('shop', ['set-managed-by'])),
    'build/a/b/shop/web.yaml': WEB,
  });
  box.must(`truce render ${folder}`);
  expect(box.read('build/a/b/shop/web.yaml')).toContain('managed-by');
});

test('syncers are looked for in a repository that sets submodule.recurse', () => {
  const box = repository({ 'web.yaml': WEB, 'autoscaler.yaml': AUTOSCALER });
  box.must('git config submodule.recurse true && truce eval strip-retained-fields . -- handedOver=true');
  expect(box.read('web.yaml')).not.toContain('replicas');
});

// The stub that macOS has in git's place does so until the developer tools are installed.
test.each(['render --staged', 'render --since main', 'plan --base main'])(
  'a git that exits with 1 fails %s, and does not pass for "no changes"',
  (command) => {
    const box = repository({ 'web.yaml': WEB, 'stub/git': '#!/bin/sh\necho not installed >&2\nexit 1\n' });
    const { status, output } = box.run(`chmod +x stub/git && PATH="$PWD/stub:$PATH" truce ${command}`);
    expect(output).toContain('not installed [git-failed]');
    expect(status).toBe(2);
  },
);
