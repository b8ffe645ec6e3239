"""What a request gives: its files, its parameters and its JSON."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from flask import abort, request

from glunum.classroom.names import tidy
from glunum.io.inputs import Input

Choice = TypeVar("Choice", bound=str)
Check = Callable[[Any], bool]

LARGEST_JSON = 4_000_000


def uploaded() -> list[Input]:
    """A form's files, or else the body as one file."""
    if request.mimetype == "multipart/form-data":
        parts = (part for _, part in request.files.items(multi=True))
        files = [Input(tidy(part.filename or "upload"), part.read()) for part in parts]
        return files or abort(400, "the form has no file: add one to it")
    # Not get_data(), which would hold the body twice.
    body = request.input_stream.read(request.content_length or 0)
    return [Input(tidy(request.args.get("name") or "upload"), body)]


def chosen(parameter: str, choices: Sequence[Choice]) -> Choice:
    """A query parameter that is one of `choices`, the first by default."""
    given = request.args.get(parameter, choices[0])
    known = next((choice for choice in choices if choice == given), None)
    return known or abort(400, f"{parameter} is one of {', '.join(choices)}")


def json_body() -> Any:
    request.max_content_length = LARGEST_JSON
    return request.get_json(silent=True)


def fields(*required: str, **checks: Check) -> dict[str, Any]:
    """The body's JSON object, which has only these fields, and at least one."""
    body = json_body()
    if not (is_object(*required, **checks)(body) and body):
        abort(400, f"send a JSON object with a valid {' or '.join(checks)}")
    return dict(body)


def is_object(*required: str, **checks: Check) -> Check:
    return lambda value: (
        isinstance(value, dict)
        and set(required) <= set(value) <= set(checks)
        and all(checks[name](each) for name, each in value.items())
    )


def is_text(value: Any) -> bool:
    """JSON can spell half a character, which nothing can store."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value


def is_number(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**63


def is_place(value: Any) -> bool:
    is_share = list_of(lambda at: type(at) in (int, float) and 0 <= at <= 1)
    return is_share(value) and len(value) == 4


def list_of(check: Check) -> Check:
    return lambda value: isinstance(value, list) and all(map(check, value))


def any_of(*checks: Check) -> Check:
    return lambda value: any(check(value) for check in checks)


def is_null(value: Any) -> bool:
    return value is None
