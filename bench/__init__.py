"""The benchmarks. `make bench` runs them all, and `python -m bench.NAME` one. docs/figures.md has the results."""
