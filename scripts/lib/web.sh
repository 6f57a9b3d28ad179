# shellcheck shell=bash
# The tools of the web build. Needs packages.sh.

toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/wordmatter/emscripten
no_emscripten="The web module needs Emscripten 3.1.58 or later on the PATH, or micromamba or conda to install it."

has_recent_emscripten() {
    local version
    version=$(em++ -dumpversion 2>/dev/null) && printf '3.1.58\n%s\n' "$version" | sort --check=quiet --version-sort
}

conda_command() { command -v micromamba || command -v conda; }

can_get_emscripten() { [[ -f $toolchain/.complete ]] || has_recent_emscripten || conda_command >/dev/null; }

# Puts em++ on the PATH, and sets highway_headers.
# shellcheck disable=SC2034
need_emscripten() {
    if [[ $(command -v em++) != "$toolchain"/* ]] && has_recent_emscripten; then
        need_packages libhwy-dev
        highway_headers=${WORDMATTER_HIGHWAY_HEADERS:-/usr/include/hwy}
        return
    fi
    if ! can_get_emscripten; then
        echo "$no_emscripten" >&2
        return 1
    fi
    if [[ ! -f $toolchain/.complete ]]; then
        echo "Installing Emscripten (2 GB) from conda-forge into $toolchain" >&2
        # Highway 1.0 permutes lanes byte by byte on WebAssembly, at a fifth of the speed.
        "$(conda_command)" create --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge \
            emscripten=3.1.58 libhwy=1.4.0 >&2
        touch "$toolchain/.complete"
    fi
    PATH=$toolchain/bin:$PATH
    highway_headers=$toolchain/include/hwy
}

# For the package.json in the current folder.
need_node_modules() {
    [[ node_modules/.package-lock.json -nt package-lock.json ]] && return
    echo "Installing the npm packages in package.json" >&2
    npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}
