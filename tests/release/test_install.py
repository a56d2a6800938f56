"""Real installs from the source, by pip."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import FIXTURES, ROOT
from tools.building import backend, zig

_NEEDED = "pyproject.toml", "setup.py", "README.md", "LICENSE", "MANIFEST.in"
# Compiling the rest would take minutes. `make test-platforms` does that.
_RACE_KERNELS = "core/kernels/playouts.py", "games/race/kernels/playouts.py"


@pytest.fixture
def install(tmp_path):
    """It installs with no program on the path, and gives a function that runs the result."""
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("lattjo_cli", "tools"):
        ignored = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree(ROOT / folder, source / folder, ignore=ignored)
    for name in _NEEDED:
        shutil.copy(ROOT / name, source)
    for kernel in source.glob("lattjo_cli/**/kernels/[!_]*.py"):
        if not kernel.as_posix().endswith(_RACE_KERNELS):
            kernel.unlink()

    def python(*arguments, **variables):
        environment = os.environ | {"PATH": "", "PYTHONPATH": str(site), **variables}
        call = [sys.executable, *map(str, arguments)]
        return subprocess.run(call, cwd=tmp_path, env=environment, capture_output=True, text=True)

    def install_with(**variables):
        pip = "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation"
        done = python(*pip, "--no-compile", "--target", site, source, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return lambda *arguments: python("-m", "lattjo_cli", *arguments)

    return install_with


def test_zig_is_asked_for_only_where_there_is_no_compiler(monkeypatch):
    monkeypatch.setattr(backend.build_meta, "get_requires_for_build_wheel", lambda _: [])
    monkeypatch.setenv("CC", f"{sys.executable} -pthread")
    assert backend.get_requires_for_build_wheel() == []
    monkeypatch.setenv("CC", "no-such-compiler")
    assert backend.get_requires_for_build_wheel() == [zig.REQUIREMENT]


def test_with_no_compiler_zig_builds_kernels_that_play_the_same_games(install, lattjo):
    installed = install(LATTJO_REQUIRE_KERNELS="1")
    assert "compiled kernels in use" in installed("--version").stdout
    call = "simulate", "race", "--players", 4, "--n", 10000, "--seed", 1
    assert installed(*call).stdout == lattjo(*call).out


def test_with_no_kernels_the_readable_rules_do_the_work(install, lattjo):
    installed = install(LATTJO_NO_KERNELS="1")
    assert "no compiled kernels" in installed("--version").stdout
    for call in (
        ("validate", FIXTURES / "valid/halma.txt"),
        ("simulate", "race", "--n", 20, "--seed", 1, "--jobs", 1),
    ):
        assert installed(*call).stdout == lattjo(*call).out
    assert installed("solve", "solitaire", "--pattern", "cross").returncode == 0
    assert "needs the compiled kernels" in installed("tables", "list").stderr
