"""The benchmark of whole programs, which run_whole.py runs."""
