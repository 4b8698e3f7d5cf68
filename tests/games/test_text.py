import pytest

from games.text import signed


@pytest.mark.parametrize(("number", "shown"), [(3, "+3"), (-12.4, "−12"), (-0.3, "+0")])
def test_a_signed_number_has_a_true_minus_unless_it_rounds_to_zero(number, shown):
    assert signed(number) == shown
