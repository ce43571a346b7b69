"""The German credit data as a bank might have exported them. docs/data.md says what is made up."""

import numpy as np
import pandas as pd

from lecture_lib.datasets.bundled import load
from lecture_lib.inputs import Seed

REAL_COLUMNS = {
    "credit_amount": "amount",
    "duration": "months",
    "purpose": "purpose",
    "checking_status": "account",
    "savings_status": "savings",
    "credit_history": "history",
    "employment": "employed",
    "housing": "housing",
    "age": "age",
}


def loan_book(random_state: Seed = 0) -> pd.DataFrame:
    """A row for each loan of 1,000 customers. Their first loans are real, and the rest is ours."""
    rng, credit = np.random.default_rng(random_state), load("german_credit")
    people = credit.X[list(REAL_COLUMNS)].rename(columns=REAL_COLUMNS)
    n = len(people)
    people.insert(0, "customer", [f"C{number:03}" for number in rng.permutation(n)])
    people["branch"] = rng.choice(["north", "south", "centre"], n)
    people["age"] = people["age"].mask(rng.random(n) < 0.06, 999)

    loans = people.loc[people.index.repeat(rng.choice([1, 2, 3], n, p=[0.6, 0.25, 0.15]))]
    m, is_further = len(loans), loans.index.duplicated()
    bad = (credit.y == "bad").to_numpy()[loans.index] ^ (is_further & (rng.random(m) < 0.05))
    size = np.where(is_further, rng.uniform(0.8, 1.25, m), 1)
    loans = loans.reset_index(drop=True)
    loans[["amount", "months"]] = loans[["amount", "months"]].mul(size, axis=0).round().astype(int)
    loans["letters"] = 1 + rng.poisson(np.where(bad, 4, 1))
    loans["visits"] = rng.poisson(2, m)
    loans["bad"] = bad.astype(int)

    loans.loc[(loans["housing"] == "rent") & (rng.random(m) < 0.4), "housing"] = "Rent"
    for name in ("months", "savings", "employed"):
        loans[name] = loans[name].mask(rng.random(m) < 0.04)
    loans = loans.iloc[rng.permutation(m)].reset_index(drop=True)
    loans.insert(0, "loan", 50_001 + np.arange(m))
    return loans
