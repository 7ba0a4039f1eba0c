_netep() {
  local -a found
  found=(${(f)"$("${words[1]}" __complete "${(@)words[2,CURRENT-1]}" "=${words[CURRENT]}" 2>/dev/null)"})
  if (( ${#found} )); then compadd -a found; else _files; fi
}
(( ${+functions[compdef]} )) || { autoload -Uz compinit && compinit }
compdef _netep netep
