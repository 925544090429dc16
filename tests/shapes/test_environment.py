import pytest

from support import swept


def test_the_variable_is_the_setting():
    [figure] = swept('WAIT = int(os.getenv("ACME_TIMEOUT_S", "30"))')
    assert (figure.control, figure.setting, figure.unit) == ("operator", "ACME_TIMEOUT_S", "s")


@pytest.mark.parametrize(("name", "unit"), [("max_bytes", "bytes"), ("largest", "")])
def test_a_product_is_not_in_the_variables_unit(name, unit):
    [figure] = swept(f'def f():\n    {name} = int(os.getenv("MAX_MB", "10")) * 1024**2')
    assert figure.unit == unit
