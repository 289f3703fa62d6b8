"""Where the app's files are."""

import sys
from pathlib import Path


def app_folder() -> Path:
    """The folder with app.py: this package when installed, the one above it in a checkout."""
    package = Path(__file__).resolve().parent
    return package if (package / "app.py").is_file() else package.parent


def put_app_on_path() -> None:
    """Make `core`, `pages` and `sample_data` importable under those names.

    Never import them as `risklift.core` and so on: that would load a second copy of every class.
    """
    folder = str(app_folder())
    if sys.path[:1] != [folder]:
        sys.path.insert(0, folder)
