"""Who is likely to default or leave, why, and whom an action would help."""

from pathlib import Path as _Path

# Installed, core/, pages/ and sample_data/ lie inside this folder; in a checkout, beside it.
if not (_Path(__file__).parent / "core").is_dir():
    __path__.append(str(_Path(__file__).parents[1]))
