"""nbval compares only the tagged cells. This fails any cell of a lesson that prints a warning."""

from collections.abc import Generator

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    yield
    for output in getattr(item, "test_outputs", None) or []:
        if output.get("name") == "stderr" and "Warning:" in output.text:
            pytest.fail(f"The cell printed a warning:\n{output.text}", pytrace=False)
