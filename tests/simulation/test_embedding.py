"""lattjo inside other programs: their threads, their processes, their `random` and their limits."""

import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

import lattjo_cli as api
from lattjo_cli.parallel.tether import Tether
from lattjo_cli.storage import machine
from tests.support import spawn

RANDOM_BOT = """import random
def choose(game, state):
    print("thinking")
    return random.choice(game.legal_moves(state))
"""
SEARCHED = {"bot": "search:nodes=100", "seed": 1, "jobs": 2, "max_plies": 60}


def test_a_run_that_ends_leaves_other_runs_and_processes_alone():
    with ThreadPoolExecutor(2) as threads:
        longer, shorter = (
            threads.submit(api.simulate, "morris", n=n, **SEARCHED) for n in (300, 6)
        )
        own = multiprocessing.get_context("spawn").Process(target=time.sleep, args=(600,))
        own.start()
        try:
            assert (shorter.result()["n"], longer.result()["n"], own.is_alive()) == (6, 300, True)
        finally:
            own.kill()
            own.join()


def test_own_bots_touch_neither_random_nor_standard_output(tmp_path):
    (tmp_path / "bot.py").write_text(RANDOM_BOT)
    bot, output, stop = f"python:{tmp_path}/bot.py:choose", os.fstat(1), threading.Event()

    def draw():
        random.seed(5)
        same = random.Random(5)
        while not stop.wait(0.0005):
            assert random.random() == same.random() and os.path.samestat(output, os.fstat(1))

    def play(jobs):
        return api.simulate("morris", bot=bot, n=6, seed=1, jobs=jobs, max_plies=40)

    with ThreadPoolExecutor(5) as threads:
        drawing = threads.submit(draw)
        try:
            first, *others = threads.map(play, (1, 1, 1, 2))
        finally:
            stop.set()
        drawing.result()
    assert others == [first] * 3 and first["events"]["captures"]


def test_two_threads_can_t_hold_one_checkpoint(tmp_path):
    files = {"checkpoint": tmp_path / "run.json", "records": tmp_path / "games.txt"}
    with ThreadPoolExecutor(1) as threads:
        first = threads.submit(api.simulate, "morris", n=200, **SEARCHED, **files)
        while not files["checkpoint"].exists():
            time.sleep(0.001)
        with pytest.raises(api.LattjoError, match="in use by another run"):
            api.simulate("morris", n=200, **SEARCHED, **files)
    assert first.result()["n"] == files["records"].read_text().count("[Game") == 200


def _simulate(bot):
    return api.simulate("morris", n=4, **SEARCHED | {"bot": bot})


@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_inside_a_pool_s_worker(tmp_path, method):
    (tmp_path / "bot.py").write_text(RANDOM_BOT)
    bots = ["search:nodes=100", f"python:{tmp_path}/bot.py:choose"]
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(_simulate, bots) == list(map(_simulate, bots))


def test_a_script_needs_no_guard(tmp_path):
    script = "import lattjo_cli\nprint(lattjo_cli.simulate('morris', n=6, **%r)['n'])"
    (tmp_path / "script.py").write_text(script % SEARCHED)
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]) == b"6\n"


def is_running(process):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{process}/stat").read_text().split()[2] != "Z"
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a stuck child for us")
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_nothing_outlives_the_parent_while_a_bot_is_stuck_in_c(tmp_path, stop):
    (tmp_path / "bot.py").write_text(
        "import os, subprocess, sys\ndef choose(game, state):\n"
        "    helper = subprocess.Popen(['sleep', '600']).pid\n"
        "    os.write(2, f'{os.getppid()} {os.getpid()} {helper}\\n'.encode())\n"
        "    sum(range(10**18))\n"
    )
    call = ["simulate", "morris", "--bot", "python:bot.py:choose", "--jobs", 2]
    with spawn(*call, cwd=tmp_path) as process:
        family = [int(each) for _ in range(2) for each in process.stderr.readline().split()]
        assert len(set(family)) == 6 and all(map(is_running, family))
        process.send_signal(stop)
        assert process.stderr.read() == b""
    while any(map(is_running, family)):
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        (
            "0::/user.slice/job/step",
            {
                "user.slice/memory.max": "max",
                "user.slice/job/memory.max": str(600 << 20),
                "user.slice/job/memory.stat": f"file 7\nanon {88 << 20}",
                "user.slice/job/cpu.max": "150000 100000",
                "user.slice/job/step/memory.max": "max",
                "user.slice/job/step/cpu.max": "max 100000",
            },
        ),
        (
            "4:memory:/slurm/job/step\n3:cpu,cpuacct:/slurm/job",
            {
                "memory/slurm/job/memory.limit_in_bytes": str(512 << 20),
                "memory/slurm/job/step/memory.limit_in_bytes": str(2**63 - 4096),
                "cpu/cpu.cfs_quota_us": "-1",
                "cpu/slurm/cpu.cfs_quota_us": "200000",
                "cpu/slurm/cpu.cfs_period_us": "100000",
            },
        ),
    ],
)
def test_limits_on_any_group_above_the_process_bind(tmp_path, monkeypatch, membership, files):
    for name, text in {"cgroup": membership, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    monkeypatch.setattr(machine, "_OWN_GROUPS", str(tmp_path / "cgroup"))
    monkeypatch.setattr(machine, "_GROUPS", str(tmp_path))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    assert (machine.cores(), machine.default_memory()) == (2, 384 << 20)


@pytest.mark.parametrize("limit", ["-d", "-v"])
def test_a_ulimit_binds(limit):
    script = "from lattjo_cli.storage.machine import default_memory; print(default_memory() >> 20)"
    command = ["sh", "-c", f'ulimit {limit} 524288; exec "$@"', "sh", sys.executable, "-c", script]
    assert 200 < int(subprocess.check_output(command)) < 384


def test_without_linuxs_signal_a_shell_ends_the_child_of_a_dead_parent(monkeypatch):
    monkeypatch.delattr("fcntl.F_SETSIG")
    tether = Tether()
    with subprocess.Popen(["sleep", "600"], **tether.options) as child:
        tether.tie(child)
        assert child.poll() is None
        tether.close()
        assert child.wait(30) == -signal.SIGKILL
