import pytest
from hypothesis import given
from hypothesis import strategies as st

from tables.engine.chips import Chip, stacks
from tables.engine.money import MAX_CENTS, NotAnAmount, dollars, parse_dollars


@pytest.mark.parametrize(
    ("cents", "spellings"),
    [
        (3750, ["$37.50", "37.5", "37,50", " 37,5 $", "$ 37.50", "+37.50", "３７.５"]),
        (
            125000,
            ["1250", "1,250", "$1,250.00", "1.250,00", "1 250", "1\xa0250,00", "1'250", "1250."],
        ),
        (50, [".5", "0,50", "$0.50"]),
        (-2500, ["-25", "−$25", "$-25", "(25)", "($25.00)"]),
    ],
)
def test_amounts_are_read_as_people_type_them(cents, spellings):
    assert [parse_dollars(text) for text in spellings] == [cents] * len(spellings)


@pytest.mark.parametrize(
    "text",
    ["", "$", ".", "()", "ten", "1e3", "NaN", "3 7", "37.505", "1.250", "1,2,3", "0,375", "9" * 20],
)
def test_what_is_not_plainly_one_amount_is_refused(text):
    with pytest.raises(NotAnAmount):
        parse_dollars(text)


@given(st.integers(-MAX_CENTS, MAX_CENTS))
def test_what_is_shown_can_be_typed_back(cents):
    assert parse_dollars(dollars(cents)) == cents


@given(st.integers(0, 10**7), st.sets(st.sampled_from([50, 100, 250, 500, 750, 2000]), min_size=1))
def test_stacks_make_the_amount_with_any_chips(cents, values):
    chips = [Chip(value, "blue") for value in values]
    assert sum(stack.cents for stack in stacks(cents, chips)) == cents
