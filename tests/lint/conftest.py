import pytest
from lint_feedstocks import Feedstock


@pytest.fixture
def feedstock(tmp_path):
    return Feedstock(tmp_path)
