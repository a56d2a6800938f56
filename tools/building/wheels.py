"""Builds a wheel for each platform into `dist/`: `python -m tools.building.wheels [TARGET ...]`."""

import os
import shutil
import subprocess
import sys

from tools.building.zig import TARGETS, python_for

# conda would otherwise hold a foreign Python to the system that it finds here.
_SYSTEMS = {"CONDA_OVERRIDE_OSX": "13", "CONDA_OVERRIDE_GLIBC": "2.28", "CONDA_OVERRIDE_WIN": "10"}


def fetch_python(target: str) -> None:
    """A wheel for the oldest Python that we support serves all later ones."""
    folder = python_for(target).absolute()
    if not (folder / "include").exists():
        if not shutil.which("micromamba"):
            sys.exit("this needs micromamba, to fetch each platform's Python from conda-forge")
        call = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder)]
        call += ["--platform", target, "--channel", "conda-forge", "python=3.11"]
        # It would put pip where Linux keeps it, also for Windows.
        no_pip = {"CONDA_ADD_PIP_AS_PYTHON_DEPENDENCY": "false"}
        subprocess.run(call, env=os.environ | _SYSTEMS | no_pip, check=True)


def build_wheel(target: str) -> None:
    fetch_python(target)
    call = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"]
    variables = {"LATTJO_TARGET": target, "LATTJO_REQUIRE_KERNELS": "1"}
    subprocess.run([*call, "--wheel-dir", "dist", "."], env=os.environ | variables, check=True)


def chosen(names: list[str], among: list[str]) -> list[str]:
    if not set(names) <= set(among):
        sys.exit(f"the platforms are: {' '.join(among)}")
    return names or among


if __name__ == "__main__":
    for name in chosen(sys.argv[1:], list(TARGETS)):
        print(f"building for {name}", file=sys.stderr)
        build_wheel(name)
