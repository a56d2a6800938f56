"""Checks of pipes, processes and files, to be run by a platform's own Python."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

IS_WINDOWS = sys.platform == "win32"
LATTJO = [sys.executable, "-m", "lattjo_cli"]
PATIENCE = 60
# It shows that it lives by a file that grows.
BUSY = """
import os, time

def choose(*_):
    while True:
        with open(f"alive-{os.getpid()}", "a") as file:
            file.write(".")
        time.sleep(0.02)

if __name__ == "__main__":
    for line in iter(input, "quit"):
        if line.startswith("go"):
            choose()
        print({"ugi": "ugiok", "isready": "readyok"}.get(line, ""), flush=True)
"""
BUSY_GAME = """
import lattjo_cli as lattjo

class Busy(type(lattjo.load_game("morris"))):
    name = "busy"

    def play(self, *_):
        import busy
        busy.choose()

lattjo.simulate(Busy(), bot="random", n=1000, jobs=2)
"""


def start(*arguments, command=LATTJO, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    return subprocess.Popen([*command, *map(str, arguments)], **pipes, **options)


def summary(*flags):
    output, errors = start("simulate", "morris", *flags, "--format", "json").communicate()
    assert output, errors
    return json.loads(output)


def wait_for_busy(count):
    deadline = time.monotonic() + PATIENCE
    while len(list(Path().glob("alive-*"))) < count:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def assert_all_have_ended():
    def sizes():
        time.sleep(1.5)
        return {path: path.stat().st_size for path in Path().glob("alive-*")}

    assert (before := sizes()) and before == sizes()


def serve():
    with start("serve", "fixtures/valid/morris.txt", "--port", 0, "--no-open") as server:
        try:
            address, _, board = server.stdout.readline().decode().strip().partition("#board/")
            visit = build_opener(ProxyHandler({})).open
            assert b"<!doctype html>" in visit(address).read().lower()
            origin, _, token = address.partition("/?token=")
            assert "javascript" in visit(f"{origin}/{token}/assets/main.js").headers["Content-Type"]
            assert json.load(visit(f"{origin}/{token}/boards/{board}"))["id"] == board
        finally:
            server.kill()


def closed_pipe():
    with start("simulate", "race", "--n", 10**8, "--records", "-") as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def engine():
    bot = f"engine:nodes=300 '{sys.executable}' -m lattjo_cli engine morris"
    flags = "--bot", "random", "--n", 2, "--jobs", 1, "--max-plies", 200
    assert summary("--bot", bot, *flags)["entrants"][0]["wins"] == 2


def engine_behind_a_script():
    script = Path("run.bat" if IS_WINDOWS else "run.sh")
    first = "@echo off" if IS_WINDOWS else "#!/bin/sh"
    script.write_text(f'{first}\n"{sys.executable}" busy.py\nexit\n')
    script.chmod(0o755)
    flags = "--bot", "random", "--n", 1, "--move-time", 1, "--on-fault", "forfeit"
    assert summary("--bot", f"engine:./{script}", *flags)["forfeits"] == 1
    assert_all_have_ended()


def own_bot():
    flags = "--bot", "random", "--n", 1, "--move-time", 1, "--on-fault", "forfeit"
    assert summary("--bot", "python:busy.py:choose", *flags)["forfeits"] == 1
    assert_all_have_ended()


def saving_past_a_reader():
    Path("saved.txt").write_text("x" * 9999)
    with open("saved.txt"), start("convert", "fixtures/valid/race.txt", "-o", "saved.txt") as run:
        assert (run.stderr.read(), run.wait()) == (b"", 0)
    assert (
        Path("saved.txt").read_bytes() == start("convert", "fixtures/valid/race.txt").stdout.read()
    )
    assert not list(Path().glob(".saved*"))


def killed_parent():
    with start("-c", BUSY_GAME, command=[sys.executable]) as run:
        wait_for_busy(2)
        run.kill()
    assert_all_have_ended()


def interrupt():
    """On Windows, Ctrl-C goes to every process of a console, so this one makes its own."""
    if IS_WINDOWS:
        import ctypes

        ctypes.windll.kernel32.FreeConsole()
        assert ctypes.windll.kernel32.AllocConsole()
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    signal.signal(signal.SIGINT, lambda *_: None)
    for bot, jobs in (
        ("python:busy.py:choose", 1),
        (f"engine:depth=9 '{sys.executable}' busy.py", 2),
    ):
        for path in Path().glob("alive-*"):
            path.unlink()
        with start("simulate", "morris", "--bot", bot, "--bot", "random", "--jobs", jobs) as run:
            wait_for_busy(jobs)
            if IS_WINDOWS:
                ctypes.windll.kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
            else:
                run.send_signal(signal.SIGINT)
            try:
                assert (run.wait(PATIENCE), run.stderr.read()) == (130, b"")
            finally:
                run.kill()
        assert_all_have_ended()


if __name__ == "__main__":
    Path("busy.py").write_text(BUSY)
    globals()[sys.argv[1]]()
    print("passed")
