"""Compiles the kernels with the C compiler that Zig publishes on PyPI."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from setuptools import Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CompileError
from setuptools.modified import newer_group

REQUIREMENT = "ziglang>=0.14"


class Target(NamedTuple):
    triple: str
    wheel_tag: str


TARGETS = {
    "linux-64": Target("x86_64-linux-gnu.2.17", "manylinux_2_17_x86_64"),
    "linux-aarch64": Target("aarch64-linux-gnu.2.17", "manylinux_2_17_aarch64"),
    "win-64": Target("x86_64-windows-gnu", "win_amd64"),
    "osx-arm64": Target("aarch64-macos.11.0", "macosx_11_0_arm64"),
    "osx-64": Target("x86_64-macos.11.0", "macosx_11_0_x86_64"),
}
"""They are named as conda names them."""
TARGET = os.environ.get("LATTJO_TARGET", "")
"""`make wheels` names one of those. Without it, the build is for this machine."""


def python_for(target: str) -> Path:
    """This folder has the target's own Python, for its headers and to test with."""
    return Path("build", target, "python")


def is_needed() -> bool:
    if TARGET or sys.platform == "win32":
        # Microsoft's compiler has no 128-bit integers, and wouldn't use the fast instructions.
        return True
    if os.environ.get("LATTJO_NO_KERNELS"):
        return False
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    if not shutil.which(command[0]):
        return True
    # Until Apple's tools are installed, its compiler only opens a window that offers them.
    is_apples = sys.platform == "darwin" and "CC" not in os.environ
    return is_apples and subprocess.run(["xcode-select", "-p"], capture_output=True).returncode != 0


def _own_triple() -> str:
    machine = sysconfig.get_platform() if sys.platform == "win32" else platform.machine()
    processor = "aarch64" if machine.endswith(("arm64", "aarch64")) else "x86_64"
    if sys.platform != "linux":
        return f"{processor}-{'windows-gnu' if sys.platform == 'win32' else 'macos.11.0'}"
    return f"{machine}-linux-{'gnu.2.17' if platform.libc_ver()[0] == 'glibc' else 'musl'}"


class ZigBuild(build_ext):
    """Naming a target also keeps Zig from using instructions that only this CPU has."""

    triple = TARGETS[TARGET].triple if TARGET else _own_triple()

    def get_ext_filename(self, fullname: str) -> str:
        if not TARGET:
            return super().get_ext_filename(fullname)
        return os.path.join(*fullname.split(".")) + (".pyd" if TARGET == "win-64" else ".abi3.so")

    def _python_flags(self) -> list[str]:
        home = python_for(TARGET) if TARGET else Path(sys.base_prefix)
        if "windows" in self.triple:
            return [f"-I{home / 'include'}", "-DMS_WIN64", f"-L{home / 'libs'}", "-lpython3"]
        headers = next(home.glob("include/python3*")) if TARGET else sysconfig.get_path("include")
        if "macos" in self.triple:
            return [f"-I{headers}", "-Wl,-undefined,dynamic_lookup"]
        # Debian keeps Python's header for each processor in the folder above.
        return [f"-I{headers}", "-idirafter", os.path.dirname(headers)]

    def build_extension(self, ext: Extension) -> None:
        output = self.get_ext_fullpath(ext.name)
        if not (self.force or newer_group([*ext.sources, *ext.depends], output)):
            return
        os.makedirs(os.path.dirname(output), exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", "-target", self.triple, "-shared", "-s"]
        command += ["-fPIC", "-fwrapv", "-DNDEBUG", *ext.extra_compile_args, *ext.sources]
        # Otherwise Zig inlines far less than gcc, and leaves loops out of the code for AVX2.
        command += ["-mllvm", "-inlinehint-threshold=3000"]
        # Its vectors only slow solitaire's loops over a few symmetries.
        command += ["-fno-vectorize"] * ext.name.endswith(".steps")
        command += [f"-D{name}={value or 1}" for name, value in ext.define_macros]
        command += [f"-I{folder}" for folder in ext.include_dirs]
        # Zig would leave its cache in the user's own, and an import library beside the module.
        caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), self.build_temp)
        if "windows" in self.triple:
            command.append(f"-Wl,--out-implib,{os.path.join(self.build_temp, ext.name)}.lib")
        os.makedirs(self.build_temp, exist_ok=True)
        command += [*self._python_flags(), "-o", output]
        if subprocess.run(command, env=os.environ | caches).returncode:
            raise CompileError(f"Zig failed to compile {ext.sources[0]}")
