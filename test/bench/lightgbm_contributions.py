"""Time LightGBM's contributions on Sepal's own trees and binned rows, and print one line of JSON.

Usage: lightgbm_contributions.py MODEL CODES THREADS. CODES holds 16-bit bins, row after row.
"""
import json
import sys
import time

import lightgbm
import numpy as np

model = lightgbm.Booster(model_file=sys.argv[1])
x = np.fromfile(sys.argv[2], dtype=np.uint16).reshape(-1, model.num_feature()).astype(np.float64)
start = time.perf_counter()
values = model.predict(x, pred_contrib=True, num_threads=int(sys.argv[3]))
print(json.dumps({"seconds": time.perf_counter() - start, "first": values[0, :-1].tolist()}))
