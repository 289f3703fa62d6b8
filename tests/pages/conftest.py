import pytest
from streamlit.runtime.pages_manager import PagesManager

from tests.visiting import Visit


@pytest.fixture
def visit(monkeypatch):
    # As on the real server, every page is to run through app.py and not as a script of its own.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    return Visit()
