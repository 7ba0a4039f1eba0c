"""Runs the netep command, which must be on the PATH, from a notebook."""

import json
import os
import subprocess
import tempfile

from IPython.display import SVG, display

_scratch = tempfile.TemporaryDirectory()


def work_in_scratch_folder():
    """Moves to a folder that is removed when the kernel stops."""
    os.chdir(_scratch.name)


def text(*args, stdin=None):
    """Returns what `netep ARGS` prints, or raises its error."""
    done = subprocess.run(["netep", *map(str, args)], input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return done.stdout


def results(*args, stdin=None, plot=False):
    """Returns a dict for each line of `netep ARGS --json`, and shows the command's plot if asked."""
    path = os.path.join(_scratch.name, "plot.svg")
    output = text(*args, "--json", *(["--plot", path] if plot else []), stdin=stdin)
    if plot:
        display(SVG(filename=path))
    return [json.loads(line) for line in output.split("\n") if line]


def result(*args, **options):
    """Is `results` for a command that gives one."""
    (only,) = results(*args, **options)
    return only
