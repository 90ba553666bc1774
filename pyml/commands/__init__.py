"""The subcommands of `pyml`. Each module has `HELP`, `add_options(parser)` and `main(arguments)`.

All are imported for `pyml --help`, so they import what is slow inside `main`.
"""
