import pytest

from voicehost.language.text.phonetic_keys import sound_alike
from voicehost.language.text.sentence import normalise
from voicehost.language.text.spoken import readings, spoken_form, spoken_words

FORMS = """
In 1984, who won? = In nineteen eighty-four, who won?
1905 = nineteen oh five
1900 = nineteen hundred
2005 = two thousand and five
2012 = twenty twelve
1,984 = one thousand nine hundred and eighty-four
1500 metres = fifteen hundred metres
The 1960s = The nineteen sixties
the '80s = the eighties
2,500,000 = two million five hundred thousand
3.14 = three point one four
3/4 = three quarters
2½ = two and a half
1/8 = an eighth
24/7 = twenty-four seven
-40°C = minus forty degrees Celsius
1 km = one kilometre
80 mph = eighty miles per hour
500 ft = five hundred feet
54% = fifty-four percent
£1 = one pound
$12.7 Billion = twelve point seven billion dollars
£2.50 = two pounds fifty
8-12 years = eight to twelve years
10:30 = ten thirty
21st = twenty-first
14 July 1789 = the fourteenth of July seventeen eighty-nine
Henry VIII's wives = Henry the Eighth's wives
Elizabeth I = Elizabeth the First
World War II = World War two
Malcolm X = Malcolm X
Henry V = Henry the Fifth
Which book I read = Which book I read
What is XIV? = What is XIV?
Dr. No & Mr Bean = Doctor No and Mister Bean
St Paul's on Baker St = Saint Paul's on Baker Street
No. 10 = number ten
H₂O = H two O
C# = C sharp
Dalí = Dalí
Is 3 < 5? = Is three less than five?
x >= 2 = x greater than or equal to two
22/7 = twenty-two over seven
8 / 2 = eight divided by two
AC/DC = AC DC
his/her = his or her
Speed in km/h = Speed in kilometres per hour
miles/hour = miles per hour
/ = slash
Duncan I = Duncan the First
Olaf V of Norway = Olaf the Fifth of Norway
The King And I = The King And I
"""
ALIKE = """
Ann/Anne Jon/John Mum/Mom there/their Catherine/Kathryn Steven/Stephen Sara/Sarah knight/night Claire/Clare
Alan/Allen Marc/Mark Katie/Katy Sean/Shaun 4/four Wales/whales flour/flower Zoë/Zoe Philip/Phillip
right/write 1,000/1000 Geoff/Jeff eye/I thyme/time mussel/muscle missed/mist banned/band
"""
UNLIKE = """
Tom/Tim Iran/Iraq Austria/Australia Jan/Jane Mali/Bali Maria/Mario Monet/Manet 15/50 10/100 -4/4 1.5/15
C/C++ Mum/Dad Ann/Anna cat/cats Pet/Pete sink/zinc
"""


@pytest.mark.parametrize(("text", "form"), [line.split(" = ") for line in FORMS.strip().splitlines()])
def test_spoken_form(text, form):
    assert spoken_form(text) == form


def test_respellings_replace_whole_words_once():
    say = (("Gogh", "goff"), ("goff", "cough"), ("451", "four five one"))
    assert spoken_form("Gogh, Goghs and 451", say) == "goff, Goghs and four five one"


def test_spoken_words_are_plain():
    assert spoken_words("Zoë's BBC café, NOT 21!") == ("zoe's", "b", "b", "c", "cafe", "not", "twenty", "one")


def test_other_readings():
    assert [" ".join(words) for words in readings("Henry VIII")] == ["henry the eighth", "henry eight"]
    assert " ".join(readings("1984")[1]) == "one thousand nine hundred and eighty four"


def test_every_reading_of_a_number_comes_back_as_that_number():
    for number in [*range(2200), 10_001, 250_000, 1_000_000, 7_654_321]:
        for words in readings(str(number)):
            assert normalise(words) == (str(number),), words


@pytest.mark.parametrize("pair", ALIKE.split())
def test_alike(pair):
    first, second = pair.split("/")
    assert sound_alike(first, second)
    assert sound_alike(second, first)


@pytest.mark.parametrize("pair", UNLIKE.split())
def test_not_alike(pair):
    assert not sound_alike(*pair.split("/"))
