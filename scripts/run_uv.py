"""Passes its arguments to uv, along with pip's index settings, which uv does not read by itself."""

import ast
import os
import subprocess
import sys

from uv import find_uv_bin

# For each of pip's settings, uv's variable and what separates its values.
VARIABLES = {
    "index-url": ("UV_INDEX_URL", " "),
    "extra-index-url": ("UV_EXTRA_INDEX_URL", " "),
    "find-links": ("UV_FIND_LINKS", ","),
    "trusted-host": ("UV_INSECURE_HOST", " "),
    "timeout": ("UV_HTTP_TIMEOUT", " "),
    "default-timeout": ("UV_HTTP_TIMEOUT", " "),
    "cert": ("SSL_CERT_FILE", " "),
    "proxy": ("ALL_PROXY", " "),
}


def pip_settings() -> dict[str, str]:
    listing = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    values = dict(line.split("=", 1) for line in listing.splitlines())
    return {
        variable: separator.join(ast.literal_eval(values[key]).split())
        for section in ("global", "install", ":env:")  # The last one wins, as in pip.
        for name, (variable, separator) in VARIABLES.items()
        if (key := f"{section}.{name}") in values
    }


if __name__ == "__main__":
    # pip picks the best version from all indexes, where uv would stop at the first that has the package.
    like_pip = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_PYTHON_DOWNLOADS": "never", **pip_settings()}
    sys.exit(subprocess.call([find_uv_bin(), *sys.argv[1:]], env={**like_pip, **os.environ}))
