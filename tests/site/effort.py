"""How hard the random tests look. `FUZZ_SEED=7 FUZZ_ROUNDS=20` searches elsewhere, for twenty times as long."""

import os

SEED = int(os.environ.get("FUZZ_SEED", "0"))
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
