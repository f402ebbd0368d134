# Sourced by run and test, which set $root. Defines use_environment, which leaves the interpreter in $python.

find_python() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python3 python py; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
            printf '%s\n' "$candidate"
            return
        fi
    done
    echo "planact needs Python 3.11 or later. Install it, or set PYTHON to its path." >&2
    return 1
}

use_environment() {
    base_python=$(find_python)
    python=$("$base_python" "$root/scripts/install.py" "$@" </dev/null)
}
