"""The microphone and the speaker, each held open by a child process."""
