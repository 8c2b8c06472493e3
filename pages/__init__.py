"""One script for each page. They draw through `ui`, which asks `backend` and `render`."""

import os

# Each job has one core, and NumPy's own threads would change a seed's digits from the command's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
