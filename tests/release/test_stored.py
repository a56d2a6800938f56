"""What users stored with each release still opens. Those files are never rewritten."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import FIXTURES
from tests.web.conftest import Client

TABLE_CHECKS = (
    ["--deep"],
    ["--deep", "--variant", "twelve"],
    ["--deep", "--variant", "six", "--mixed"],
    ["--variant", "six", "--full-board", "loss"],
)


@pytest.fixture(
    autouse=True, params=sorted((FIXTURES / "released").iterdir()), ids=lambda path: path.name
)
def release(request, lattjo, monkeypatch):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)
    monkeypatch.setenv("LATTJO_TABLES", str(Path("tables").resolve()))
    return request.param.name


def is_within(old, new):
    """Keys may be added."""
    if isinstance(old, dict):
        return all(key in new and is_within(old[key], new[key]) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def results(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def table_files():
    return {path: path.read_bytes() for path in Path("tables").rglob("*.table")}


def test_records_read_back_whole(lattjo):
    run = lattjo("convert", "records.txt")
    assert (run.code, run.out, run.err) == (0, Path("records.txt").read_text(), "")


def test_a_saved_game_resumes(lattjo):
    assert lattjo("play", "--resume", "adjourned.txt", stdin="resign").code == 0
    assert '[Termination "Red resigned"]' in Path("adjourned.txt").read_text()


def test_a_job_gives_the_same_results(lattjo, release):
    stored = results("job.json")
    # 1.0.0 took the two games of an opening for independent, which was wrong.
    for match in (row for row in stored if row.get("sprt") and release == "1.0.0"):
        del match["seat_edge"]
        for entry in match["seats"] + match["entrants"]:
            del entry["ci95"]
    assert is_within(stored, lattjo("run", "job.yaml", "--format", "json").rows)


def test_a_checkpoint_resumes_to_the_same_result(lattjo):
    run = lattjo("run", "long.yaml", "--checkpoint", "long.checkpoint", "--format", "json")
    assert "resuming from long.checkpoint" in run.err and is_within(results("long.json"), run.rows)


def test_tables_hold_their_values(lattjo):
    before = table_files()
    assert lattjo("tables", "verify", "--deep").out.startswith("7 of 7")
    row = lattjo("solve", "morris", "--position", "a1,d2,g4/b4,d6,f6 1 0,0", "--format", "json").row
    assert (row["value"], row["plies"]) == ("loss", 8)
    assert table_files() == before


def test_every_stored_table_is_found_and_passes(lattjo):
    checked = set()
    for flags in TABLE_CHECKS:
        run = lattjo("tables", "verify", *flags, "--format", "json")
        checked |= {Path(row["file"]) for row in run.rows if not row["error"]}
    assert checked == {path.resolve() for path in table_files()}


@pytest.mark.parametrize("release", [FIXTURES / "released/1.1.0"], indirect=True, ids=["1.1.0"])
def test_a_halma_checkpoint_goes_on_with_the_bots_that_began_it(lattjo, release):
    call = ["run", "halma.yaml", "--checkpoint", "halma.checkpoint", "--format", "json"]
    run = lattjo(*call, "--jobs", 1)
    assert "resuming from" in run.err and is_within(results("halma.json"), run.rows)
    # It has been saved again in today's version, and more games are still those of the old bots.
    job = Path("halma.yaml").read_text().replace("n: 8", "n: 12")
    Path("halma.yaml").write_text(job)
    named = job.replace('8", medium', '8,network=no", "search:nodes=300,network=no"')
    anew = lattjo("run", "-", "--format", "json", "--jobs", 1, stdin=named).row
    assert lattjo(*call, "--jobs", 1).row["plies"] == anew["plies"]


@pytest.mark.parametrize("release", [FIXTURES / "released/1.2.0"], indirect=True, ids=["1.2.0"])
def test_a_guest_keeps_the_link_and_the_seat(release):
    stored = json.loads(Path(shutil.copy("guests.json", ".lattjo-guests.json")).read_text())
    owner = Client.of_a_new_server(is_shared=True)
    with closing(owner.library.guests), closing(owner.library):
        guest, (board,) = owner.guest("guest"), stored["boards"]
        view = guest.send(f"boards/{board}")
        assert guest.token == stored["key"] and view["table"]["seats"][1]["state"] == "yours"
        assert [round(each, -1) for each in view["clocks"]] == [300, 300]
