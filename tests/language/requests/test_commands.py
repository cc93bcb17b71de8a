import re

import hassil
import pytest

from tests.language.talk import CITIES, IN_PLAY, PLAYERS, cases, choose
from tests.simulation.matcher import MATCHER
from voicehost.language.answers.mentions import pointer_phrases
from voicehost.language.expectation import Choice, Expectation, Names, Number, OpenAnswer, Spelling
from voicehost.language.meaning import Answered, Chatter, Counted, Named, Picked, Said, Unclear, Utterance
from voicehost.language.phrase_weights import answers_for, nicknames, phrases_for
from voicehost.language.text import phrases
from voicehost.language.text.phonetic_keys import sound_alike
from voicehost.language.text.phrases import Reach
from voicehost.language.text.scanning import Role, scan
from voicehost.language.understand import understand

IDLE = frozenset({"start_eggheads", "start_ego", "resume", "help", "record", "forget", "stop_listening"})
SLOTS = {
    "{player}": ("Ann", "Ann", None),
    "{name}": ("sam", "Sam", None),
    "{minutes}": ("ten minutes", None, 10),
}


def mean(text, intents, answer=None, *, overhearing=False, typed=False):
    return understand(
        Utterance(text, typed), Expectation(frozenset(intents), answer, PLAYERS, overhearing), None, MATCHER
    )


@pytest.mark.parametrize("intent", phrases.load()["intents"])
def test_every_template_means_its_intent(intent):
    for reach in Reach:
        for sentence in phrases.intent_sentences(intent, reach):
            slot = next((slot for slot in SLOTS if slot in sentence), "{none}")
            words, name, number = SLOTS.get(slot, ("", None, None))
            text = sentence.replace(slot, words)
            assert mean(text, {intent}, overhearing=reach == Reach.ALWAYS) == Said(intent, name, number), text


@pytest.mark.parametrize("intent", sorted(IN_PLAY))
def test_every_command_of_a_game_is_heard_during_a_question(intent):
    for sentence in phrases.intent_sentences(intent, Reach.ALWAYS):
        if "{" not in sentence:
            assert choose(sentence) == choose(sentence, lock_in=True) == Said(intent), sentence


@pytest.mark.parametrize("role", phrases.load()["cues"])
def test_every_cue_has_one_role(role):
    for words in phrases.listed_words("cues", role):
        assert [span.role for span in scan(words)] == [role], words


def test_every_sentence_that_the_grammar_builds_is_made_of_cues():
    for name in ("before", "after", "lock_before", "lock_after"):
        for words in phrases.listed_words("grammar", name):
            assert Role.WORD not in [span.role for span in scan(words)], words
    for length in phrases.listed("grammar", "minutes"):
        assert mean(f"stop listening for {length}", IDLE).number > 0, length


def test_every_pointer_points():
    for text, option in pointer_phrases(4):
        assert choose(text, (*CITIES, "Oslo")) == Picked(option), text


def test_every_carrier_and_padding_is_looked_past():
    for text in phrases.listed("carriers", "name"):
        assert mean(f"{text} tom", (), Names()) == Named(("Tom",)), text
    for text in phrases.listed("carriers", "number"):
        assert mean(f"{text} nine", (), Number()) == Counted(9), text
    for text in phrases.listed("carriers", "after_number"):
        assert mean(f"nine {text}", (), Number()) == Counted(9), text
    for text in phrases.listed("padding", "always") + phrases.listed("padding", "addressed"):
        assert mean(f"{text} pause", {"pause"}) == Said("pause"), text


@pytest.mark.parametrize(
    ("text", "meaning"),
    cases(
        [
            (Said("yes"), "yes | Yeah, go on then. | yes that's right"),
            (Said("yes"), "oh yes please | no problem | yes we'd love to"),
            (Said("no"), "no | No thanks! | no it isn't | no i don't want to do that | know"),
            (Unclear(), "yes no | no yes | maybe"),
            (Unclear(), "stop it you two | i don't want to pause | yes but not now"),
            (Said("misheard"), "no that's not what i said | That is NOT what I said!"),
            (Said("misheard"), "hey you misheard me there"),
            (Said("repeat"), "sorry what | would you mind repeating that | [unk] repeat"),
            (Said("pause"), "paws | can we pause for a little while"),
            (Said("leave", "Ann"), "anne is leaving | Ann's leaving | sorry ann has to go now"),
            (Said("leave", "Grandad Joe"), "grandad joe is leaving | grandad is leaving"),
            (Said("join", "Zoë"), "Zoë is joining | can Zoë play?"),
            (Said("join"), "[unk] is joining | someone is joining"),
            (Said("stop_listening", number=30), "stop listening for half an hour"),
            (Said("stop_listening", number=30), "Stop listening for 30 mins"),
            (Said("stop_listening", number=120), "stop listening for two hours"),
            (Said("stop_listening", number=120), "stop listening for to hours"),
            (Said("stop_listening", number=90), "stop listening for an hour and a half"),
            (Chatter(), " | um"),
            (Said("repeat"), "huh | eh | you what"),
        ]
    ),
)
def test_commands(text, meaning):
    assert mean(text, IN_PLAY) == meaning


def test_a_typo_is_put_right_only_if_it_was_typed():
    assert (mean("Repaet", IN_PLAY, typed=True), mean("repaet", IN_PLAY)) == (Said("repeat"), Unclear())


@pytest.mark.parametrize(
    ("text", "meaning"),
    cases(
        [
            (Said("start_eggheads"), "start egg heads | okay let's play eggheads please"),
            (Said("start_eggheads"), "the start eggheads [unk]"),
            (Said("start_ego"), "start ego | start e g o | Start EGO Family"),
            (Said("resume"), "resume | carry on | continue"),
            (Said("help"), "help"),
            (Chatter(), "eggheads | his ego | start | don't start eggheads"),
            (Chatter(), "can you help | [unk] help | go on"),
            (Chatter(), "we could start eggheads after dinner | forget it | [unk] | start eggs"),
        ]
    ),
)
def test_an_idle_host_ignores_the_kitchen(text, meaning):
    assert mean(text, IDLE, overhearing=True) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "We played Eggheads yesterday",
        "Shall we play Eggheads after dinner?",
        "you have to say start eggheads",
        "do you want to play ego",
        "I need to update my resume",
        "start the dishwasher",
    ],
)
def test_an_idle_host_ignores_typed_talk(text):
    assert mean(text, IDLE, overhearing=True, typed=True) == Chatter()


@pytest.mark.parametrize("text", ["eggheads", "the eggheads", "ego", "okay ego family"])
@pytest.mark.parametrize(
    ("asked", "held"), [(Choice(CITIES), Picked(1)), (OpenAnswer("Rome"), Answered("Rome", True))]
)
def test_naming_a_game_at_a_question_neither_starts_it_nor_costs_the_answer(text, asked, held):
    expectation = Expectation(IDLE, asked)
    assert understand(Utterance(text), expectation) in (Unclear(), Chatter())
    assert understand(Utterance(text), expectation, held) == Chatter()
    assert not {"eggheads", "ego"} & phrases_for(expectation).keys()


@pytest.mark.parametrize("text", ["start ego", "let's play ego", "yeah start ego please"])
@pytest.mark.parametrize("earlier", [None, Picked(1)])
def test_a_game_can_be_started_at_a_question(text, earlier):
    assert understand(Utterance(text), Expectation(IDLE, Choice(CITIES)), earlier) == Said("start_ego")


def test_a_games_name_can_be_an_answer():
    assert mean("ego", IDLE, Choice(("Id", "Ego", "Superego"))) == Picked(1)
    assert mean("ego", IDLE, OpenAnswer("The ego")).correct
    assert mean("eggheads", IDLE, OpenAnswer("Eggheads")).correct
    said_again = understand(Utterance("ego"), Expectation(IDLE, OpenAnswer("The id")), Unclear())
    assert said_again == Answered("ego", False)


def test_not_having_heard_asks_for_a_repeat():
    assert choose("sorry dear i didn't catch that") == Said("repeat")


def test_a_typed_command_needs_no_set_form():
    assert mean("can you start a game of ego for us", IDLE, overhearing=True, typed=True) == Said("start_ego")
    assert mean("eggheads", IDLE, overhearing=True, typed=True) == Said("start_eggheads")
    assert mean("chess", IDLE, overhearing=True, typed=True) == Unclear()


@pytest.mark.parametrize(
    ("text", "meaning"),
    cases(
        [
            (Said("first"), "first | we'd like to go first please"),
            (Said("first"), "i think we should go first | second no first"),
            (Said("second"), "second | they can go first | let the egg heads go first | 2nd"),
            (Unclear(), "first or second"),
            (Said("more_time"), "just a second | give us a second please"),
        ]
    ),
)
def test_first_or_second(text, meaning):
    assert mean(text, {"first", "second", "more_time"}) == meaning


def test_a_specific_intent_takes_a_phrase_from_yes_or_no():
    intents = {"yes", "no", "done", "wrong_name"}
    assert mean("that's it", intents) == Said("done")
    assert mean("that's wrong", intents) == Said("wrong_name")


def test_only_expected_intents_come_back_and_unknown_ones_raise():
    assert mean("repeat", {"yes"}) == Unclear()
    with pytest.raises(KeyError, match="dance"):
        mean("", {"dance"})


@pytest.mark.parametrize(
    "answer", [None, Choice(("Henry VIII", "1984")), OpenAnswer("Café"), Names(), Spelling(), Number()]
)
def test_the_grammar_gets_only_spoken_words(answer):
    found = phrases_for(Expectation(frozenset(phrases.load()["intents"]), answer, ("Zoë",)))
    text = " ".join(found).replace("[unk]", "")
    assert set(text) <= set("abcdefghijklmnopqrstuvwxyz' ")
    assert "zoe is leaving" in found


def test_the_grammars_answers_and_lock_ins_are_understood():
    options = ("Henry VIII", "1984", "Mount Everest")
    found = phrases_for(Expectation(frozenset(), Choice(options, lock_in=True)))
    assert {"henry eight", "nineteen eighty four"} <= set(found)
    for text in answers_for(Choice(options)):
        assert isinstance(choose(text, options), Picked), text
        assert f"final answer {text}" in found
        assert choose(f"final answer {text}", options, lock_in=True) == choose(text, options)


def test_nicknames_are_names_and_sound_unlike_each_other():
    for name in nicknames():
        assert mean(name.lower(), (), Names()) == Named((name,))
        assert [other for other in nicknames() if sound_alike(name, other)] == [name]


def test_templates():
    assert phrases.expand("[the] (a|<more>) end", {"more": hassil.parse_sentence("b|c d")}) == tuple(
        f"{start}{middle} end" for start in ("", "the ") for middle in ("a", "b", "c d")
    )
    for broken, fault in (
        ("(a", "end of group"),
        ("a]", "Error in chunk"),
        ("<b>", "Missing expansion rule"),
        ("()", "short"),
    ):
        with pytest.raises(ValueError, match=f"{re.escape(repr(broken))}.*{fault}"):
            phrases.expand(broken, {})
