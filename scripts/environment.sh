# Sourced by the scripts, which set $root. Each use_ function leaves its environment's interpreter in $python.

# Takes the oldest minor version that will do.
find_python() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python3 python py; do
        if "$candidate" -c "import sys; sys.exit(sys.version_info < (3, $1))" >/dev/null 2>&1; then
            printf '%s\n' "$candidate"
            return
        fi
    done
    echo "planact needs Python 3.$1 or later. Install it, or set PYTHON to its path." >&2
    return 1
}

use_environment() {
    base_python=$(find_python 11)
    python=$("$base_python" "$root/scripts/install.py" "$@" </dev/null)
}

# Aegra needs Python 3.12. Leaves one in $base_python: conda-forge's if there is no other.
find_server_python() {
    if ! base_python=$(find_python 12 2>/dev/null); then
        prefix=$root/.venv-server/conda
        if [ ! -e "$prefix/installed" ]; then
            use_environment
            echo "Installing Python 3.12 from conda-forge, in $prefix." >&2
            "$python" -P -m planact.install.conda "$prefix" "$prefix-cache" python=3.12 >&2
            rm -rf "$prefix-cache"
            touch "$prefix/installed"
        fi
        base_python=$prefix/bin/python
    fi
}

use_server_environment() {
    find_server_python
    python=$("$base_python" "$root/scripts/install.py" server "$@" </dev/null)
}
