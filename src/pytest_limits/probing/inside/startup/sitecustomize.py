"""Each Python that the probe starts finds this on its path, and runs it before any other code.

So limits are loosened in pytest's earliest imports, in xdist's workers and in a test's subprocess.
"""

import os
import sys
from importlib import import_module

sys.path.remove(os.path.dirname(__file__))
_this = sys.modules.pop(__name__)
# First the module of this name that this one hides. A test may start a Python that has neither.
for _name in (__name__, "pytest_limits.probing.inside.process"):
    try:  # noqa: SIM105
        import_module(_name)
    except ImportError:
        pass
sys.modules.setdefault(__name__, _this)
