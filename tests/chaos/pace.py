"""pace.py FILE PROGRAM [ARGUMENTS]: becomes PROGRAM, a trainer that is slow while FILE exists.

Its output goes through a child that takes its time, by a pipe that holds one write. So a tiny run
lasts for seconds and costs little CPU, and signals reach the real trainer in the middle of it.
"""

import fcntl
import os
import signal
import sys
import time

SECONDS_PER_STEP = 0.04
PAGE = 4096

signal.signal(signal.SIGPIPE, signal.SIG_DFL)
reading, writing = os.pipe2(os.O_DIRECT | os.O_CLOEXEC)
fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PAGE)
if os.fork() > 0:
    os.dup2(writing, sys.stdout.fileno())
    os.execv(sys.argv[2], sys.argv[2:])

os.close(writing)
while output := os.read(reading, PAGE):
    os.write(sys.stdout.fileno(), output)
    if b'"train_loss"' in output and os.path.exists(sys.argv[1]):
        time.sleep(SECONDS_PER_STEP)
