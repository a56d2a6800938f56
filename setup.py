"""Builds the kernels. All else is in pyproject.toml."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Options
from setuptools import Extension, setup

from tools.building import zig

# If no kernel compiles, users still get the engine. For developers a failed build must be loud.
REQUIRED = bool(os.environ.get("LATTJO_REQUIRE_KERNELS"))
SANITIZED = bool(os.environ.get("LATTJO_SANITIZE"))
SANITIZERS = (
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-O1", "-g"] if SANITIZED else []
)

# The last two make Arm compute as x86 does, so that a seed gives the same bytes on both.
FLAGS = ["-O3", "-g0", *SANITIZERS, "-ffp-contract=off", "-fsigned-char"]
# One build then serves Python 3.11 and every later one that has the interpreter's lock.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
MACROS = [("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else []

HEADERS = sorted(path.as_posix() for path in Path("lattjo_cli").rglob("*.h"))
COPIES = "build/wide"
KERNELS = sorted(path.as_posix() for path in Path("lattjo_cli").glob("**/kernels/[!_]*.py"))
if os.environ.get("LATTJO_NO_KERNELS"):
    KERNELS = []


def extension(source: str) -> Extension:
    return Extension(
        source.removeprefix(f"{COPIES}/").removesuffix(".py").replace("/", "."),
        [source],
        include_dirs=sorted({os.path.dirname(header) for header in HEADERS}),
        define_macros=MACROS + [("LATTJO_WIDE", None)] * source.startswith(COPIES),
        py_limited_api=STABLE_ABI,
        depends=HEADERS,
        extra_compile_args=FLAGS,
        extra_link_args=SANITIZERS,
    )


def wide_kernels() -> list[str]:
    """Cython names a module by its file, so solitaire's kernels for 128 holes need copies."""
    folder = Path(COPIES, "lattjo_cli/games/solitaire/wide")
    folder.mkdir(parents=True, exist_ok=True)
    for source in Path("lattjo_cli/games/solitaire/kernels").glob("[!_]*.p*[yd]"):
        text = source.read_text("utf-8").replace("solitaire.kernels", "solitaire.wide")
        copy = folder / source.name
        if not copy.exists() or copy.read_text("utf-8") != text:
            copy.write_text(text, "utf-8")
    return sorted(path.as_posix() for path in folder.glob("*.py")) if KERNELS else []


# Under the stable ABI, the compiler would warn of each unused docstring of an `__init__`.
Options.docstrings = False
directives = {
    "language_level": 3,
    "auto_pickle": False,
    "boundscheck": SANITIZED,
    "wraparound": False,
    "initializedcheck": SANITIZED,
    "cdivision": True,
    "binding": False,
}

# Where Cython's workers are spawned, each imports this file.
if __name__ == "__main__":
    workers = min(os.cpu_count() or 1, len(KERNELS))
    modules = cythonize(
        list(map(extension, KERNELS + wide_kernels())),
        build_dir="build/cython",
        include_path=[".", COPIES],
        compiler_directives=directives,
        nthreads=workers,
    )
    for module in modules:
        module.optional = not REQUIRED
    # A wheel holds no bytecode, yet setuptools warns twice under PYTHONDONTWRITEBYTECODE.
    sys.dont_write_bytecode = False
    wheel = {"py_limited_api": "cp311"} if STABLE_ABI else {}
    options = {"build_ext": {"parallel": workers}, "bdist_wheel": wheel}
    if zig.TARGET:
        wheel["plat_name"] = zig.TARGETS[zig.TARGET].wheel_tag
        options["build"] = {"build_base": f"build/{zig.TARGET}"}
    commands = {"build_ext": zig.ZigBuild} if zig.is_needed() else {}
    setup(ext_modules=modules, options=options, cmdclass=commands)
