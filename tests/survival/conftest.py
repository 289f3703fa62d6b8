import pytest


def pytest_collection_modifyitems(items):
    for item in items:
        if "survival" in item.path.parts:
            item.add_marker(pytest.mark.filterwarnings("ignore::risklift.RiskliftWarning"))
