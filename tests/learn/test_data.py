"""`--format npz`."""

import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import lattjo_cli
from lattjo_cli.learn import dataset
from tests.support import FIXTURES


@pytest.mark.parametrize("name", ["morris", "halma", "solitaire", "race"])
@pytest.mark.parametrize("has_kernel", [True, False])
def test_the_rows_of_a_record_replay_it(lattjo, monkeypatch, name, has_kernel):
    path = FIXTURES / f"valid/{name}.txt"
    if not has_kernel:
        monkeypatch.setattr(dataset, "registry", SimpleNamespace(playouts_for=lambda game: None))
    assert lattjo("replay", path, path, "--format", "npz", "-o", "a.npz").code == 0
    data, (record,) = dict(np.load("a.npz")), lattjo_cli.read_records(path)
    encoder, rows = lattjo_cli.encoder(record.game), len(data["action"]) // 2
    assert data["record"].tolist() == [0] * rows + [1] * rows
    for number, (state, move, _) in enumerate(record.plies()):
        at = np.flatnonzero(data["ply"][:rows] == number)
        actions = data["action"][at].tolist()
        assert tuple(actions) == encoder.actions(state, move)
        assert np.array_equal(data["observation"][at[-1]], encoder.observation(state, actions[:-1]))
        assert data["legal_action_mask"][at, actions].all()
    assert data["action"][-1] == -1 and (data["action"] == -1).sum() == 2
    outcome = record.game.outcome(record.end())
    assert data["legal_action_mask"][-1].any() != bool(outcome)
    if outcome:
        assert ((data["result"] == 1) == (data["current_player"] + 1 == outcome.winner)).all()


def test_results_plies_and_bad_records(lattjo):
    Path("games").write_text("1. d2 d6 *\n\n1. d2 d2 *\n\n1. d2 d6 1/2-1/2\n\n1. a1 a4 0-1\n")
    call = "replay", "games", "--format", "npz", "--ply", "0-1", "-o", "a.npz"
    assert lattjo(*call).code == 1 and not Path("a.npz").exists()
    assert lattjo(*call, "--exit-zero").code == 0
    data = np.load("a.npz")
    assert np.array_equal(data["result"], [np.nan, np.nan, 0, 0, -1, 1], equal_nan=True)
    assert data["observation"].shape == (6, 91) and data["legal_action_mask"].dtype == bool


def test_records_that_need_other_arrays_are_refused(lattjo):
    files = FIXTURES / "valid/morris.txt", FIXTURES / "valid/race.txt"
    ran = lattjo("replay", *files, "--format", "npz", "-o", "a.npz")
    assert ran.code == 2 and "race.txt:" in ran.err and "needs other arrays" in ran.err
    assert "no position" in lattjo("replay", "--format", "npz", "-o", "a.npz").err
    assert "add --format npz" in lattjo("replay", files[0], "-o", "b.npz").err
    assert not Path("a.npz").exists()


def test_two_jobs_can_t_share_an_archive(lattjo):
    job = {"command": "replay", "files": [str(FIXTURES / "valid/race.txt")], "format": "npz"}
    ran = lattjo("run", "-", stdin=json.dumps([job | {"output": "a.npz"}] * 2))
    assert "an output of its own" in ran.err and not Path("a.npz").exists()


def test_a_terminal_gets_no_archive(lattjo, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "with -o" in lattjo("replay", FIXTURES / "valid/race.txt", "--format", "npz").err


def test_a_sample_has_the_values_of_its_rows(lattjo):
    call = "tables", "sample", "--pieces", 3, "--n", 5000, "--seed", 1, "--format"
    lattjo("tables", "build", "--pieces", 3)
    rows = lattjo(*call, "json").rows
    assert lattjo(*call, "npz", "-o", "a.npz").code == 0
    data = dict(np.load(io.BytesIO(Path("a.npz").read_bytes())))
    encoder = lattjo_cli.encoder("morris", pieces=3)
    assert data["value"].tolist() == [["loss", "draw", "win"].index(it["value"]) - 1 for it in rows]
    assert data["plies"].tolist() == [-1 if it["plies"] is None else it["plies"] for it in rows]
    for at in range(0, 5000, 97):
        state = encoder.state(data["observation"][at], data["current_player"][at])
        assert repr(state) == rows[at]["position"]
        assert np.array_equal(data["legal_action_mask"][at], encoder.mask(state))
    assert lattjo("tables", "list", "--format", "npz").code == 2
