import json
import math

import pytest

from voicehost import models
from voicehost.hearing import tiers, whisper
from voicehost.hearing.tiers import Tier

ALL = list(Tier)


@pytest.fixture
def choose(second_pass, tmp_path, monkeypatch):
    """Chooses as on a machine with these timings. Returns the sizes loaded, if one was kept, and notices."""
    monkeypatch.setenv("VOICEHOST_DOWNLOADS", str(tmp_path))

    def choose(allowed, missing=(), **secs):
        if secs:
            (tmp_path / "timings.json").write_text(json.dumps({"format": 1, "secs": secs}))
        loaded, notices = [], []

        def load(tier):
            if tier in missing:
                raise models.ModelError(f"No {tier}.")
            loaded.append(tier)
            return second_pass

        return loaded, tiers.choose(allowed, load, notices.append) is not None, notices

    return choose


@pytest.mark.parametrize(
    ("named", "second_opinion", "voice", "allowed"),
    [
        (None, None, "john", ["base", "tiny", "vosk"]),
        (None, None, "System", ["vosk"]),
        (None, True, "system", ["base", "tiny"]),
        (None, False, None, ["vosk"]),
        (Tier.TINY, False, "system", ["tiny"]),
    ],
)
def test_the_options_say_which_tiers_may_be_used(named, second_opinion, voice, allowed):
    assert whisper.allowed(named, second_opinion, voice) == allowed


@pytest.mark.parametrize(
    ("allowed", "secs", "loaded"),
    [
        (ALL, {"base": 0.3}, ["base"]),
        (ALL, {"base": 1.2, "tiny": 0.6}, ["tiny"]),
        (ALL, {"base": 3, "tiny": 1.5}, []),
        (ALL[:2], {"base": 3, "tiny": 1.5}, ["tiny"]),
        ([Tier.BASE], {"base": 3}, ["base"]),
    ],
)
def test_the_best_that_fits_is_chosen_and_no_other_is_loaded(choose, allowed, secs, loaded):
    assert choose(allowed, **secs) == (loaded, bool(loaded), [])


def test_a_machine_is_measured_once_even_if_its_record_was_damaged(choose, monkeypatch, tmp_path):
    (tmp_path / "timings.json").write_text("{")
    monkeypatch.setattr(tiers, "BUDGET_SECS", 0)
    assert choose([Tier.BASE, Tier.VOSK]) == (["base"], False, [])
    assert choose([Tier.BASE, Tier.VOSK]) == ([], False, [])
    measured = tiers.timings()
    monkeypatch.setattr(tiers, "BUDGET_SECS", math.inf)
    assert (choose(ALL), tiers.timings()) == ((["base"], True, []), measured)


def test_a_model_that_cannot_be_had_is_reported_and_the_next_is_used(choose):
    loaded, kept, (notice,) = choose(ALL, missing=["base"], tiny=0.1)
    assert (loaded, kept, notice.startswith("No base.")) == (["tiny"], True, True)
