"""Time LightGBM on one CSV, whose last column is a target of two classes, and print one line of JSON.

Usage: lightgbm_peer.py FILE THREADS SETTINGS, with Sepal's settings as JSON. The time includes binning.
"""

import json
import sys
import time

import lightgbm
import numpy as np
import pandas as pd

file, threads, settings = sys.argv[1], int(sys.argv[2]), json.loads(sys.argv[3])
table = pd.read_csv(file)
x = np.ascontiguousarray(table.iloc[:, :-1], dtype=np.float64)
y = pd.factorize(table.iloc[:, -1], sort=True)[0]
parameters = {
    "objective": "binary",
    "learning_rate": settings["stepSize"],
    "num_leaves": settings["leaves"],
    "lambda_l2": settings["l2"],
    "min_sum_hessian_in_leaf": settings["leastWeight"],
    "min_data_in_leaf": 1,
    "num_threads": threads,
    "verbose": -1,
}
start = time.perf_counter()
model = lightgbm.train(parameters, lightgbm.Dataset(x, y), settings["iterations"], keep_training_booster=True)
seconds = time.perf_counter() - start
print(json.dumps({"seconds": seconds, "log_loss": model.eval_train()[0][2]}))
