import io
import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from lattjo_cli.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def row(self):
        (only,) = self.rows
        return only


@pytest.fixture
def lattjo(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        code = main(list(map(str, arguments)))
        return Run(code, *capsys.readouterr())

    return run
