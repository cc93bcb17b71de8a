"""Acoustic echo cancellation, and deciding when barge-in is safe."""
