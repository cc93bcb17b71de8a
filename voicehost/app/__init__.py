"""The running host: wiring, the one queue, the real clock and the event stream."""
