import os
import subprocess
import sys
from types import SimpleNamespace

if sys.version_info >= (3, 11):
    from typer.testing import CliRunner

    from toolhints_codegen.cli import app

    COMMAND = [sys.executable, "-m", "toolhints_codegen"]

    def invoke(*args):
        """Run the command line in this process. An exception fails the test."""
        return CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False)

else:
    # The command line needs a later Python, which `nox -s oldest` provides.
    COMMAND = [os.environ["TOOLHINTS_TEST_CLI_PYTHON"], "-m", "toolhints_codegen"]

    def invoke(*args):
        done = subprocess.run([*COMMAND, *map(str, args)], capture_output=True, encoding="utf-8")
        out, err = done.stdout, done.stderr
        return SimpleNamespace(exit_code=done.returncode, stdout=out, stderr=err, output=out + err)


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
