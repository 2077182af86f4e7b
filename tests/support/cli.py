import subprocess
import sys

from typer.testing import CliRunner

from toolhints_codegen.cli import app

COMMAND = [sys.executable, "-m", "toolhints_codegen"]


def invoke(*args):
    """Run the command line in this process. An exception fails the test."""
    return CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False)


def run(*command, cwd=None, env=None, expect=0):
    """Run a program and give what it printed."""
    done = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=900,
    )
    assert expect is None or done.returncode == expect, done.stdout
    return done.stdout
