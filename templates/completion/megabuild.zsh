#compdef megabuild
# megabuild's completion for zsh.
_megabuild() {
  local -a found
  found=(${(f)"$(megabuild --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then
    compadd -a found
  else
    compset -P '--*='
    _files
  fi
}
# From a folder of $fpath, this file is itself the function's first call.
if [[ $funcstack[1] == _megabuild ]]; then
  _megabuild
else
  compdef _megabuild megabuild
fi
