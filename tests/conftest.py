import os

# As the command line does. Beside other workers, numpy's spare threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
