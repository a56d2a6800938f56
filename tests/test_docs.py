"""The manual's examples run, and print what it says they do."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import FIXTURES, ROOT, read_one

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(page, text, id=f"{page.name} {at}")
        for page in PAGES
        for at, (kind, text) in enumerate(
            re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text())
        )
        if kind == language
    ]


def furnish(folder, page):
    """A page's examples may use the fixtures, and its blocks of code that name a file."""
    (folder / "fixtures").symlink_to(FIXTURES)
    for name, code in re.findall(
        r"(?ms)^```\w+\n(?:#|//) (\w+\.(?:py|js))\n(.*?)^```", page.read_text()
    ):
        (folder / name).write_text(code)


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    call = ["bash", "-e", "-o", "pipefail", "-c", command]
    return subprocess.run(
        call, cwd=folder, env=os.environ | {"PATH": path}, stdin=subprocess.DEVNULL, **merged
    )


@pytest.mark.parametrize(("page", "transcript"), blocks("console"))
def test_a_transcript_prints_what_is_shown(page, transcript, tmp_path):
    furnish(tmp_path, page)
    for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", transcript):
        assert shell(command, tmp_path).stdout.strip() == shown.strip()


@pytest.mark.parametrize(("page", "script"), blocks("sh"))
def test_a_script_succeeds(page, script, tmp_path):
    furnish(tmp_path, page)
    done = shell(script, tmp_path)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("page", "session"), blocks("pycon"))
def test_a_python_session_prints_what_is_shown(page, session, tmp_path):
    furnish(tmp_path, page)
    (tmp_path / "session.txt").write_text(session)
    done = shell("python -m doctest session.txt", tmp_path)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("page", "job"), blocks("yaml"))
def test_a_job_succeeds(lattjo, page, job):
    Path("job.yaml").write_text(job)
    assert lattjo("run", "job.yaml").code == 0


@pytest.mark.parametrize(("page", "record"), blocks("") + blocks("json"))
def test_a_record_is_valid(page, record):
    assert read_one(record).problems == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text()):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text())
            assert anchor in [each.lower().replace(" ", "-") for each in headings]
