"""Installs the wheels into each platform's own Python. `make test-platforms` runs these tests."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support import ROOT
from tools.building.zig import TARGETS, python_for

_ARM_LIBRARIES = "/usr/aarch64-linux-gnu"
# pip picks dependencies for the system that it runs on, so those of Windows must be named.
_ALSO = {"win-64": ["colorama"]}


class Platform(NamedTuple):
    name: str
    python: list
    lattjo: list
    environment: dict

    def run(self, command, *arguments, folder, stdin=b""):
        return subprocess.run(
            [*command, *map(str, arguments)],
            cwd=folder,
            env=self.environment | {"LATTJO_TABLES": "tables"},
            input=stdin,
            capture_output=True,
        )


def _platform(name, scratch):
    home = ROOT / python_for(name)
    environment = {key: got for key, got in os.environ.items() if not key.startswith("PYTHON")}
    if name == "win-64":
        environment |= {"WINEPREFIX": str(scratch / "wine"), "WINEDEBUG": "-all"}
        programs = home / "python.exe", home / "Scripts/lattjo.exe"
        return Platform(name, *(["wine", str(each)] for each in programs), environment)
    python = home / "bin/python3.11"
    if name == "linux-aarch64":
        # Python then takes this script for itself, and starts its workers under qemu too.
        real, python = python, home / "bin/emulated"
        call = f'qemu-aarch64 -L {_ARM_LIBRARIES} -0 "$0" {shlex.quote(str(real))} "$@"'
        python.write_text(f"#!/bin/sh\nexec {call}\n")
        python.chmod(0o755)
    return Platform(name, [str(python)], [str(python), str(home / "bin/lattjo")], environment)


@pytest.fixture(scope="session", params=["linux-64", "win-64", "linux-aarch64"])
def platform(request, tmp_path_factory):
    name, folder = request.param, tmp_path_factory.mktemp("wheels")
    tag = TARGETS[name].wheel_tag
    wheel = max((ROOT / "dist").glob(f"*{tag}.whl"), key=lambda path: path.stat().st_mtime)
    older = tag.replace("_2_17", "2014")
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"]
    download += ["--python-version", "3.11", "--platform", tag, "--platform", older]
    subprocess.run([*download, "--dest", folder, wheel, *_ALSO.get(name, ())], check=True)
    found = _platform(name, tmp_path_factory.getbasetemp())
    found.run(found.python, "-m", "ensurepip", folder=folder)
    pip = [*found.python, "-m", "pip", "install", "--quiet", "--no-index", "--find-links", "."]
    for more in ([], ["--force-reinstall", "--no-deps"]):
        done = found.run(pip, "--no-compile", *more, wheel.name, folder=folder)
        assert done.returncode == 0, done.stderr.decode()
    return found


@pytest.fixture
def here():
    """This is the build that all the other tests have checked."""
    return Platform(
        "here", [sys.executable], [sys.executable, "-m", "lattjo_cli"], dict(os.environ)
    )


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "fixtures", tmp_path / "fixtures")
    shutil.copy(Path(__file__).with_name("processes.py"), tmp_path)
    return tmp_path
