"""Finds out which language a person wants."""

import os
import re
from collections.abc import Iterable
from typing import Any

from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Choice

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "fr": "Français",
    "nl": "Nederlands",
    "da": "Dansk",
    "is": "Íslenska",
    "nb": "Norsk",
    "hu": "Magyar",
}
_NEAREST = {"no": "nb", "nn": "nb"}
_VARIABLE = "LATTJO_LANG"


def _code(name: str) -> str:
    """The language of a locale such as `de_AT.UTF-8`, or of a browser's `de-AT`."""
    code = re.split(r"[-_.@]", name.strip().lower())[0]
    return _NEAREST.get(code, code)


class _Language(Choice):
    def parse(self, raw: object) -> Any:
        is_known = isinstance(raw, str) and _code(raw) in LANGUAGES
        return super().parse(_code(str(raw)) if is_known else raw)


def language_option(help: str) -> Any:
    return option(None, _Language(*LANGUAGES), help)


def chosen(flag: str | None) -> str | None:
    """The flag chooses, or else the variable."""
    if not (name := flag or os.environ.get(_VARIABLE, "").strip()):
        return None
    try:
        return str(_Language(*LANGUAGES).parse(name))
    except OptionError as error:
        raise OptionError(error.cause, "lang" if flag else _VARIABLE) from None


def first_known(wishes: Iterable[str | None]) -> str:
    return next((code for it in wishes if (code := _code(it or "")) in LANGUAGES), "en")


def of_locale() -> str:
    """As gettext has it, LANGUAGE lists preferences unless the locale is plain C."""
    names = (os.environ.get(it) for it in ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, names), "C")
    is_plain = _code(locale) in ("c", "posix")
    return "en" if is_plain else first_known([*os.environ.get("LANGUAGE", "").split(":"), locale])
