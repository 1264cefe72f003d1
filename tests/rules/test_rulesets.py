import pytest

import haggis_replay as hr
from haggis_replay.rules.rulesets import rule_set


@pytest.mark.parametrize(
    "text", ["nonsense", "basic,colour=red", "basic,bets=never", "first_out_bonus=-1"]
)
def test_unknown_rules_are_refused(text):
    with pytest.raises(hr.HaggisError):
        rule_set(text)
