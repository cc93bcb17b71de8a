import pytest

from tests.language.talk import cases, choose
from voicehost.language.meaning import Chatter, Pending, Picked, Probably, Said, Torn, Unclear

PARIS, ROME, MADRID = Picked(0), Picked(1), Picked(2)

HEARD = [
    (ROME, "rome | roam | the rome | rome huh"),
    (ROME, "[unk] rome | um i think it's rome | is it rome | rome please"),
    (ROME, "it's got to be rome | i'm pretty sure that the answer would be rome"),
    (ROME, "the rome one | why not rome"),
    (ROME, "i'm not sure but i'll say rome | i don't know rome | no idea maybe rome"),
    (ROME, "rome isn't it | yes rome"),
    (ROME, "i went there on holiday so it's rome | rome i learned that at school | it's rome actually"),
    (ROME, "b | be | bee | it's b | it must be be | option b"),
    (ROME, "letter b | b rome | i think b | b i think | the b"),
    (ROME, "the middle one | the second | second | number two | number to | two | the one in the middle"),
    (PARIS, "a | it's a | a please | a paris | the first one | first | one | number one | i'll go with a"),
    (MADRID, "c | see | sea | the last one | the third one | three | let me see see | i'd like the last one"),
    (ROME, "not paris rome | rome not paris | it's not paris it's rome | it can't be madrid so rome"),
    (ROME, "paris is wrong it's rome | not paris or madrid so rome | rome rather than paris"),
    (ROME, "i don't think it's paris i think it's rome | rome because paris is in france"),
    (ROME, "it isn't paris is it rome"),
    (ROME, "paris no rome | paris no wait rome | paris sorry i mean rome"),
    (ROME, "paris actually make that rome | a no b"),
    (ROME, "paris or rome i'll go with rome | it could be paris but i think it's rome"),
    (ROME, "i thought paris but it's rome"),
    (ROME, "final answer rome | rome final answer | paris or rome final answer rome | one second rome"),
    (ROME, "i'll go with rome not paris | first i thought paris but it's rome"),
    (ROME, "rome no doubt | rome no question"),
    (Torn((0, 1)), "paris or rome | it's either paris or rome | a or b"),
    (Torn((0, 1)), "paris rome | i'll say paris or rome"),
    (Torn((0, 1)), "i think it's rome but it could be paris | the first one or the second one"),
    (Probably(1), "not paris and not madrid | neither paris nor madrid | i hate rome | rome is in italy"),
    (Pending(), "rome no wait | rome or | paris no | no not paris"),
    (Pending(locking_in=True), "final answer | our final answer is"),
    (Chatter(), " | um | the | let me see | hmm let me think | that's a hard one | oh i know this one"),
    (Chatter(), "that's hard one | it's tricky one"),
    (Chatter(), "it's not paris | i don't think it's rome | rome is wrong | i see | at last | it must be"),
    (Chatter(), "we did this at school | i can't help it | definitely not rome"),
    (Unclear(), "london | [unk] | it's london | pass the salt | the first time | a biscuit | last week | d"),
    (ROME, "to be honest rome | i'm not really sure rome | my money's on rome"),
    (ROME, "b as in bravo | mum says rome"),
    (Chatter(), "paris i don't think so | the one after paris"),
    (Torn((0, 1)), "i can't decide between paris and rome"),
    (Chatter(), "i doubt it's paris | paris i doubt it"),
    (Unclear(), "a bird"),
    (Said("pass"), "pass | i don't know | um no idea | final answer pass"),
    (Said("more_time"), "one second | give me a second | hang on | first let me think"),
    (Said("options"), "what was the second one | could you read out the options for me again | what was b"),
    (Said("repeat"), "sorry could you read that question out again | one more time"),
]

TYPED = [
    (ROME, "Rome | ROME! | rome. | Roem | Rôme | 2 | B | b)"),
    (ROME, "(b) | 2nd | #2 | B. Rome | Rome? | It\u2019s Rome | Rome, Italy"),
    (ROME, "Paris... no, wait, Rome! | Not Paris; Rome. | Hmm, I'd say it's Rome, isn't it?"),
    (MADRID, "Madird | Madrd | 3 | option 3"),
    (Torn((0, 1)), "A, Rome | Paris/Rome | Paris, Rome"),
    (Unclear(), "4 | 12 | Lisbon"),
]

CONFERRING = [
    (ROME, "final answer rome | rome final answer | our final answer is b | lock in the middle one"),
    (ROME, "rome is our final answer | it's rome lock it in"),
    (ROME, "not paris final answer rome | we'll lock in rome"),
    (ROME, "is it rome yes final answer | what do you think okay final answer rome"),
    (ROME, "final answer paris no rome"),
    (ROME, "rome final answer not paris | rome that's our final answer | [unk] [unk] final answer rome"),
    (ROME, "do you agree it's not paris final answer rome | final answer rome if that's okay | lock rome in"),
    (Chatter(ROME), "rome | i think it's rome | shall we lock in rome | is rome our final answer"),
    (Chatter(ROME), "should we say final answer rome | rome but don't lock it in yet"),
    (Chatter(ROME), "rome isn't our final answer"),
    (Chatter(), "is that our final answer | we have to say final answer | don't say final answer | [unk]"),
    (Chatter(), "i don't know | pass | yes | no"),
    (Chatter(), "paris or rome | can you help me | what's the score in the football"),
    (Chatter(), "before we lock it in | who is going to say final answer"),
    (Chatter(), "the final answer was hard last time"),
    (Chatter(ROME), "do you want to lock in rome | i think we should lock in rome | maybe we lock in rome"),
    (Chatter(), "we need a final answer | you have to say final answer first"),
    (Torn((0, 1)), "final answer paris or rome"),
    (Unclear(), "final answer london | final answer [unk]"),
    (Pending(locking_in=True), "final answer | okay lock it in"),
    (Said("pass"), "we pass | final answer pass | final answer we don't know"),
    (Said("repeat"), "repeat | repeat the question please"),
]


@pytest.mark.parametrize(("text", "meaning"), cases(HEARD))
def test_heard(text, meaning):
    assert choose(text) == meaning


@pytest.mark.parametrize(("text", "meaning"), cases(TYPED))
def test_typed(text, meaning):
    assert choose(text, typed=True) == meaning


@pytest.mark.parametrize(("text", "meaning"), cases(CONFERRING))
def test_a_conferring_team_must_lock_in(text, meaning):
    assert choose(text, lock_in=True) == meaning


COLLISIONS = {
    "3/1/2": [
        (Picked(2), "two | 2 | to | number two"),
        (Picked(1), "one | the middle one | the second one | option two"),
    ],
    "4/6/8": [
        (Picked(0), "for | it's four"),
        (Picked(2), "ate"),
        (Probably(1), "two"),
        (Unclear(), "forty | eighteen"),
    ],
    "15/50/21": [
        (Picked(0), "fifteen"),
        (Picked(2), "twenty one | twenty won"),
        (Unclear(), "fifty one | twenty"),
    ],
    "1984/1948/2005": [
        (Picked(0), "nineteen eighty four | nineteen eighty for"),
        (Picked(0), "one thousand nine hundred and eighty four | eighty four"),
        (Picked(2), "two thousand five | twenty oh five"),
        (Unclear(), "nineteen eighty five | nineteen eighty | 1985"),
    ],
    "-40/40/2.5": [
        (Picked(0), "minus forty"),
        (Picked(1), "forty"),
        (Picked(2), "two point five | two and a half"),
    ],
    "100 km/1,000 km/10 km": [
        (Picked(0), "a hundred | one hundred kilometers"),
        (Picked(1), "a thousand | 1000km"),
    ],
    "Vitamin C/Vitamin A/Vitamin D": [
        (Picked(0), "c | see | vitamin see | option a | the first one"),
        (Picked(1), "a | vitamin a | it's a"),
        (Probably(1), "be"),
        (Unclear(), "vitamin e | vitamin b"),
    ],
    "B/C/A": [(Picked(2), "a | the letter a"), (Picked(0), "b | be | the first one")],
    "Help!/Yesterday/Stop": [
        (Picked(0), "help | it's help"),
        (Picked(2), "stop"),
        (Said("stop"), "stop the game"),
    ],
    "Dr. No/Goldfinger/Never Say Never Again": [
        (Picked(0), "doctor no | goldfinger no doctor no"),
        (Picked(1), "gold finger | not doctor no goldfinger"),
        (Picked(2), "never say never again | never say never"),
    ],
    "Guilty/Not guilty/Not proven": [(Picked(1), "not guilty | it's not guilty"), (Picked(0), "guilty")],
    "Yes/No/Maybe": [(Picked(1), "no | i think no"), (Picked(0), "yes"), (Picked(2), "maybe")],
    "York/New York/New Zealand": [
        (Picked(0), "york"),
        (Picked(1), "new york"),
        (Picked(2), "zealand"),
        (Torn((1, 2)), "new"),
        (Unclear(), "new jersey"),
    ],
    "Africa/Austria/Iceland": [
        (Probably(0), "south africa"),
        (Probably(1), "australia"),
        (Probably(2), "ireland"),
    ],
    "Emily Brontë/Anne Brontë/Arthur C. Clarke": [
        (Torn((0, 1)), "bronte"),
        (Picked(1), "ann | ann bronte"),
        (Picked(2), "clark | arthur clarke | c"),
        (Unclear(), "charlotte bronte"),
    ],
    "Henry II/Henry VIII/Edward I": [
        (Picked(1), "henry the eighth | henry eight | henry viii"),
        (Picked(1), "henry 8 | the eighth | king henry the 8th"),
        (Picked(0), "the second | henry the second"),
        (Torn((0, 1)), "henry | the second one"),
        (Unclear(), "henry the seventh | henry the third | edward the third"),
    ],
    "The Red Sea/The Dead Sea/A lake": [(Picked(0), "red | the red sea"), (Picked(2), "a lake | c")],
    "A pit stop/A lap/A time out": [(Picked(2), "a time out")],
    "Horse (Greek)/Horse (Latin)/Pig": [(Picked(1), "Horse (Latin)"), (Torn((0, 1)), "horse")],
    "Third/Half/Quarter": [(Picked(0), "a third | the third"), (Torn((0, 2)), "the third one")],
    "Khyber Pass/The USA/Salt and pepper": [
        (Probably(0), "pass"),
        (Picked(1), "u s a | usa | U.S.A."),
        (Picked(2), "pepper and salt"),
    ],
}


@pytest.mark.parametrize(
    ("options", "text", "meaning"),
    [(key, *case) for key, table in COLLISIONS.items() for case in cases(table)],
)
def test_an_options_own_words_win(options, text, meaning):
    assert choose(text, tuple(options.split("/"))) == meaning


def test_a_typed_digit_or_letter_is_a_position_unless_it_could_be_an_answer():
    assert choose("2", ("4", "6", "8"), typed=True) == Probably(1)
    assert choose("2", ("1914", "1918", "1939"), typed=True) == Picked(1)
    assert choose("2", ("2", "6", "8"), typed=True) == Picked(0)
    assert choose("b", ("Vitamin C", "Vitamin A", "Vitamin D"), typed=True) == Picked(1)


def test_a_respelling_and_the_written_word_both_count():
    options, say = ("Pangaea", "Atlantis", "Eurasia"), (("Pangaea", "pan jee a"),)
    assert choose("pan jee a", options, say=say) == choose("pangaea", options, say=say) == Picked(0)


def test_the_questions_own_words_are_no_distraction():
    assert choose("rome is the capital of italy", question="What is the capital of Italy?") == ROME


@pytest.mark.parametrize(
    ("earlier", "lock_in", "text", "meaning"),
    [
        (PARIS, False, "no wait the other one", Torn((1, 2))),
        (PARIS, False, "not paris", Torn((1, 2))),
        (PARIS, False, "no wait", Pending()),
        (PARIS, False, "no", Pending()),
        (PARIS, False, "sorry rome", ROME),
        (PARIS, False, "yes", Chatter()),
        (PARIS, False, "i don't know", Chatter()),
        (PARIS, False, "put the kettle on", Chatter()),
        (PARIS, False, "no you can't have a biscuit", Chatter()),
        (PARIS, False, "pause", Said("pause")),
        (PARIS, True, "no sorry rome", ROME),
        (PARIS, True, "rome", Chatter()),
        (PARIS, True, "i hope it's not rome", Chatter()),
        (Torn((1, 2)), True, "madrid", MADRID),
        (Torn((1, 2)), False, "not madrid", ROME),
        (Torn((1, 2)), False, "the first one", Probably(1)),
        (Probably(1), True, "yes", Said("yes")),
        (Probably(1), True, "no", Said("no")),
        (Probably(1), False, "no madrid", MADRID),
        (Probably(1), False, "yes final answer", ROME),
        (Pending(locking_in=True), True, "rome", ROME),
        (Pending(), True, "rome", Chatter(ROME)),
        (Chatter(ROME), True, "final answer", ROME),
        (Chatter(ROME), True, "yeah", Chatter(ROME)),
        (Chatter(ROME), True, "no", Chatter()),
        (Chatter(ROME), True, "final answer madrid", MADRID),
    ],
)
def test_what_went_before_matters(earlier, lock_in, text, meaning):
    assert choose(text, earlier=earlier, lock_in=lock_in) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    cases(
        [(Picked(1), "james | james first | james goes first | let james start"), (Unclear(), "me | i will")]
    ),
)
def test_choosing_a_player(text, meaning):
    assert choose(text, ("Ann", "James")) == meaning


@pytest.mark.parametrize("text", ["i'd lock it [unk]", "i'd lock it large with rome", "lock in the garden"])
def test_a_lock_in_misheard_in_talk_gets_no_reply(text):
    assert isinstance(choose(text, ("Paris", "Rome", "Madrid"), lock_in=True), Chatter)
