import { spawnSync } from 'node:child_process';
import { chmodSync, chownSync, cpSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { ROOT, Sandbox } from '../../../test/sandbox';

const [USER, COLLEAGUE] = [61001, 61002];
const [TEAM, OTHER_TEAM] = [62001, 62002];
const AS_USER = `setpriv --reuid=${USER} --regid=${USER} --groups=${TEAM}`;

const UPDATED = 'resourcegroup.yaml';
const DELETED = 'propagated/studio-video/configmap_settings.yaml';

// The checkout may be in a folder that the user cannot enter.
const programs = new Sandbox();
for (const name of ['truce', 'cli']) cpSync(`${ROOT}/dist/${name}`, programs.path(name), { recursive: true });
for (const folder of [dirname(programs.dir), programs.dir]) chmodSync(folder, 0o755);
const RENDER_AS_USER = `${AS_USER} ${process.execPath} ${programs.path('truce')} render`;

const canChangeUser = spawnSync('sh', ['-c', `${RENDER_AS_USER} --help`]).status === 0;
const REASON = 'it takes root and setpriv to run truce as another user';
if (!canChangeUser) process.stderr.write(`SKIP permissions: ${REASON}\n`);
const describeAsRoot = canChangeUser || process.env.REQUIRE_TOOLS ? describe : describe.skip;

/** The user's package, in which a render updates one file and deletes two. */
function usersPackage() {
  const box = Sandbox.copyOf('testdata/release-1/packages/propagated-copies');
  box.remove('settings.yaml');
  box.must(`chown -R ${USER}:${USER} .`);
  return box;
}

function give(box, file, { uid, gid, mode }) {
  chownSync(box.path(file), uid, gid);
  chmodSync(box.path(file), mode);
}

function permissionsOf(box, file) {
  const { uid, gid, mode } = statSync(box.path(file));
  return { uid, gid, mode: mode & 0o7777 };
}

describeAsRoot(canChangeUser ? 'permissions' : `permissions (${REASON})`, () => {
  const COLLEAGUES = { uid: COLLEAGUE, gid: TEAM };

  test.each([
    ['a deletion in a read-only folder', { [dirname(DELETED)]: { uid: USER, gid: USER, mode: 0o555 } }, 'file-error'],
    [
      "a deletion of a colleague's file in a sticky folder",
      { [dirname(DELETED)]: { ...COLLEAGUES, mode: 0o1777 }, [DELETED]: { ...COLLEAGUES, mode: 0o666 } },
      'file-error',
    ],
    ['a deletion of a file that the user may not write', { [DELETED]: { ...COLLEAGUES, mode: 0o644 } }, 'file-error'],
    ['a file that the user may not write', { [UPDATED]: { ...COLLEAGUES, mode: 0o644 } }, 'file-error'],
    ["a colleague's file that the user may write", { [UPDATED]: { ...COLLEAGUES, mode: 0o664 } }, 'cannot-keep-owner'],
    [
      'a group that the user is not in',
      { [UPDATED]: { uid: USER, gid: OTHER_TEAM, mode: 0o640 } },
      'cannot-keep-owner',
    ],
  ])('%s leaves the package untouched', (_, permissions, code) => {
    const box = usersPackage();
    for (const [file, each] of Object.entries(permissions)) give(box, file, each);
    const before = box.files();
    const { status, stdout, stderr } = box.run(RENDER_AS_USER);
    expect(box.files()).toEqual(before);
    expect(status).toBe(2);
    expect(stdout).toContain('1 failed and left untouched');
    expect(stderr).toContain(`[${code}]`);
  });

  test.each([
    ["a user keeps a file's group and mode", RENDER_AS_USER, { uid: USER, gid: TEAM, mode: 0o2770 }],
    ['root keeps the group of its own file', 'truce render', { uid: 0, gid: TEAM, mode: 0o660 }],
    ["root keeps the owner of another's file", 'truce render', { ...COLLEAGUES, mode: 0o600 }],
  ])('%s', (_, render, permissions) => {
    const box = usersPackage();
    give(box, UPDATED, permissions);
    expect(box.must(render).stdout).toContain(`updated ${UPDATED}`);
    expect(permissionsOf(box, UPDATED)).toEqual(permissions);
  });

  test('a read-only folder in which nothing changes is no obstacle, even with leftovers', () => {
    const box = usersPackage().write({ 'theirs/.truce-7-0.tmp': '' });
    expect(box.must(RENDER_AS_USER).stdout).toContain(`deleted ${DELETED}`);
  });
});
