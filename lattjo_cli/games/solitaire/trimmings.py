"""Parts the rows of a drawing from its captions, frames and labels, and names those."""

import re
from itertools import pairwise

from lattjo_cli.core.wording import quoted

_FRAME = re.compile(r"""[\[\](){}<>|,;'"\u2500-\u257f]""")
_RULER = r"\s*\+?[-=+]*\+[-=+]{3,}\s*"
_MOST_SIGNS = 3


def rows_and_rest(text: str) -> tuple[list[str], list[str]]:
    """The lines of the board, with blanks for what is no mark; and words for all that is gone."""
    text = text.replace("…", "...").replace("\ufe0f", "").replace("\ufe0e", "").expandtabs()
    lines = text.splitlines() if "\n" in text.strip() else re.split(r"/|(?<=\]),?\s*(?=\[)", text)
    lines = [line for line in lines if line.strip()]
    if _is_bare(lines):
        return lines, []
    if any(re.search(r"^[,;]|,,|;;", line) for line in lines):
        # A spreadsheet's empty cells.
        lines = [" ".join(cell.strip() or " " for cell in re.split("[,;]", line)) for line in lines]
    skipped = []
    # Words between two rows may be a mistyped row, so they stay, and the drawing is refused.
    for end in (0, -1):
        while lines and _is_caption(lines[end]):
            skipped.append(quoted(lines.pop(end).strip()))
    rulers = _rulers(lines)
    skipped += [quoted(line.strip()) for line in rulers]
    lines = [line for line in lines if line not in rulers]
    if frame := "".join(dict.fromkeys(_FRAME.findall("".join(lines)))):
        skipped.append(f"each {quoted(frame)}" if len(frame) == 1 else f"each of {quoted(frame)}")
    rows = [row for line in lines if (row := _FRAME.sub(" ", line).rstrip("/ ")).strip()]
    unlabelled = _without_labels(rows) if len(set(_marks("".join(rows)))) > _MOST_SIGNS else rows
    return unlabelled, list(dict.fromkeys(skipped)) + ["the labels"] * (unlabelled != rows)


def _marks(line: str) -> str:
    return "".join(_FRAME.sub("", line).split())


def _is_bare(lines: list[str]) -> bool:
    """Whether it has only a board's three symbols, even if some of them could make a frame."""
    rows = ["".join(line.split()) for line in lines]
    signs = set("".join(rows))
    if len(signs) > _MOST_SIGNS:
        return False
    doubtful = [sign for sign in signs if _FRAME.match(sign) or sign == "/"]
    if len(set(map(len, rows))) > 1:
        return all(sign not in ",;/" and sign * 2 in "/".join(rows) for sign in doubtful)
    return not any(_parts_columns(sign, rows) for sign in doubtful)


def _parts_columns(sign: str, rows: list[str]) -> bool:
    """Whether it stands between all the cells or at the rows' ends, and nowhere else."""
    mark = f"[^{re.escape(sign)}]"
    bar = re.escape(sign)
    forms = (f"{bar}?{mark}(?:{bar}{mark})+{bar}?", f"{bar}{mark}+{bar}", f"{mark}+{bar}")
    return any(all(re.fullmatch(form, row) for row in rows) for form in forms)


def _is_caption(line: str) -> bool:
    """A row of letters has no more different ones than a board has symbols, besides its label."""
    letters = set(re.findall(r"[^\W\d_xoXO]", re.sub(r"^\W*\w\b|\b\w\W*$", "", line)))
    return len(letters) > _MOST_SIGNS and bool(re.search(r"[^\W\d_]{3}", line))


def _rulers(lines: list[str]) -> list[str]:
    """Those like `+---+`, unless that is a row in the board's own symbols."""
    alike = [line for line in lines if re.fullmatch(_RULER, line)]
    others = [
        line for line in lines if line not in alike and not _is_heading(_FRAME.sub(" ", line))
    ]
    if others and all(line.rstrip().endswith("|") for line in others):
        return alike
    signs, width = set(_marks("".join(others))), max(map(len, map(_marks, others)), default=0)

    def is_row(marks: str) -> bool:
        most = _MOST_SIGNS if width in (0, len(marks)) else 2
        return set(marks) <= signs or len(signs | set(marks)) <= most

    return [line for line in alike if not is_row(_marks(line))]


def _counts_on(labels: list[str]) -> bool:
    """Whether they are numbers or letters in order, up or down."""
    if len(labels) < 3 or not all(re.fullmatch(r"[0-9]{1,2}|[a-zA-Z]", each) for each in labels):
        return False
    values = [int(each) if each.isdigit() else ord(each) for each in labels]
    return {b - a for a, b in pairwise(values)} in ({1}, {-1})


def _is_heading(line: str) -> bool:
    """Whether it labels the columns."""
    labels = line.split()
    labels = list(labels[0]) if len(labels) == 1 else labels
    return (len(labels) > 3 or "a" in map(str.lower, labels)) and _counts_on(labels)


def _without_labels(lines: list[str]) -> list[str]:
    lines = [
        line for at, line in enumerate(lines) if 0 < at < len(lines) - 1 or not _is_heading(line)
    ]
    for pattern in (r"^\s*+(\w+)[.:]?(?=\s+\S)", r"(?<=\S\s)\s*+(\w+)$"):
        found = [re.search(pattern, line) for line in lines]
        if _counts_on([each[1] if each else "" for each in found]):
            lines = [re.sub(pattern, lambda label: " " * len(label[0]), line) for line in lines]
    return lines
