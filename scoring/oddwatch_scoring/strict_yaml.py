"""Reads a YAML file that a person typed into a pydantic schema, or says where it is wrong.

No message quotes a value or a line of the file, because either may hold a password.
"""

import difflib
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from oddwatch_scoring.errors import SettingsError

Schema = TypeVar("Schema", bound=BaseModel)
Location = tuple[str | int, ...]

_VARIABLE = re.compile(r"\$(?P<escaped>\$)?\{(?P<name>\w+)(?::-(?P<fallback>[^}]*))?\}")
_NUMBER = re.compile(r"-?\d{1,18}(?P<fraction>\.\d+)?", re.ASCII)
_MERGE_TAG = "tag:yaml.org,2002:merge"
_NULL_TAG = "tag:yaml.org,2002:null"


def read_yaml(
    path: Path,
    schema: type[Schema],
    *,
    defaults: Mapping[str, Any] | None = None,
    expand_variables: bool = False,
) -> Schema:
    """Read `path`, with `defaults` merged under it. An empty file gives the defaults.

    The schema's validators get the file's folder as their context, to resolve relative paths.
    """
    document = _Document(path, expand_variables)
    try:
        data = _merged(defaults or {}, document.read())
        return schema.model_validate(data, context=path.absolute().parent)
    except ValidationError as error:
        problems = [
            f"{document.place_of(location)}: {message}"
            for location, message in _problems(error, schema)
        ]
        raise SettingsError("\n".join(problems)) from None


def validate(
    data: Mapping[str, Any], schema: type[Schema], *, defaults: Mapping[str, Any] | None = None
) -> Schema:
    """Check a mapping as `read_yaml` checks a file."""
    try:
        return schema.model_validate(_merged(defaults or {}, data))
    except ValidationError as error:
        raise SettingsError("\n".join(text for _, text in _problems(error, schema))) from None


class _Document:
    """Turns YAML nodes into plain values, and remembers the line of each."""

    def __init__(self, path: Path, expand_variables: bool) -> None:
        self._path = path
        self._expand_variables = expand_variables
        self._lines: dict[Location, int] = {}

    def read(self) -> dict[str, Any]:
        try:
            root = yaml.compose(self._path.read_bytes(), yaml.SafeLoader)
            value = None if root is None else self._value(root, ())
        except OSError as error:
            raise SettingsError(f"{self._path} can't be read: {error.strerror}.") from None
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.YAMLError:
            raise SettingsError(f"{self._path} is not UTF-8 text. Save it as UTF-8.") from None
        except RecursionError:
            raise SettingsError(f"{self._path} has an alias that contains itself.") from None
        if root and value is not None and not isinstance(value, dict):
            raise self._error(root.start_mark, 'expected lines of the form "key: value".')
        return value or {}

    def place_of(self, location: Location) -> str:
        while location and location not in self._lines:
            location = location[:-1]
        return f"{self._path}, line {self._lines[location]}" if location else str(self._path)

    def _value(self, node: yaml.Node, location: Location) -> Any:
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, location)
        if isinstance(node, yaml.SequenceNode):
            return [self._entry(item, item, (*location, at)) for at, item in enumerate(node.value)]
        assert isinstance(node, yaml.ScalarNode)
        if node.tag == _NULL_TAG:
            return None
        text = self._expanded(node, location) if self._expand_variables else node.value
        return text if node.style else _typed(text)

    def _entry(self, start: yaml.Node, node: yaml.Node, location: Location) -> Any:
        self._lines[location] = start.start_mark.line + 1
        return self._value(node, location)

    def _mapping(self, node: yaml.MappingNode, location: Location) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key.start_mark, "a key must be plain text.")
            if key.tag == _MERGE_TAG:
                for parent in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if not isinstance(parent, yaml.MappingNode):
                        raise self._error(key.start_mark, '"<<" needs a group of keys to merge.')
                    inherited = self._mapping(parent, location) | inherited
            elif key.value in own:
                first = self._lines[(*location, key.value)]
                raise self._error(key.start_mark, f'"{key.value}" is already set on line {first}.')
            else:
                own[key.value] = self._entry(key, value, (*location, key.value))
        return inherited | own

    def _expanded(self, node: yaml.ScalarNode, location: Location) -> str:
        """Expanding after parsing keeps a `#` or a quote in a password from acting as YAML."""

        def substitute(match: re.Match[str]) -> str:
            if match["escaped"]:
                return match[0][1:]
            value = os.environ.get(match["name"])
            if not value and match["fallback"] is not None:
                return match["fallback"]
            if value is None:
                raise self._error(
                    node.start_mark,
                    f"{_dotted(location)} uses the environment variable {match['name']}, "
                    "which is not set.",
                )
            return value

        return _VARIABLE.sub(substitute, node.value)

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> SettingsError:
        problem = error.problem or ""
        if "'\\t'" in problem:
            return self._error(error.problem_mark, "YAML allows no tab here. Use spaces.")
        if "another document" in problem:
            return self._error(error.problem_mark, 'a second document starts. Remove the "---".')
        unfinished = "expected ':'" in problem or "end of stream" in problem
        return self._error(
            error.context_mark if unfinished else error.problem_mark,
            f"not valid YAML ({problem}). Check the indentation, that a space follows each "
            "key's colon, and that a value with special characters is in single quotes.",
        )

    def _error(self, mark: Any, message: str) -> SettingsError:
        return SettingsError(f"{self._path}, line {mark.line + 1}: {message}")


def _typed(text: str) -> str | bool | int | float:
    """Type a bare value only where nothing is lost, and leave the rest to the schema.

    YAML's own rules read 22:00 as 1320, 010 as 8 and "no" as false.
    """
    if text in ("true", "false"):
        return text == "true"
    if match := _NUMBER.fullmatch(text):
        number = float(text) if match["fraction"] else int(text)
        if str(number) == text:
            return number
    return text


def _merged(defaults: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for key, value in given.items():
        default = defaults.get(key)
        if isinstance(default, Mapping) and isinstance(value, Mapping | None):
            merged[key] = _merged(default, value or {})
        else:
            merged[key] = value
    return merged


def _problems(error: ValidationError, schema: type[BaseModel]) -> list[tuple[Location, str]]:
    details = error.errors()
    # A misspelt key is also a missing one, and one message says both.
    misspelt = {
        (*detail["loc"][:-1], _closest_key(schema, detail["loc"]))
        for detail in details
        if detail["type"] == "extra_forbidden"
    }
    # A list whose items are wrong also counts as too short.
    parents = {detail["loc"][:end] for detail in details for end in range(len(detail["loc"]))}
    return [
        (detail["loc"], _message(detail, schema))
        for detail in details
        if not (detail["type"] == "missing" and detail["loc"] in misspelt)
        and not (detail["type"] == "too_short" and detail["loc"] in parents)
    ]


def _message(detail: ErrorDetails, schema: type[BaseModel]) -> str:
    location = tuple(part for part in detail["loc"] if part != "[key]")
    within = f" in {_dotted(location[:-1])}" if len(location) > 1 else ""
    if detail["type"] == "extra_forbidden":
        closest = _closest_key(schema, location)
        known = ", ".join(_keys_at(schema, location[:-1]))
        hint = f'Did you mean "{closest}"?' if closest else f"The keys are: {known}."
        return f'unknown key "{location[-1]}"{within}. {hint}'
    if detail["type"] == "missing" and isinstance(location[-1], str):
        return f'the key "{location[-1]}" is missing{within}.'
    if detail["type"] in ("model_type", "dict_type"):
        reason = 'expected a group of "key: value" lines, indented under it'
    elif detail["type"] in ("list_type", "tuple_type"):
        reason = "expected a list, such as [a, b]"
    else:
        reason = detail["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{_dotted(location)}: {reason}." if location else f"{reason}."


def _dotted(location: Location) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return "".join(parts).removeprefix(".")


def _closest_key(schema: type[BaseModel], location: Location) -> str | None:
    known = _keys_at(schema, location[:-1])
    return next(iter(difflib.get_close_matches(str(location[-1]).lower(), known, n=1)), None)


def _keys_at(annotation: Any, location: Location) -> list[str]:
    for model in _models_in(annotation):
        if not location:
            return [field.alias or name for name, field in model.model_fields.items()]
        # Skip the parts that are list positions or the user's own names.
        for position, part in enumerate(location):
            field = model.model_fields.get(str(part))
            if field and (keys := _keys_at(field.annotation, location[position + 1 :])):
                return keys
        return _keys_at(model, ())
    return []


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and not get_args(annotation):
        if issubclass(annotation, BaseModel):
            yield annotation
    else:
        for argument in get_args(annotation):
            yield from _models_in(argument)
