"""The optional second pass: Whisper, run by CTranslate2."""
