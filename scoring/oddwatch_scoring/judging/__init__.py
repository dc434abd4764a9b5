"""From what was seen to scores, boxes and events."""
