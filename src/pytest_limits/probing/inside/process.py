"""This process's job. Importing this starts the rewriting of modules."""

import os

from pytest_limits.probing.inside.job import VARIABLE, Job
from pytest_limits.probing.inside.rewriting import Switchboard

job = Job.load(os.environ[VARIABLE])
tell = job.reporter()
board = Switchboard(job, tell)
board.install()
