import pytest

from tests.public_data import public_path


@pytest.fixture(scope="session")
def public_file(tmp_path_factory):
    """A function from a public file's name to its path, which skips the test if it is absent."""
    scratch = tmp_path_factory.mktemp("public")

    def find(name):
        try:
            return public_path(name, scratch)
        except FileNotFoundError as reason:
            pytest.skip(str(reason))

    return find
