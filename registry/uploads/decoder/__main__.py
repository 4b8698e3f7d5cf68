"""Reads an upload from standard input and writes the file to keep. The arguments are a job and seconds."""

import faulthandler
import sys

from registry.uploads.decoder.jobs import convert
from registry.uploads.protocol import Job, UnusablePicture

job, seconds = sys.argv[1:]
faulthandler.enable()
faulthandler.dump_traceback_later(float(seconds), exit=True)
try:
    sys.stdout.buffer.write(convert(Job(job), sys.stdin.buffer.read()))
except UnusablePicture as error:
    sys.stdout.buffer.write(error.size.encode())
    sys.exit(error.problem)
