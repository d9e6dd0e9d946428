# shellcheck shell=bash
# rattler-build runs each test with the bash that it finds on PATH. For another platform's package
# this script stands there, and gets the test's script as $1. megabuild defines the megabuild_
# variables above.
set -eu
# For `interpreter: bash`, the script of 0.66 calls this one again by its path.
[[ -z ${MEGABUILD_EMULATING:-} ]] || exec "$BASH" "$@"
export MEGABUILD_EMULATING=1
PATH=${PATH#*:}
scripts=$(dirname "$1")
prefix=$(
    set +eu
    # shellcheck source=/dev/null
    source <(grep -v /activate.d/ "$scripts/build_env.sh")
    printf %s "${PREFIX:-$CONDA_PREFIX}"
)

# Replaces each program of the test's environment by a script that starts it under QEMU. So the
# programs that it starts in turn are emulated too.
under_qemu() {
    local program real
    while IFS= read -r -d '' program; do
        [[ $(head -c 4 "$program" | tr -d '\0') == $'\x7fELF' ]] || continue
        real=${program%/*}/.emulated-${program##*/}
        mv "$program" "$real"
        # shellcheck disable=SC2016
        printf '#!%s\nexec %q -L %q -0 "$0" %q "$@"\n' \
            "$BASH" "${megabuild_emulator:?}" "${megabuild_home:?}" "$real" >"$program"
        chmod +x "$program"
    done < <(find "$prefix" \( -path "$prefix/bin/*" -o -path "$prefix/libexec/*" \) \
        -type f -perm -u+x ! -name '.emulated-*' ! -name '*.so*' -print0)
    exec "$BASH" "$@"
}

# Sets `lines` to the test's own lines, without the bash that rattler-build puts around them.
read_test() {
    local plain='/[^[:space:]'\'']*' quoted="'/([^']|'\\\\'')*'" words
    local path="($plain|$quoted)"
    # The preamble ends at the first empty line after its mark. From 0.68 it turns on tracing there.
    mapfile -t lines < <(sed '1,/^## End of preamble/d' "$1" | sed '0,/^$/d')
    # From 0.69 the test is a subshell, which first enters the test's `cwd`.
    if ((${#lines[@]} > 1)) && [[ ${lines[0]} == '(' && ${lines[-1]} == ')' ]]; then
        lines=("${lines[@]:1:${#lines[@]}-2}")
        if [[ ${lines[0]:-} =~ ^cd\ $path$ ]]; then
            mapfile -t words < <(xargs printf '%s\n' <<<"${lines[0]}")
            cd "${words[1]}"
            lines=("${lines[@]:1}")
        fi
    fi
    # From 0.66 a script with an interpreter is a file, and the interpreter is one found for Linux.
    [[ ${#lines[@]} == 1 && ${lines[0]} =~ ^$path\ $path$ ]] || return 0
    mapfile -t words < <(xargs printf '%s\n' <<<"${lines[0]}")
    if [[ ${words[0]##*/} == bash ]]; then
        mapfile -t lines <"${words[1]}"
    else
        lines=("${words[0]##*/} \"Z:${words[1]//%/%%}\"")
    fi
}

# Wine 8's cmd goes on after `&&` whatever came before. So each command gets a line and a check of
# its own, and a line that cannot be taken apart fails the test.
stopping_at_and() {
    local rest=$1 taken="" bare="" check=$'\r\n@if %errorlevel% neq 0 exit 1\r\n'
    local quoted='^([^"]*)("[^"]*")(.*)$' tangled='\|\||\(|^ *@?(if|for) '
    while [[ $rest =~ $quoted ]]; do
        taken+=${BASH_REMATCH[1]//&&/$check}${BASH_REMATCH[2]}
        bare+=${BASH_REMATCH[1]}
        rest=${BASH_REMATCH[3]}
    done
    bare+=$rest
    if [[ $bare == *'&&'* && ${bare,,} =~ $tangled ]]; then
        printf '@echo error: under Wine, write each command on a line of its own\r\n@exit 1'
    else
        printf %s "$taken${rest//&&/$check}"
    fi
}

# The test's lines are cmd's, as they would be on Windows, and the first that fails ends it.
under_wine() {
    local root=Z:${prefix//\//\\} line lines
    read_test "$1"
    {
        # Without a console, Wine's chcp leaves an error level that `echo` or `if` would keep.
        printf '@chcp 65001 >nul\r\n@cmd /c exit 0\r\n'
        for line in "${lines[@]}"; do
            line=${line%$'\r'}
            printf '%s\r\n' "$(stopping_at_and "$line")"
            [[ -z $line || $line == *^ ]] || printf '@if %%errorlevel%% neq 0 exit 1\r\n'
        done
    } >"$scripts/megabuild_test.bat"
    export PREFIX=$root CONDA_PREFIX=$root PYTHON=$root\\python.exe SCRIPTS=$root\\Scripts
    export SP_DIR=$root\\Lib\\site-packages LIBRARY_PREFIX=$root\\Library
    export LIBRARY_BIN=$root\\Library\\bin LIBRARY_INC=$root\\Library\\include
    export LIBRARY_LIB=$root\\Library\\lib
    export WINEPATH="$root;$root\\Library\\mingw-w64\\bin;$LIBRARY_BIN;$SCRIPTS"
    export WINEPREFIX=${megabuild_home:?} WINEDEBUG=-all,err+module
    export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe='
    exec "${megabuild_emulator:?}" cmd /c "Z:${scripts//\//\\}\\megabuild_test.bat"
}

if [[ ${megabuild_platform:?} == win-* ]]; then under_wine "$@"; else under_qemu "$@"; fi
