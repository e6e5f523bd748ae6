"""python scipy-assign.py FILE SIZE ROUNDS: prints SciPy's optimum and median milliseconds for a table of float64."""

import statistics
import sys
import time

import numpy
from scipy.optimize import linear_sum_assignment

path, size, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
costs = numpy.fromfile(path).reshape(size, size)
times = []
for _ in range(rounds):
    start = time.perf_counter()
    rows, cols = linear_sum_assignment(costs)
    times.append(1000 * (time.perf_counter() - start))
print(float(costs[rows, cols].sum()), statistics.median(times))
