"""Run the benchmarks: `python benchmarks` for all of them, which takes about two hours, or name some."""

import sys
from importlib import import_module

NAMES = (
    "accuracy",
    "real",
    "points",
    "series",
    "ablation",
    "rival",
    "loop",
    "large",
    "optimisers",
    "dropin",
    "reading",
    "figures",
    "functions",
    "published",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(NAMES):
        sys.exit(f"No benchmark is called {unknown.pop()}; choose from {', '.join(NAMES)}.")
    for name in sys.argv[1:] or NAMES:
        module = import_module(name)
        print(f"## {name}\n\n{module.__doc__}\n", flush=True)
        module.main()
