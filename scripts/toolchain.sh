# shellcheck shell=bash
# Sourced by the other scripts: installs the pinned tools and builds megabuild with them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools_home=${MEGABUILD_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/megabuild/tools}

conda_client() {
    local client
    for client in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
        type -P "$client" && return
    done
    echo "error: micromamba, mamba or conda is needed to install the tools, and none is on PATH." >&2
    echo "  Install one of them: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    exit 2
}

# Sets $prefix to the environment that scripts/environments/NAME.txt pins, installing it if needed.
install_environment() {
    local name=$1 client file files=() options=()
    for file in "$root/scripts/environments/$name".txt "$root/scripts/environments/$name.$(uname -s)".txt; do
        if [[ -f $file ]]; then
            files+=("$file")
            options+=(--file "$file")
        fi
    done
    prefix=$tools_home/$name-$(cat "${files[@]}" | cksum | cut -d' ' -f1)
    [[ -e $prefix/.complete ]] && return
    client=$(conda_client) || exit
    echo "Installing the $name tools from conda-forge into $prefix" >&2
    rm -rf "$prefix"
    "$client" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${options[@]}" >&2
    touch "$prefix/.complete"
}

# Builds targets of a CMake preset. Prints nothing when they are up to date.
build_targets() {
    local preset=$1 folder=$root/build/$1
    shift
    install_environment build
    export MEGABUILD_TOOLCHAIN=$prefix
    # What megabuild needs on PATH, apart from our compilers and CMake, which no build should find.
    if [[ ! -e $prefix/for-megabuild/sccache ]]; then
        mkdir -p "$prefix/for-megabuild"
        ln -sf ../bin/rattler-build ../bin/sccache "$prefix/for-megabuild"
    fi
    if [[ $(cat "$folder/.toolchain" 2>/dev/null) != "$root $prefix" ]]; then
        echo "Compiling megabuild (first run only)" >&2
        (cd "$root" && with_toolchain cmake --preset "$preset" --fresh --log-level=WARNING >/dev/null)
        echo "$root $prefix" >"$folder/.toolchain"
    fi
    with_toolchain ninja -C "$folder" "$@" |
        awk '!/^ninja: (no work to do|Entering directory)|Re-checking globbed/{ print; fflush() }' >&2
}

# Runs a command with the build tools on PATH. The user's sccache server and compiler flags play no part.
# Without its direct mode, sccache leaves paths out of its keys, and so serves every checkout.
with_toolchain() (
    unset "${!SCCACHE_@}" CXXFLAGS CPPFLAGS LDFLAGS
    PATH=$MEGABUILD_TOOLCHAIN/bin:$PATH SCCACHE_DIR=$tools_home/sccache SCCACHE_CONF=/dev/null SCCACHE_IDLE_TIMEOUT=60 \
        SCCACHE_DIRECT=false SCCACHE_SERVER_UDS=${XDG_RUNTIME_DIR:-/tmp}/megabuild-tools-$UID.sock "$@"
)
