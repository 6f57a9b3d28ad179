# shellcheck shell=bash
# What each job needs from Debian, and how to get it. An entry is PACKAGE, or PACKAGE:COMMAND where any
# copy of that command on the PATH will do.

# shellcheck disable=SC2034  # read by the scripts that source this file
{
    tool_packages=(cmake:cmake ninja-build:ninja python3:python3 npm:npm ca-certificates)
    # What the library links. The program and the plug-ins need the rest of build_packages too.
    library_packages=(
        libhwy-dev libharfbuzz-dev libpango1.0-dev libcairo2-dev libfontconfig-dev libwoff-dev libgdk-pixbuf-2.0-dev
        libegl-dev libgles-dev nlohmann-json3-dev libfmt-dev librsvg2-dev libxml2-dev
        libpng-dev libjpeg-dev libwebp-dev liblcms2-dev libexif-dev
    )
    build_packages=(
        "${tool_packages[@]}" g++:c++ pkg-config:pkg-config glslang-tools:glslangValidator "${library_packages[@]}"
        libsdl2-dev libcli11-dev libcpp-httplib-dev libcsv-dev libdeflate-dev libisal-dev frei0r-plugins-dev
    )
    web_packages=(
        "${tool_packages[@]}" clang-19:clang++-19 lld-19 libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc
        binaryen:wasm-opt libhwy-dev libgles-dev
    )
    font_packages=(fonts-dejavu-core fonts-noto-core fonts-noto-color-emoji)
    video_packages=(ffmpeg:ffmpeg)
    gl_packages=(libegl-mesa0 libgl1-mesa-dri)
    run_packages=("${font_packages[@]}" "${video_packages[@]}" "${gl_packages[@]}")
    test_library_packages=(libgtest-dev libgmock-dev librapidcheck-dev libtesseract-dev libleptonica-dev)
    test_packages=(
        "${test_library_packages[@]}" ccache:ccache fonts-noto-cjk fonts-lato
        tesseract-ocr-{eng,rus,ell,vie,ara,heb,hin,tha,chi-sim,jpn}
        xvfb:Xvfb xauth:xauth xdotool:xdotool openbox:openbox python3-jsonschema python3-numpy python3-av
        libvterm-dev libsixel-dev tmux:tmux zsh:zsh fish:fish groff-base:groff libwebpdemux2 melt:melt
        curl:curl python3-pil python3-fonttools chromium:chromium chromium-headless-shell:chromium-headless-shell
    )
    slow_test_packages=(dpkg-dev file:file firefox-esr:firefox-esr webkit2gtk-driver:WebKitWebDriver dbus-daemon:dbus-run-session)
    arm_packages=(g++-aarch64-linux-gnu:aarch64-linux-gnu-g++ qemu-user:qemu-aarch64)
    lint_packages=(git:git clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck mypy:mypy black:black)
}

is_present() {
    local package=${1%%:*}
    if [[ $1 == *:* ]]; then
        command -v "${1#*:}" >/dev/null
    else
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]]
    fi
}

# Installs whichever of the entries are missing. Writes to standard error only, and leaves standard input alone.
need_packages() {
    local entry missing=() as_root=()
    for entry in "$@"; do
        is_present "$entry" || missing+=("${entry%%:*}")
    done
    ((${#missing[@]} > 0)) || return 0

    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed for you. You need your system's equivalents of:" >&2
        echo "  ${missing[*]}" >&2
        return 0
    fi
    echo "Installing Debian packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 </dev/null
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}" >&2 </dev/null
}

# unpack_packages ARCHITECTURE FOLDER PACKAGE... unpacks another architecture's packages, and all that they depend on,
# into a folder. It installs nothing and needs no root: apt works with lists of its own, as if on an empty system.
unpack_packages() {
    local architecture=$1 root=$2 packages=("${@:3}") archive link
    [[ -f $root/.packages && $(<"$root/.packages") == "${packages[*]}" ]] && return 0

    echo "Unpacking Debian's $architecture packages into $root" >&2
    rm -rf "$root"
    mkdir -p "$root"/.apt/{lists,archives}/partial
    local apt=(
        apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o APT::Sandbox::User="$(id -un)"
        -o Dir::State="$root/.apt" -o Dir::State::status=/dev/null -o Dir::Cache="$root/.apt" -o Debug::NoLocking=true
    )
    # The system's hooks act on its own cache and lists, which must be left alone.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$root/.apt/no-hooks.conf"
    apt+=(-c "$root/.apt/no-hooks.conf")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends "${packages[@]}"
    # An emulator prefers this folder's files to the machine's, so settings and fonts are left out to keep them the same.
    for archive in "$root"/.apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$archive" |
            tar -x -C "$root" --exclude=./{etc,var,bin,sbin,usr/bin,usr/share/{doc,fontconfig,fonts,locale,man,mime}}
    done
    # A link to an absolute path would lead out of the folder.
    find "$root" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$root$(readlink "$link")" "$link"
    done
    rm -rf "$root/.apt"
    echo "${packages[*]}" >"$root/.packages"
}

needs_web_build() { [[ ${1-} =~ ^(page|ograf|gallery|studio|overlay)$ ]]; }

# Prints the entries for these arguments of the program, one a line.
packages_for() {
    local packages=("${build_packages[@]}") device=auto output='' previous='' command=${1-} argument
    [[ $command == demo && -z ${DISPLAY-}${WAYLAND_DISPLAY-} ]] && output=demo.mp4
    for argument in "$@"; do
        case $previous in
            --device) device=$argument ;;
            -o | --output) output=$argument ;;
            --background) [[ $argument != *.* ]] || packages+=("${video_packages[@]}") ;;
        esac
        case $argument in
            --) break ;;
            --device=*) device=${argument#*=} ;;
            --output=* | -o?*) output=$argument ;;
            --audio | --audio=*) packages+=("${video_packages[@]}") ;;
        esac
        previous=$argument
    done
    [[ $command =~ ^(render|caption|transcript|play|demo|page|ograf|term|batch|studio|overlay)$ ]] && packages+=("${font_packages[@]}")
    [[ ${output,,} =~ \.(mp4|mov|webm|mkv|gif|webp|apng)$ || $command =~ ^(batch|caption|studio)$ ]] && packages+=("${video_packages[@]}")
    [[ $device == gl || ($command =~ ^(play|demo)$ && -z $output && $device == auto) ]] && packages+=("${gl_packages[@]}")
    [[ $command =~ ^(gallery|studio)$ && -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]] && packages+=(xdg-utils:xdg-open)
    needs_web_build "$command" && packages+=("${web_packages[@]}")
    printf '%s\n' "${packages[@]}"
}
