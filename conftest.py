"""Settings for every test, the notebooks that nbval runs included."""

import os
import sysconfig
import tempfile

import hypothesis

# Tests run side by side, one a core. A progress bar would be output that no notebook stores.
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}
# make activates no environment, and nbgrader looks for its alembic on the PATH.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
# What the tests sign is not to be trusted by the developer's own Jupyter.
JUPYTER_DATA = tempfile.TemporaryDirectory()
os.environ["JUPYTER_DATA_DIR"] = JUPYTER_DATA.name

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")
