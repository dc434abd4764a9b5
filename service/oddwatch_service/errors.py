"""Why the service refuses a request."""

from oddwatch_scoring.errors import OddwatchError


class NotFoundError(OddwatchError):
    """There is no camera, event or model of that name."""


class ConflictError(OddwatchError):
    """The request makes sense, but not as things stand."""


class StorageError(OddwatchError):
    """The data folder can't be read or written."""
