"""Set up the virtual environment and run the quick tests. Arguments go to pytest: `-m slow` runs the others."""

import os
import sys

from run import ROOT, run_module

# Two processes, each with its own Blender. A file's tests share one, and so share their fixtures.
PYTEST = ("pytest", "-p", "tests.support.any_blender", "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder")

if __name__ == "__main__":
    os.chdir(ROOT)
    # One quick command first: if Blender cannot load, it says what to install.
    sys.exit(run_module("dev", "dice_forge.cli.check") or run_module("dev", *PYTEST, *sys.argv[1:]))
