"""The manual's examples run, and print what it says they do."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import FIXTURES, ROOT, read_one

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(text, id=f"{page.name} {at}")
        for page in PAGES
        for at, (kind, text) in enumerate(
            re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text())
        )
        if kind == language
    ]


def shell(command, folder):
    if not (folder / "fixtures").exists():
        (folder / "fixtures").symlink_to(FIXTURES)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    call = ["bash", "-e", "-o", "pipefail", "-c", command]
    return subprocess.run(call, cwd=folder, env=os.environ | {"PATH": path}, **merged)


@pytest.mark.parametrize("transcript", blocks("console"))
def test_a_transcript_prints_what_is_shown(transcript, tmp_path):
    for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", transcript):
        assert shell(command, tmp_path).stdout.strip() == shown.strip()


@pytest.mark.parametrize("script", blocks("sh"))
def test_a_script_succeeds(script, tmp_path):
    done = shell(script, tmp_path)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("job", blocks("yaml"))
def test_a_job_succeeds(lattjo, job):
    Path("job.yaml").write_text(job)
    assert lattjo("run", "job.yaml").code == 0


@pytest.mark.parametrize("record", blocks("") + blocks("json"))
def test_a_record_is_valid(record):
    assert read_one(record).problems == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text()):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text())
            assert anchor in [each.lower().replace(" ", "-") for each in headings]
