"""The thread that repeats a job."""

import asyncio
import sys
import threading

import anyio
import pytest

from tests.support.cli import run
from toolhints._background import Repeater


def test_stopping_lets_a_job_wind_down_the_tasks_that_it_has_just_started():
    """An HTTP client connects in such a task. Cancelled from outside, it is "never awaited"."""
    started, ended = threading.Event(), threading.Event()

    async def connect():
        started.set()
        await asyncio.Event().wait()

    async def job():
        repeater.stop()
        await asyncio.sleep(0)  # The loop stops after the step that follows.
        try:
            async with anyio.create_task_group() as group:
                group.start_soon(connect)
        finally:
            ended.set()

    repeater = Repeater("test", job, 3600)
    repeater.start()
    assert ended.wait(60)
    assert started.is_set()


EXITING = """
import asyncio, os, threading
from toolhints._background import Repeater

async def job():
    try:
        started.set()
        await asyncio.sleep(3600)
    finally:
        os.write(1, b"ended")

started = threading.Event()
Repeater("test", job, 1).start()
started.wait()
"""


def test_a_job_is_ended_before_the_program_exits():
    assert run(sys.executable, "-c", EXITING) == "ended"


COUNTING_THREADS = """
import os
counts = set()
os.register_at_fork(before=lambda: counts.add(len(os.listdir("/proc/self/task"))))  # Runs last.
import asyncio, ssl
from toolhints._background import Repeater

async def job():
    await asyncio.to_thread(ssl.RAND_bytes, 1)

repeater = Repeater("test", job, 60)
repeater.start()
for _ in range(100):
    repeater.run_now()
    if not (pid := os.fork()):
        os._exit(0)
    os.waitpid(pid, 0)
print(counts)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="threads are counted in /proc")
def test_no_thread_is_still_ending_when_the_process_forks():
    assert run(sys.executable, "-W", "ignore", "-c", COUNTING_THREADS) == "{1}\n"
