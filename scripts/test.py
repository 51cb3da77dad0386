"""Set up the virtual environment and run the tests. Arguments go to pytest."""

import os
import sys

from run import ROOT, run_module

if __name__ == "__main__":
    os.chdir(ROOT)
    # One quick command first: if Blender cannot load, it says what to install.
    sys.exit(run_module("dev", "dice_forge.cli.check") or run_module("dev", "pytest", *sys.argv[1:]))
