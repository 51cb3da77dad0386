"""Set up the virtual environment and run the benchmarks: all of them, or those named."""

import os
import sys

from run import ROOT, run_module

if __name__ == "__main__":
    os.chdir(ROOT)
    sys.exit(run_module("benchmark", "scripts.measurements", *sys.argv[1:]))
