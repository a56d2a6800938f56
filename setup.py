"""Builds the kernels. All else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Users without a C compiler still get the engine. For developers a failed build must be loud.
REQUIRED = bool(os.environ.get("LATTJO_REQUIRE_KERNELS"))
SANITIZED = bool(os.environ.get("LATTJO_SANITIZE"))
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-O1", "-g"] * SANITIZED

# Plain Python that checking Morris records spends its time in. It runs uncompiled too, more slowly.
HOT_ENGINE = [
    "lattjo_cli/games/morris/board.py",
    "lattjo_cli/games/morris/moves.py",
    "lattjo_cli/games/morris/rules.py",
    "lattjo_cli/games/morris/state.py",
    "lattjo_cli/notation/header.py",
    "lattjo_cli/notation/plain.py",
    "lattjo_cli/notation/referee.py",
]
KERNELS = sorted(path.as_posix() for path in Path("lattjo_cli").glob("**/kernels/[!_]*.py"))


def compiled(sources: list[str], flags: list[str], **directives: bool) -> list[Extension]:
    extensions = [
        Extension(
            source.removesuffix(".py").replace("/", "."),
            [source],
            include_dirs=["lattjo_cli/core"],
            depends=["lattjo_cli/core/bits.h"],
            extra_compile_args=[] if sys.platform == "win32" else [*flags, "-g0", *SANITIZERS],
            extra_link_args=SANITIZERS,
        )
        for source in sources
    ]
    settings = {"language_level": 3, "auto_pickle": False, **directives}
    return cythonize(extensions, build_dir="build/cython", compiler_directives=settings)


modules = compiled(HOT_ENGINE, ["-O2"]) + compiled(
    KERNELS,
    ["-O3"],
    boundscheck=SANITIZED,
    wraparound=False,
    initializedcheck=SANITIZED,
    cdivision=True,
    binding=False,
)
for module in modules:
    module.optional = not REQUIRED

setup(ext_modules=modules, options={"build_ext": {"parallel": os.cpu_count()}})
