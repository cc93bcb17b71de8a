"""Text to speech (TTS), chimes and the playback queue."""
