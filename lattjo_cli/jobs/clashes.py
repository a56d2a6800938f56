"""Refuses a job that would write over what it reads, or write one file twice."""

from lattjo_cli.core.errors import FileError, OptionError
from lattjo_cli.core.options.fields import describe
from lattjo_cli.core.wording import listing
from lattjo_cli.jobs.specs import Spec
from lattjo_cli.storage.identity import descriptor_of, identity
from lattjo_cli.storage.input import STANDARD_STREAM, display_name

WRITTEN_KEYS = ("output", "records", "checkpoint", "plot", "heatmap", "engine_log")
_FORMATS = {
    "json": ("json",),
    "jsonl": ("json",),
    "csv": ("csv",),
    "svg": ("svg",),
    "npz": ("npz",),
    "html": ("html", "sheet"),
}
"""Those that the end of a file's name promises."""


def _written(spec: Spec) -> dict[str, str]:
    paths = {key: getattr(spec, key, None) for key in WRITTEN_KEYS}
    return {key: path for key, path in paths.items() if path and path != STANDARD_STREAM}


def _by_identity(inputs: list[str]) -> dict[object, str]:
    found = {identity(0 if path == STANDARD_STREAM else path): path for path in inputs}
    return {key: display_name(path) for key, path in found.items() if key}


def check_files(spec: Spec) -> None:
    written = _written(spec)
    read = _by_identity(spec.inputs()) if written else {}
    taken: dict[object, str] = {}
    for key, path in written.items():
        if not (file := identity(path)):
            continue
        if file in taken:
            raise OptionError(f"{path} is the {taken[file]} too; each needs a file of its own", key)
        taken[file] = key
        is_rewritten = key == "output" and descriptor_of(path) is None
        if file in read and not (is_rewritten and file in _by_identity(spec.rewritable())):
            raise OptionError(
                f"{path} would replace the input {read[file]}; name another file", key
            )


def rewrites_input(spec: Spec) -> bool:
    return bool(spec.output and identity(spec.output) in _by_identity(spec.rewritable()))


def misnamed_output(spec: Spec) -> str | None:
    """A warning, if plain text goes to a file whose name promises something else."""
    _, dot, ending = (spec.output or "").lower().rpartition(".")
    if not (dot and ending in _FORMATS and spec.writes_text):
        return None
    options = describe(type(spec))
    known = options["format"].value.completions if "format" in options else ()
    flags = [f"--format {each}" for each in _FORMATS[ending] if each in known]
    flags += ["--to jsonl"] * ("to" in options and "json" in ending)
    advice = f"add {listing(flags, 'or')}" if flags else f"this command writes no {ending.upper()}"
    return f"{spec.output} gets plain text; {advice}"


def check_standard_output(spec: Spec) -> None:
    """It refuses `convert games.txt >> games.txt`, which would read its own output for ever."""
    written = _written(spec)
    is_used = "output" not in written or getattr(spec, "records", None) == STANDARD_STREAM
    if not (is_used and (file := identity(1))):
        return
    if name := _by_identity(spec.inputs()).get(file):
        raise FileError(f"{name} is both an input and standard output; write to another file")
    for key, path in written.items():
        if identity(path) == file:
            raise OptionError(f"{path} is standard output too; each needs a file of its own", key)
