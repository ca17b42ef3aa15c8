/** What each shell loads. A script only asks `truce` for its offers, so it never goes out of date. */

/** Prints one offer per line, or fails where files belong. */
const ASK = 'truce completion --offers --';

const BASH = `# Completion for truce in bash.
_truce() {
  # COMP_WORDS is split at "=" too, so the line is split again. The dot keeps an empty last word.
  local line=\${COMP_LINE:0:COMP_POINT} words offers offer
  read -a words <<<"\${line//[\\"\\']/}."
  local last=$((\${#words[@]} - 1))
  local current=\${words[last]%.}
  COMPREPLY=()
  offers=$(${ASK} "\${words[@]:1:last-1}" "$current") || return 0
  compopt +o default 2>/dev/null
  # bash replaces only $2, which is what follows the last "=".
  local kept=\${current%"$2"}
  for offer in $offers; do
    COMPREPLY+=("\${offer#"$kept"}")
    if [[ $offer == *= ]]; then compopt -o nospace 2>/dev/null; fi
  done
}
complete -o default -F _truce truce
`;

const ZSH = `#compdef truce
# Completion for truce in zsh.
_truce() {
  local -a offers
  if offers=($(${ASK} "\${(@Q)words[2,CURRENT-1]}" "$PREFIX")); then
    compadd -S '' -- \${(M)offers:#*=}
    compadd -- \${offers:#*=}
    (( $#offers > 0 ))
  else
    compset -P 1 '--*='
    _files
  fi
}
# As the file _truce on fpath, this script is run for the first completion.
if [[ \${funcstack[1]-} == _truce ]]; then _truce "$@"; else compdef _truce truce; fi
`;

const FISH = `# Completion for truce in fish.
function __truce_offers
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    ${ASK} $words[2..] "$current"
end
complete --command truce --erase
complete --command truce --no-files --arguments '(__truce_offers)'
complete --command truce --condition 'not __truce_offers >/dev/null' --force-files
`;

export const SCRIPTS: ReadonlyMap<string, string> = new Map(Object.entries({ bash: BASH, zsh: ZSH, fish: FISH }));
