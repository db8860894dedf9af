"""Runs the real trainer, and stops it with SIGSTOP where a test has asked for that.

usage: holding_trainer.py FOLDER TRAINER

A file FOLDER/hold-SEED-STEP is a request, good for one use. Its answer is FOLDER/held-SEED, with
the stopped trainer's pid.
"""

import fcntl
import os
import re
import signal
import subprocess
import sys
from pathlib import Path


def main():
    folder = Path(sys.argv[1])
    reader, writer = os.pipe()
    # With the smallest pipe, read without a buffer, the trainer is under 50 steps ahead of us.
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
    trainer = subprocess.Popen(sys.argv[2:], stdout=writer)
    os.close(writer)

    def pass_on(number, _):
        trainer.send_signal(number)
        trainer.send_signal(signal.SIGCONT)

    signal.signal(signal.SIGTERM, pass_on)
    seed = None
    with open(reader, "rb", buffering=0) as lines:
        for line in lines:
            if start := re.match(rb"training .* seed (\d+)", line):
                seed = int(start[1])
            step = re.match(rb'\{"step": ?(\d+)', line)
            if step and (request := folder / f"hold-{seed}-{int(step[1])}").exists():
                trainer.send_signal(signal.SIGSTOP)
                request.write_text(str(trainer.pid))
                request.rename(folder / f"held-{seed}")
            os.write(sys.stdout.fileno(), line)
    status = trainer.wait()
    return 128 - status if status < 0 else status


if __name__ == "__main__":
    sys.exit(main())
