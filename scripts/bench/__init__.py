"""Benchmarks. Run one from the repository's root with `python -m scripts.bench.NAME`."""
