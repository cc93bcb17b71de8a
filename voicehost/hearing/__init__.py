"""Speech recognition: from the microphone's samples to utterances."""
