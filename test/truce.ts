/**
 * Runs `truce` in a sandbox, and reads its JSON, unfolded. `changed` are the files that really changed, and `codes` the warnings
 * and errors as "file code".
 */
export function truce(box, words) {
  const before = box.files();
  const { status, stdout } = box.run(`truce ${words.replace(/( -- |$)/, ' --format json --verbose$1')}`);
  const after = box.files();
  const findings = JSON.parse(stdout).findings.filter(({ severity }) => severity !== 'info');
  return {
    status,
    findings,
    codes: findings.map(({ file, code }) => `${file} ${code}`),
    changed: Object.keys({ ...before, ...after })
      .filter((file) => before[file] !== after[file])
      .sort(),
    output: stdout,
  };
}
