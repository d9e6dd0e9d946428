# megabuild's completion for fish.
function __megabuild_words
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -e words[1]
    megabuild --complete $words "$typed" 2>/dev/null | string match -r '.+'
end
complete -c megabuild -f -n '__megabuild_words >/dev/null' -a '(__megabuild_words)'
