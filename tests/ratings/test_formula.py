import pytest

from ratings.formula import Strength, after_match, win_chance


def test_two_newcomers_to_five_points():
    winner, loser = after_match(Strength(1500, 0), Strength(1500, 0), 5, ramp=True)
    assert winner == pytest.approx((1522.137073, 5), abs=1e-6)
    assert loser == pytest.approx((1477.862927, 5), abs=1e-6)


@pytest.mark.parametrize(
    ("winner", "loser", "gain"), [(1500, 1700, 6.855246), (1700, 1500, 3.72776)]
)
def test_an_upset_pays_more(winner, loser, gain):
    after, _ = after_match(Strength(winner, 0), Strength(loser, 0), 7, ramp=False)
    assert after.rating - winner == pytest.approx(gain, abs=1e-6)


def test_each_player_has_their_own_multiplier():
    veteran, newcomer = after_match(Strength(1500, 399), Strength(1500, 99), 1, ramp=True)
    assert (veteran.rating, newcomer.rating) == (1502, 1492)


@pytest.mark.parametrize(
    ("gap", "chances"),
    [
        (100, [0.529, 0.55, 0.564, 0.576, 0.585, 0.594]),
        (400, [0.613, 0.689, 0.737, 0.772, 0.799, 0.822]),
    ],
)
def test_the_favourites_published_chances(gap, chances):
    assert [round(win_chance(1500 + gap, 1500, n), 3) for n in (1, 3, 5, 7, 9, 11)] == chances
