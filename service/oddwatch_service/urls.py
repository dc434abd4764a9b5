"""Camera addresses: which are allowed, and how their passwords are passed on and hidden."""

import re
from urllib.parse import quote, unquote, urlsplit

from oddwatch_scoring.errors import SettingsError

NETWORK_SCHEMES = ("rtsp", "rtsps", "http", "https")
HIDDEN = "***"
LONGEST_URL = 1000

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*)://", re.IGNORECASE)
# People type passwords raw, so one may hold any of "@ # / ?": it runs to the last "@".
_LOGIN = re.compile(
    r"(?P<scheme>[^:/@]*:/+)?(?P<user>(?![\[/])[^:]*):(?P<password>.*)@(?P<rest>[^@]*)", re.DOTALL
)
# Some cameras take their login in the path or the query.
_SECRET_NAME = r"(?:password|passwd|pass|pwd|pw|token|secret|key|auth|signature|sig)="
_SECRET_PARAMETER = re.compile(rf"({_SECRET_NAME})[^&]+", re.IGNORECASE)
_SECRET_AFTER_HOST = re.compile(rf"(?://|@)[^:/@]+(?::\d+)?/[^@]*{_SECRET_NAME}", re.IGNORECASE)


def is_network(url: str) -> bool:
    """Whether this is a stream's address. Anything else that `check` allows is a file's path."""
    return scheme_of(url) in NETWORK_SCHEMES


def scheme_of(url: str) -> str | None:
    match = _SCHEME.match(url.strip())
    return match[1].lower() if match else None


def check(url: str, *, allow_file: bool) -> None:
    """Raise a SettingsError, which never repeats the password, unless the url can be a source."""
    if len(url) > LONGEST_URL:
        raise SettingsError(f"A camera's url can have at most {LONGEST_URL} characters.")
    if not url.strip().isprintable():
        raise SettingsError("A camera's url can't hold line breaks or other control characters.")
    if allow_file and url.strip() and scheme_of(url) is None:
        return
    if not is_network(url):
        files = ", or is the path of a video file" if allow_file else ""
        raise SettingsError(
            f"A camera's url starts with rtsp://, rtsps://, http:// or https://{files}."
        )
    try:
        parts = urlsplit(for_ffmpeg(url))
        usable = bool(parts.hostname) and parts.port != 0 and " " not in parts.netloc
    except ValueError:
        usable = False
    if not usable or parts.netloc.endswith(":"):
        raise SettingsError(
            "A camera's url needs a host, and its port is a number from 1 to 65535, as in "
            "rtsp://user:password@camera.example:554/stream. Write an @ in the path as %40."
        )


def for_ffmpeg(url: str) -> str:
    """The same network address, with its login percent-encoded exactly once."""
    scheme, _, rest = url.strip().partition("://")
    if login := _login(url):
        user, password = (
            quote(unquote(login[part], errors="surrogateescape"), "", errors="surrogateescape")
            for part in ("user", "password")
        )
        rest = f"{user}:{password}@{login['rest']}"
    return f"{scheme.lower()}://{rest}"


def redact(url: str) -> str:
    """The url as it may be shown or logged."""
    if login := _login(url):
        url = f"{login['scheme']}{login['user']}:{HIDDEN}@{login['rest']}"
    return _SECRET_PARAMETER.sub(rf"\g<1>{HIDDEN}", url)


def _login(url: str) -> dict[str, str] | None:
    # In "rtsp://host:554/user=a&password=p@ss" the "@" ends no login: what follows it is secret.
    url = url.strip()
    secret = _SECRET_AFTER_HOST.search(url)
    end = secret.end() if secret else len(url)
    login = _LOGIN.fullmatch(url, 0, end)
    # Without this, "rtsp://host/a@b" would read as user "rtsp" with password "//host/a".
    if login and not login["scheme"] and scheme_of(url):
        return None
    return login and login.groupdict("") | {"rest": login["rest"] + url[end:]}
