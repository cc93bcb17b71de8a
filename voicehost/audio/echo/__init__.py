"""Acoustic echo cancellation (AEC), and deciding when barge-in is safe."""
