"""The scripts in tests/node."""

import functools
import json
import os
import shutil
import subprocess

from tests.support import ROOT, needed

FOLDER = ROOT / "tests/node"


@functools.cache
def _install():
    npm = needed(shutil.which("npm"), "Node.js and npm")
    with (FOLDER / "package.json").open() as lock:
        if os.name == "posix":  # the other test process may be installing too
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run([npm, "install", "--ignore-scripts", "--no-package-lock", "--no-audit"], cwd=FOLDER, check=True)


def node(script, *arguments, job=None):
    _install()
    command = ["node", FOLDER / script, *map(str, arguments)]
    result = subprocess.run(command, input=json.dumps(job), capture_output=True, text=True, timeout=150)
    assert result.returncode == 0, result.stderr[-3000:]
    return json.loads(result.stdout.splitlines()[-1])
