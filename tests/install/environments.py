"""Empty environments, made with uv, and what pyproject.toml and constraints.txt say should be in them."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
# Copied before the tests' isolation takes away the proxy that downloads may need.
USERS_VARIABLES = dict(os.environ)


def names(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements if not line.lstrip().startswith("#")}


def pinned():
    return names((ROOT / "constraints.txt").read_text().splitlines())


def floors():
    """The lowest version allowed of each base dependency, or None where any is."""
    return {
        canonicalize_name(wanted.name): next(
            (Version(bound.version) for bound in wanted.specifier if bound.operator in (">=", "==")), None
        )
        for wanted in map(Requirement, PROJECT["dependencies"])
        if not wanted.marker or wanted.marker.evaluate()
    }


def run(*command, status=0, **options):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == status, f"{done.stdout}\n{done.stderr}"
    return done


def uv(*args):
    return run(sys.executable, ROOT / "scripts/run_uv.py", *args, env=USERS_VARIABLES).stdout


class Environment:
    def __init__(self, folder, python=sys.executable):
        self.programs = folder / "bin"
        self.interpreter = self.programs / "python"
        run(python, "-m", "venv", "--without-pip", folder)

    def install(self, *args):
        uv("pip", "install", "--python", self.interpreter, *args)

    def versions(self):
        listing = json.loads(uv("pip", "list", "--python", self.interpreter, "--format", "json"))
        return {canonicalize_name(package["name"]): Version(package["version"]) for package in listing}

    def python(self, *args):
        return run(self.interpreter, "-P", *args)

    def planact(self, *args, **options):
        return run(self.programs / "planact", *args, **options)
