"""Prints one Markdown table, and exits with 1 if a target is missed."""

import argparse
import pkgutil
import sys
from importlib import import_module
from pathlib import Path


def main():
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name for module in modules if not module.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)} (default: all)")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from: {', '.join(known)}")

    print("| Benchmark | What | Measured | Target | Verdict |")
    print("| --- | --- | --- | --- | --- |", flush=True)
    all_met = True
    for name in names:
        for row in import_module(f"benchmarks.{name}").run():
            verdict = "met" if row.met else "MISSED"
            print(
                f"| {name} | {row.what} | {row.measured} | {row.target} | {verdict} |", flush=True
            )
            all_met &= row.met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
