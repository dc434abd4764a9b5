"""The HTTP service: cameras, workers, events and the web page."""
