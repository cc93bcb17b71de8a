"""Detects a text file's encoding."""

import codecs
import re

from voicehost.decks.import_result import DeckError, Outcome, Report
from voicehost.decks.text import quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel's kinds of CSV use, likeliest first. A general detector misjudges English with a few accents.
_LATIN = {
    "cp1252": "Windows Western",
    "mac_roman": "Mac Roman",
    "cp850": "MS-DOS",
    "cp1250": "Windows Central",
}
_LOWER = "a-zß-öø-ÿœšžčćěřůńňśźżłąęőűşğ"
_UPPER = "À-ÖØ-ÞŒŠŽČĆŘŚŻŁ"
_IN_WORDS = "\u2018\u2019\u2013—…\xa0"
_BESIDE_WORDS = "“”«»£€°½¼¾²³\xd7÷¿¡©®™µ±·"
_UNLIKELY = re.compile(
    f"[^\x00-\x7f{_LOWER}{_UPPER}{_IN_WORDS}{_BESIDE_WORDS}]"
    f"|(?<=[{_LOWER}])[{_UPPER}]|[{_UPPER}](?=[A-Z][a-z])|[ÐÞðþÕÒÓÔŽ]"
    f"|(?<=[{_LOWER}])[{_BESIDE_WORDS}](?=[{_LOWER}])"
)
_SAMPLE_BYTES = 100_000


def decode(data: bytes, report: Report) -> str:
    """Returns the file's text, with every line ending in a line feed."""
    if wide := _wide_encoding(data):
        data = data.decode(wide, "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    start = data[:4096]
    if len(re.findall(rb"[\x01-\x08\x0e-\x19]", start)) > 2 + len(start) / 50:
        raise DeckError("it isn't text or a spreadsheet. Save the questions as .xlsx or .csv.")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_by_line(data.split(b"\n"), report)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if start[offset::2].count(0) > len(start) / 3:
            return encoding
    return None


def _decode_by_line(lines: list[bytes], report: Report) -> str:
    """Decodes each line as UTF-8 or else a legacy encoding: a file edited on two machines mixes them."""
    legacy = {index: line for index, line in enumerate(lines) if not _is_utf8(line)}
    encoding = _legacy_encoding(b"\n".join(legacy.values())[:_SAMPLE_BYTES])
    texts = [line.decode(encoding if at in legacy else "utf-8", "replace") for at, line in enumerate(lines)]
    first = next(iter(legacy))
    example = next((word for word in re.split(r"[\s,;]", texts[first]) if not word.isascii()), texts[first])
    reason = (
        f"this isn't UTF-8, so it was read as {_LATIN.get(encoding, encoding)}, giving {quoted(example)}. "
        "If that looks wrong, save the file as CSV UTF-8"
    )
    report(f"line {first + 1}", Outcome.NOTE, reason)
    return "\n".join(texts)


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True


def _legacy_encoding(sample: bytes) -> str:
    high = re.findall(rb"[\x80-\xff]+", sample)
    # Accents come singly, so long runs mean another script.
    if sum(len(run) > 3 for run in high) > len(high) / 3:
        import charset_normalizer

        if guess := charset_normalizer.from_bytes(sample).best():
            return guess.encoding
    return min(_LATIN, key=lambda encoding: len(_UNLIKELY.findall(sample.decode(encoding, "replace"))))
