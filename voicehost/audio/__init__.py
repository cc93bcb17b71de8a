"""Sound in and out: devices, echo cancellation and the host's voice."""
