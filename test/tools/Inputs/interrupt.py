"""Usage: interrupt.py PIPE SIGNAL COMMAND...  Signals the command's process group once it reads the pipe."""

import os
import signal
import subprocess
import sys

pipe, name, *command = sys.argv[1:]
number = signal.Signals[name]
signal.signal(number, signal.SIG_DFL)
process = subprocess.Popen(command, start_new_session=True)
with open(pipe, "w"):
    assert os.listdir(os.environ["TMPDIR"]), "there is no temporary folder"
    os.killpg(process.pid, number)
    assert process.wait() == -number, process.returncode
assert not os.listdir(os.environ["TMPDIR"]), "the temporary folder is left"
