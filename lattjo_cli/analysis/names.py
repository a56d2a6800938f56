"""Tells which names are one person's."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import combinations
from unicodedata import normalize

from lattjo_cli.core.wording import folded
from lattjo_cli.notation.checked import Checked, GoodRecord, as_good, in_full

_ALIKE = 0.8


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Case and spacing don't make two people."""
    return "".join(normalize("NFKC", name).casefold().split())


class Names:
    def __init__(self, by_key: Mapping[str, str] | None = None) -> None:
        """It is given the right name for the key of each spelling."""
        self._by_key = by_key or {}

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._by_key

    def right(self, name: str) -> str:
        return self._by_key.get(name_key(name), name)

    def applied(self, records: list[Checked]) -> list[Checked]:
        """The records, which must have their text, with their players' right names."""
        return list(map(self._renamed, records)) if self._by_key else records

    def _renamed(self, item: Checked) -> Checked:
        seated = enumerate(good.lineup[2:] if (good := as_good(item)) else (), 1)
        tags = {
            f"Player{seat}": self.right(it) for seat, it in seated if it and self.right(it) != it
        }
        if not tags:
            return item
        checked = in_full(item)
        assert checked.record
        checked.record.tags |= tags
        return checked

    def seats_of(self, pattern: str, record: GoodRecord) -> list[int]:
        """Those of the players who match it. `*` and `?` are wildcards."""
        wanted, seated = self.right(pattern), enumerate(record.lineup[2:], 1)
        return [seat for seat, it in seated if it is not None and _matches(self.right(it), wanted)]


@lru_cache(maxsize=1024)
def _matches(name: str, pattern: str) -> bool:
    # In `Ann *`, a space is meant.
    plain = str.casefold if re.search(r"[*?]", pattern) else name_key
    return fnmatchcase(plain(name), plain(pattern).replace("[", "[[]"))


def look_alikes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    words = {name: [*filter(None, map(folded, re.split(r"[\s,.]+", name)))] for name in names}
    for first, second in combinations(words, 2):
        # Numbers tell bots apart, as in `level:2` and `level:3`.
        is_numbered_alike = re.findall(r"\d+", first) == re.findall(r"\d+", second)
        if is_numbered_alike and _are_alike(*sorted((words[first], words[second]), key=len)):
            yield first, second


def _are_alike(fewer: list[str], more: list[str]) -> bool:
    """Names are alike if one has a slip, or words left out, turned round or cut to initials."""
    from difflib import SequenceMatcher

    left = list(more)
    for word in sorted(fewer, key=len, reverse=True):
        fits = [it for it in left if word in (it, it[0]) or it == word[0]]
        if fits:
            left.remove(max(fits, key=word.__eq__))
    if len(more) - len(left) == len(fewer) and any(len(it) > 1 and it in more for it in fewer):
        return True
    texts = SequenceMatcher(None, "".join(fewer), "".join(more))
    return bool(fewer) and texts.quick_ratio() >= _ALIKE and texts.ratio() >= _ALIKE
