# shellcheck shell=bash
# The npm packages of the web build.

# For the package.json in the current folder.
need_node_modules() {
    [[ node_modules/.package-lock.json -nt package-lock.json ]] && return
    echo "Installing the npm packages in package.json" >&2
    npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}
