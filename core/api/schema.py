"""What all routes share in the OpenAPI schema."""

from typing import Any

_ERROR = {
    "type": "object",
    "required": ["code", "detail"],
    "properties": {
        "code": {"type": "string", "description": "Stable, for programs."},
        "detail": {"type": "string", "description": "A sentence for the player."},
        "cause": {"type": "string", "description": "With 503: `away`, `busy` or `disk_full`."},
        "fields": {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "string"}}},
    },
}
_ANY_REQUEST = {
    "400": "Malformed.",
    "401": "No valid token or session.",
    "403": "Not allowed for this player.",
    "404": "No such object or season.",
    "409": "Refused by a rule.",
    "429": "Too many requests; see Retry-After.",
    "503": "The database is away or busy, or the disk is full; see Retry-After.",
}
_WITH_BODY = {"413": "Too large.", "415": "Not a supported content type.", "422": "The key belongs to another request."}
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with the same key gets the first answer.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_SEASON = {
    "name": "season",
    "in": "query",
    "description": "Read this season instead of the current one.",
    "schema": {"type": "integer", "minimum": 1},
}


def add_shared_parts(result: dict[str, Any], **_: object) -> dict[str, Any]:
    result["components"].setdefault("schemas", {})["Error"] = _ERROR
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for method, operation in operations.items():
            errors = _ANY_REQUEST if method == "get" else _ANY_REQUEST | _WITH_BODY
            for status, description in errors.items():
                operation["responses"].setdefault(status, {"description": description, "content": content})
            shared: Any = {"get": _SEASON, "post": _KEY}.get(method)
            parameters = operation.setdefault("parameters", [])
            if shared and all(parameter["name"] != shared["name"] for parameter in parameters):
                parameters.append(shared)
    return result


def separate_uploads(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A body that may hold a file gets two types, since generated clients choose the encoding by the type."""
    schemas = result["components"]["schemas"]
    for operations in result["paths"].values():
        for operation in operations.values():
            content = operation.get("requestBody", {}).get("content", {})
            if {"application/json", "multipart/form-data"} <= content.keys():
                reference = content["application/json"]["schema"]["$ref"]
                name = reference.rpartition("/")[2]
                whole = schemas.setdefault(f"{name}WithFile", schemas[name])
                fields = {key: field for key, field in whole["properties"].items() if field.get("format") != "binary"}
                schemas[name] = whole | {"properties": fields}
                content["multipart/form-data"] = {"schema": {"$ref": f"{reference}WithFile"}}
    return result
