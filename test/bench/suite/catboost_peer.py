"""Usage: python catboost_peer.py TRAINING.csv TARGET. Prints the seconds of one CatBoost fit at its defaults, on every core."""
import sys
import time

import pandas as pd
from catboost import CatBoostClassifier

rows = pd.read_csv(sys.argv[1])
labels = pd.factorize(rows.pop(sys.argv[2]))[0]
categories = list(rows.select_dtypes(exclude="number"))
for name in categories:
    rows[name] = rows[name].astype(object).fillna("(missing)").astype(str)
start = time.perf_counter()
CatBoostClassifier(verbose=0, allow_writing_files=False, cat_features=categories).fit(rows, labels)
print(time.perf_counter() - start)
