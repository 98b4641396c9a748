"""`make train`: the games and the fitting that make engine/players/weights.txt."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small
