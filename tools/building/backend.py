"""The build backend is that of setuptools, but it also asks for Zig where there is no compiler."""

from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403 - a backend is the module that has these hooks

from tools.building.zig import REQUIREMENT, is_needed


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    return build_meta.get_requires_for_build_wheel(config_settings) + [REQUIREMENT] * is_needed()


def get_requires_for_build_editable(config_settings: Any = None) -> list[str]:
    return build_meta.get_requires_for_build_editable(config_settings) + [REQUIREMENT] * is_needed()
