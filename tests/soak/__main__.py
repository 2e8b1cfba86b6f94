"""`python -m tests.soak [STEPS] [SEED]`"""

import sys
import tempfile

from tests.soak.soak import soak

steps, seed = map(int, [*sys.argv[1:], *["1000", "1"][len(sys.argv) - 1 :]])
with tempfile.TemporaryDirectory() as folder:
    tally, faults = soak(folder, steps, seed)
print(f"{steps} steps, seed {seed}. Faults: {dict(sorted(faults.items()))}")
for name, cases in tally.items():
    print(f"{name}: {len(cases)}", *cases[:5], sep="\n  ")
sys.exit(any(tally.values()))
