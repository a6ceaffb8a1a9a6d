"""Measures Bochner beside scikit-learn, one after the other, and prints a line per target.

Usage: ./dev bench DATA_FOLDER [--quick | NAME…]. Data files are looked for anywhere in the folder.
"""

import sys

if len(sys.argv) < 3:
    sys.exit(__doc__)
sys.dont_write_bytecode = True

import arena
import best_model
import comparison
import everyday
import explanation
import large_scale
import new_data
import series
import teaching
import wide_data
from harness import blas, missed, peer

benchmarks = {function.__name__: function for module in (everyday, large_scale, comparison, best_model, arena, explanation, new_data, series, teaching, wide_data) for function in module.BENCHMARKS}
QUICK = ("redraw", "drag", "heatmap", "grid", "exact", "inputs", "window", "sparse", "rows", "components", "importance", "responsiveness")
names = [name for given in sys.argv[3:] for name in (QUICK if given == "--quick" else [given])]
if not set(names) <= set(benchmarks):
    sys.exit(f"The benchmarks are: {' '.join(benchmarks)}")
rates, versions = blas(), peer("versions")
print(f"Bochner: {rates['threads']} threads, {rates['simd']}, OpenBLAS kernels {rates['kernels']}; "
      f"sgemm {rates['sgemm']:.0f} and dgemm {rates['dgemm']:.0f} GFLOP/s")
print(f"Peer: scikit-learn {versions['sklearn']}, {versions['threads']} threads, OpenBLAS kernels {versions['kernels']}")
for name in names or benchmarks:
    benchmarks[name]()
sys.exit(1 if missed else 0)
