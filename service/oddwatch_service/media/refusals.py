"""Why a camera could not be opened, in plain words. FFmpeg's own hold the password."""

import errno
import socket
import ssl

import av

from oddwatch_scoring.errors import VideoError
from oddwatch_scoring.pyav import KNOWS_SHA256_DIGEST

_WRONG_LOGIN = (
    "The camera refused the login (401). Check the user and password in its url. "
    "Write a % in the password as %25, and an @ in the path as %40."
)
if not KNOWS_SHA256_DIGEST:
    _WRONG_LOGIN += (
        " If they are right, set the camera's digest algorithm to MD5 alone: "
        "SHA-256 needs version 19 of the package av."
    )
ONE_PICTURE = "This address gives one picture, not video. Use the stream's address."


class LoginError(VideoError):
    """The camera refused the user or the password."""


class TransportError(VideoError):
    """The camera does not send its video by the transport that was asked for."""


class NoStreamError(VideoError):
    """Something answers, in no format that FFmpeg knows by its start."""


def explain_refusal(error: av.FFmpegError | OSError, log: str, *, timed_out: bool) -> VideoError:
    if isinstance(error, av.error.HTTPUnauthorizedError):
        return LoginError(_WRONG_LOGIN)
    if isinstance(error, av.error.HTTPForbiddenError):
        return LoginError("The camera does not let this user watch (403). Check the user's rights.")
    if "failed: 461" in log or "Nonmatching transport" in log:
        return TransportError(
            "The camera does not offer this transport. Try the other of TCP and UDP."
        )
    if isinstance(error, av.error.HTTPNotFoundError | av.error.HTTPBadRequestError):
        reason = "The camera has no stream at this path. Check the end of its url."
    elif "failed: 453" in log:
        reason = (
            "The camera has as many viewers as it allows (453). Close another, or use a sub-stream."
        )
    elif isinstance(error, av.error.HTTPServerError):
        reason = "The camera reports an error of its own. It may have too many viewers."
    elif isinstance(error, ConnectionRefusedError):
        reason = "The connection was refused. Check the port, and that streaming is switched on."
    elif isinstance(error, ssl.SSLError):
        reason = "What answers at this port does not speak TLS. Check the scheme and the port."
    elif "certificate" in log.lower():
        reason = (
            "The camera redirects to an address whose certificate is not valid. "
            "Give that address as its url."
        )
    elif isinstance(error, socket.gaierror) or "Failed to resolve" in log:
        reason = "The camera's host name is unknown. Check it, and write an @ in the path as %40."
    elif error.errno in (errno.EHOSTUNREACH, errno.ENETUNREACH):
        reason = "There is no route to the camera. Check its address, its power and the network."
    elif timed_out or isinstance(error, av.error.ExitError | TimeoutError):
        reason = "The camera does not answer. Check its address, its power and any firewall."
    elif isinstance(error, av.error.InvalidDataError | EOFError) or "not on whitelist" in log:
        return NoStreamError(
            "What answers at this address is no video stream. Check the scheme, port and path: "
            "a web page or a playlist (HLS) won't do."
        )
    else:
        reason = f"The camera can't be opened: {error.strerror}."
    return VideoError(reason)
