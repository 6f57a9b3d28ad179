# shellcheck shell=bash
# What each job needs from Debian, and how to get it. An entry is PACKAGE, or PACKAGE:COMMAND where any
# copy of that command on the PATH will do.

# shellcheck disable=SC2034  # read by the scripts that source this file
{
    tool_packages=(cmake:cmake ninja-build:ninja python3:python3 npm:npm ca-certificates)
    build_packages=(
        "${tool_packages[@]}" g++:c++ pkg-config:pkg-config glslang-tools:glslangValidator
        libhwy-dev libharfbuzz-dev libpango1.0-dev libcairo2-dev libfontconfig-dev libwoff-dev libgdk-pixbuf-2.0-dev
        libsdl2-dev libegl-dev libgles-dev libcli11-dev nlohmann-json3-dev libfmt-dev
        libcpp-httplib-dev librsvg2-dev libxml2-dev libcsv-dev libdeflate-dev libisal-dev frei0r-plugins-dev
        libpng-dev libjpeg-dev libwebp-dev liblcms2-dev libexif-dev
    )
    web_packages=(
        "${tool_packages[@]}" clang-19:clang++-19 lld-19 libc++-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc
        binaryen:wasm-opt libhwy-dev libgles-dev
    )
    font_packages=(fonts-dejavu-core fonts-noto-core fonts-noto-color-emoji)
    video_packages=(ffmpeg:ffmpeg)
    gl_packages=(libegl-mesa0 libgl1-mesa-dri)
    run_packages=("${font_packages[@]}" "${video_packages[@]}" "${gl_packages[@]}")
    test_packages=(
        libgtest-dev libgmock-dev librapidcheck-dev ccache:ccache libtesseract-dev libleptonica-dev fonts-noto-cjk fonts-lato
        tesseract-ocr-{eng,rus,ell,vie,ara,heb,hin,tha,chi-sim,jpn}
        xvfb:Xvfb xauth:xauth xdotool:xdotool openbox:openbox python3-jsonschema python3-numpy python3-av
        libvterm-dev libsixel-dev tmux:tmux zsh:zsh fish:fish groff-base:groff libwebpdemux2 melt:melt
        curl:curl python3-pil python3-fonttools chromium:chromium chromium-headless-shell:chromium-headless-shell
    )
    slow_test_packages=(dpkg-dev file:file firefox-esr:firefox-esr webkit2gtk-driver:WebKitWebDriver dbus-daemon:dbus-run-session)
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
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

needs_web_build() { [[ ${1-} =~ ^(page|gallery|studio|overlay)$ ]]; }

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
    [[ $command =~ ^(render|caption|transcript|play|demo|page|term|batch|studio|overlay)$ ]] && packages+=("${font_packages[@]}")
    [[ ${output,,} =~ \.(mp4|mov|webm|mkv|gif|webp|apng)$ || $command =~ ^(batch|caption|studio)$ ]] && packages+=("${video_packages[@]}")
    [[ $device == gl || ($command =~ ^(play|demo)$ && -z $output && $device == auto) ]] && packages+=("${gl_packages[@]}")
    [[ $command =~ ^(gallery|studio)$ && -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]] && packages+=(xdg-utils:xdg-open)
    needs_web_build "$command" && packages+=("${web_packages[@]}")
    printf '%s\n' "${packages[@]}"
}
