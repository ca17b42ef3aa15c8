/** Completion, as the real shells do it. */
import { expect, test } from '@jest/globals';
import { Sandbox } from '../test/sandbox';
import { describeWith } from './tools';

/** What is typed before the tab key, and the line after it. */
const LINES = [
  ['truce ren', 'truce render'],
  ['truce help ow', 'truce help owners'],
  ['truce render --fail-on-c', 'truce render --fail-on-change'],
  ['truce render --format gi', 'truce render --format github'],
  ['truce render --format=gi', 'truce render --format=github'],
  ['truce plan --format ma', 'truce plan --format markdown'],
  ['truce render --silence hand-over-f', 'truce render --silence hand-over-first'],
  ['truce render --check ma', 'truce render --check manifest.yaml'],
  ['truce eval set-m', 'truce eval set-managed-by'],
  ['truce eval --format json set-m', 'truce eval --format json set-managed-by'],
  ['truce eval set-managed-by,dis', 'truce eval set-managed-by,disable-status'],
  ['truce eval set-managed-by ma', 'truce eval set-managed-by manifest.yaml'],
  ['truce eval set-managed-by . -- ma', 'truce eval set-managed-by . -- manager='],
  ['truce eval set-managed-by -- overwrite=t', 'truce eval set-managed-by -- overwrite=true'],
  [
    'truce eval set-managed-by,disable-status -- set-managed-by.ma',
    'truce eval set-managed-by,disable-status -- set-managed-by.manager=',
  ],
  ['truce ignore-rules --for fl', 'truce ignore-rules --for flux'],
  ['truce ignore-rules - -- dis', 'truce ignore-rules - -- disable='],
  ['truce init --steps disable-status,gen', 'truce init --steps disable-status,generate-inventory'],
  ['truce init --set set-managed-by.ma', 'truce init --set set-managed-by.manager='],
  ['truce init --set set-managed-by.overwrite=t', 'truce init --set set-managed-by.overwrite=true'],
  ['truce completion fi', 'truce completion fish'],
  ['truce list ma', 'truce list ma'],
];
const TYPED = LINES.map(([typed]) => typed);
const COMPLETED = LINES.map(([, completed]) => completed);

const folder = () => new Sandbox({ 'manifest.yaml': '' });

/** Types each line into a shell on a terminal: a tab, and then at the start of the line an `echo` that records it. */
function completedIn(shell, setup) {
  const box = folder();
  const START_OF_LINE = '\u0001';
  const keys = TYPED.map((typed) => `${typed}\t${START_OF_LINE}>>.lines echo \n`);
  box.must(`TERM=xterm HOME=$PWD script --quiet --command '${shell}' /dev/null`, `${setup}\n${keys.join('')}exit\n`);
  return box.read('.lines').trimEnd().split('\n');
}

describeWith(['bash', 'script'], 'bash', () => {
  test('completes commands, options, functions, settings and files', () => {
    expect(completedIn('bash --norc -i', 'eval "$(truce completion bash)"')).toEqual(COMPLETED);
  });
});

describeWith(['zsh', 'script'], 'zsh', () => {
  const START = 'bindkey -e; autoload compinit';
  test.each([
    ['evaluated', `${START}; compinit -u; eval "$(truce completion zsh)"`],
    ['as a file on fpath', `truce completion zsh > _truce; fpath+=($PWD); ${START}; compinit -u`],
  ])('completes the same, %s', (_, setup) => {
    expect(completedIn('zsh -f -i', setup)).toEqual(COMPLETED);
  });
});

describeWith(['fish'], 'fish', () => {
  test('offers the same words', () => {
    const box = folder();
    const script = [
      'truce completion fish | source',
      // Of the offers that hold the typed text anywhere, fish takes those that start with it.
      ...TYPED.map(
        (typed) => `echo (complete -C '${typed}' | cut -f1 | string match -- '${typed.split(' ').at(-1)}*')`,
      ),
    ];
    const offers = box.must('HOME=$PWD fish --no-config', script.join('\n')).stdout.split('\n');
    const lines = TYPED.map((typed, n) => typed.replace(/\S+$/, (word) => offers[n] || word));
    expect(lines).toEqual(COMPLETED);
  });
});
