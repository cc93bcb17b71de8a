"""Events, effects and scenes: all that crosses between the dialogue and the world."""
