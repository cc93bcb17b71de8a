"""The real request matcher, loaded once for all the tests."""

from voicehost.language.requests import matcher

MATCHER = matcher.load(download=False)
