"""Brings the catalogues up to date with the source: `python -m tools.catalogues`.

New messages are added with no translation, and those that the source has lost are removed.
"""

import ast
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from lattjo_cli.bots.spec import NEAREST_LEVELS
from lattjo_cli.core import registry
from lattjo_cli.core.messages import Seat, term
from lattjo_cli.languages.catalogue import catalogue_path
from lattjo_cli.languages.choice import LANGUAGES
from lattjo_cli.render.titles import option_label, spoken_value, title_of
from lattjo_cli.web.diagrams import layout_view

PACKAGE = Path(__file__).parents[1] / "lattjo_cli"
Id = str | tuple[str, str]
_HEADER = r"""# These translations are model-made. docs/languages.md says how to correct one.
msgid ""
msgstr ""
"Language: {code}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plural}\n"

"""


def _templates(node: ast.expr, constants: dict[str, ast.expr]) -> list[str]:
    if isinstance(node, ast.IfExp):
        return _templates(node.body, constants) + _templates(node.orelse, constants)
    if isinstance(node, ast.Name) and node.id in constants:
        return _templates(constants[node.id], constants)
    if isinstance(node, ast.Constant):
        return [str(node.value)]
    raise ValueError(f"a template must be written out: {ast.unparse(node)}")


def _in_python(path: Path) -> Iterator[Id]:
    text = path.read_text("utf-8")
    tree = ast.parse(text if "Message(" in text and path.name != "messages.py" else "")
    assigned = (it for it in tree.body if isinstance(it, ast.Assign))
    constants = {ast.unparse(it.targets[0]): it.value for it in assigned}
    calls = (it for it in ast.walk(tree) if isinstance(it, ast.Call))
    for call in sorted(calls, key=lambda it: it.lineno):
        if ast.unparse(call.func) == "Message":
            forms = [_templates(it, constants) for it in call.args]
            yield from forms[0] if len(forms) == 1 else zip(*forms, strict=True)


def _terms() -> Iterator[object]:
    """These are made of names and help texts as the program runs."""
    yield from (Seat(1, "seat 1").name, Seat(1, "seat 1").called, *map(term, NEAREST_LEVELS))
    for entry in registry.own_entries():
        game = entry.rules().from_options({})
        yield from (title_of(game), *map(term, entry.variants().values()))
        yield from (game.seat_field(seat + 1).name for seat in range(game.players))
        layout = registry.diagram_of(game, game.board_to_show()).layout
        yield from (point["caption"] for point in layout_view(layout)["points"] if point["caption"])
        yield from map(term, layout.symbols if len(layout.symbols) > 1 else "")
        for option in entry.options.values():
            yield from (option_label(option.name), term(option.help))
            if option.name != "variant":
                yield from map(spoken_value, option.value.completions)


def messages() -> dict[Id, str]:
    """Each one that has words to translate, with the file in which it first stands."""
    found: dict[Id, str] = {}
    for path in sorted(PACKAGE.rglob("*.py")) + sorted(PACKAGE.glob("web/assets/*.js")):
        if path.suffix == ".js":
            calls = extract_from_file("javascript", path, {"t": (1,), "tn": (1, 2)})
            ids = [it[1] for it in calls]
        else:
            ids = list(_in_python(path))
        for each in ids:
            found.setdefault(each, path.relative_to(PACKAGE).as_posix())
    for each in _terms():
        found.setdefault(each.template, "games")
    return {each: file for each, file in found.items() if _has_words(each)}


def _has_words(message: Id) -> bool:
    literal = (text for text, *_ in Formatter().parse("".join(message)))
    return any(letter.isalpha() for text in literal for letter in text)


def write(catalogue: Catalog, path: Path) -> None:
    """With a header that has only what gettext needs, and so no date to change."""
    plural = f"nplurals={catalogue.num_plurals}; plural={catalogue.plural_expr};"
    for entry in catalogue:
        entry.flags -= {"python-format", "python-brace-format"}
    with path.open("wb") as file:
        file.write(_HEADER.format(code=path.stem, plural=plural).encode())
        write_po(file, catalogue, 100, omit_header=True, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    template = Catalog()
    for message, file in messages().items():
        template.add(message, locations=[(file, 0)])
    for path in map(catalogue_path, sorted(LANGUAGES.keys() - {"en"})):
        catalogue = Catalog(path.stem)
        if path.exists():
            with path.open("rb") as file:
                catalogue = read_po(file)
        catalogue.update(template, no_fuzzy_matching=True)
        write(catalogue, path)
        missing = sum(not any(it.string or "") for it in catalogue if it.id)
        print(f"{path.name}: {missing} to translate")


if __name__ == "__main__":
    main()
