"""python pot-transport.py FILE SIZE ROUNDS: prints POT's optimum and median milliseconds.

FILE holds float64: SIZE supplies, SIZE demands, then the table of costs row by row.
"""

import statistics
import sys
import time

import numpy
import ot

path, size, rounds = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
numbers = numpy.fromfile(path).reshape(size + 2, size)
supply, demand, costs = numbers[0], numbers[1], numbers[2:]
times = []
for _ in range(rounds):
    start = time.perf_counter()
    _, log = ot.emd(supply, demand, costs, numItermax=2**31 - 1, log=True)
    times.append(1000 * (time.perf_counter() - start))
if log["warning"] is not None:
    sys.exit(log["warning"])
print(float(log["cost"]), statistics.median(times))
