"""Times and lengths of video, as people read them."""


def clock(seconds: float) -> str:
    """A position in a video as a player shows it."""
    minutes, tenths = divmod(round(10 * seconds), 600)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{tenths / 10:04.1f}"


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} minutes" if seconds < 7200 else f"{seconds / 3600:.1f} hours"
