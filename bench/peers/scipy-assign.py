"""python scipy-assign.py FILE ROWS ROUNDS MAXIMIZE: prints SciPy's optimum and median milliseconds for a table of float64."""

import statistics
import sys
import time

import numpy
from scipy.optimize import linear_sum_assignment

path = sys.argv[1]
size, rounds, maximize = map(int, sys.argv[2:])
costs = numpy.fromfile(path).reshape(size, -1)
times = []
for _ in range(rounds):
    start = time.perf_counter()
    rows, cols = linear_sum_assignment(costs, bool(maximize))
    times.append(1000 * (time.perf_counter() - start))
print(float(costs[rows, cols].sum()), statistics.median(times))
