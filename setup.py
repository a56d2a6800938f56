"""Builds the kernels. All else is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Users without a C compiler still get the engine. For developers a failed build must be loud.
REQUIRED = bool(os.environ.get("LATTJO_REQUIRE_KERNELS"))
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0"]

kernels = cythonize(
    [
        Extension(
            ".".join(source.with_suffix("").parts),
            [source.as_posix()],
            include_dirs=["lattjo_cli/core"],
            depends=["lattjo_cli/core/bits.h"],
            extra_compile_args=FLAGS,
        )
        for source in sorted(Path("lattjo_cli").glob("**/kernels/[!_]*.py"))
    ],
    build_dir="build/cython",
    compiler_directives={
        "language_level": 3,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
        "auto_pickle": False,
        "binding": False,
    },
)
for kernel in kernels:
    kernel.optional = not REQUIRED

setup(ext_modules=kernels, options={"build_ext": {"parallel": os.cpu_count()}})
