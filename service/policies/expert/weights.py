"""The numbers that `expert` judges by.

In `benchmarks/players/`, `tuning.py` tunes those for play, and `calibration.py` those for chances.
"""

from dataclasses import dataclass


@dataclass
class Weights:
    reserve: float = 1.9
    """Players are expected to keep this many turns of their rivals' rents unspent."""
    shortfall: float = 0.73
    """What each unit of rent that a player cannot raise costs them on top, in forced sales."""

    signs: tuple[float, ...] = (
        0.27, -2.2, 0.69, 0.97, 0.41, 0.89, 1.01, 0.75, 0.66, 0.46, 0.6, 0.5, 0.16,
    )  # fmt: skip
    """One for each of `judgement.Signs`."""
    signs_for_chances: tuple[float, ...] = (
        0.01, 0.2, 0.3, 0.37, -0.13, 2.91, 1.98, -0.81, 1.14, 0.52, 0.73, 0.85, 0.16,
    )  # fmt: skip
    """Those that best foretell the winner. They make a worse player: in real games, whoever has
    built has also kept enough cash, so these see no danger in spending it all."""
    sureness_with_windfalls: float = 0.8
    """A lead counts for that much less under options that add luck."""
    luck: float = 0.5
    luck_for_chances: float = 0.3
    """How much a round changes net worth by chance, in the prices of a middle deed."""

    least_gain: float = 0.001
    share_taken: float = 1.0
    share_offered: float = 0.25
    """A trade must raise its chance by so much, and by a share of what the partner gains: one share
    for offers that it takes, and one for those that it makes."""
    hard_partner: int = -3
    """A partner is hard once the `goodwill` that it remembers of them is this low."""
    shares_with_hard: tuple[float, ...] = (0.6, 0.3, 0.1)
    """In place of `share_offered`, for each try."""
    share_with_unyielding: float = 2.0
    """In place of those. It rules out a deal with a hard partner, until a game drags on."""
    group_premium: float = 1.3
    """People are taken to pay this many times a middling group's prices again, to have it whole."""
    nearly_whole: float = 0.15
    """And all but one site of it at this share of that."""
    sweetener: float = 0.05
    """It offers this share over a deed's price, and asks as much under it."""
    haggling: float = 0.05
    """How much less generous it is for each offer that a partner has taken."""
    least_price: float = 0.8
    """It sells to a partner who is short of cash for no less than this share of a fair price."""
    most_tried: int = 30
    most_priced: int = 6
    cushion: float = 0.5
    cushion_for_rent: float = 0.25
    """And to keep this much cash, in the prices of a middle deed and of the dearest rent."""

    junior_turns: float = 1.7
    junior_spread: float = 1.75


WEIGHTS = Weights()
