"""Lets `python -m risklift` stand for the `risklift` command."""

from .cli import main

raise SystemExit(main())
