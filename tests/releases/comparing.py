"""What a later release has lost of an earlier one's. It may have more."""

COMBINED = ("allOf", "oneOf", "anyOf")
CEILINGS, FLOORS = ("maximum", "maxLength", "maxItems"), ("minimum", "minLength", "minItems")


def losses(old, new, where=""):
    """Of any JSON: each value that is missing or different."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from losses(value, new[key], f"{where}.{key}") if key in new else [f"{where}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for position, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where}.{position}")
    elif old != new:
        yield f"{where} was {old!r:.80}, and is {new!r:.80}"


class Schemas:
    """Two OpenAPI schemas. A request that was good must still be, and an answer must still have all that it had."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def breaks(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                new, where = self.new["paths"].get(path, {}).get(method), f"{method} {path}"
                yield from self._operation(old, new, where) if new else [f"{where} is gone"]

    def _operation(self, old, new, where):
        yield from self._shape(_request(old), _request(new), where, sent=True)
        yield from self._shape(_answers(old), _answers(new), where, sent=False)

    def _shape(self, old, new, where, sent, within=()):
        if (name := old.get("$ref")) in within:
            return
        within = (*within, name) if name else within
        old, new = _resolved(old, self.old), _resolved(new, self.new)
        if fault := _fault(old, new, sent):
            yield f"{where} {fault}"
        olds, news = _parts(old), _parts(new)
        for part, shape in olds.items():
            inner = f"{where} {part}"
            yield from self._shape(shape, news[part], inner, sent, within) if part in news else [f"{inner} is gone"]
        for option in _options(old):
            if all(list(self._shape(option, each, where, sent, within)) for each in _options(new)):
                yield f"{where} has lost one of its forms: {option!r:.80}"


def _fault(old, new, sent):
    if (old.get("type"), old.get("format")) != (new.get("type"), new.get("format")):
        return "has another type"
    narrow, wide = (old, new) if sent else (new, old)
    if changed := set(wide.get("required", ())) - set(narrow.get("required", ())):
        return f"has changed whether it requires {sorted(changed)}"
    if narrow.get("nullable") and not wide.get("nullable"):
        return "has changed whether it can be null"
    if "enum" in new and (lost := [each for each in old.get("enum", ["any other"]) if each not in new["enum"]]):
        return f"has lost the values {lost}"
    if sent and any(key in new and (key not in old or new[key] < old[key]) for key in CEILINGS):
        return "has a lower limit"
    if sent and any(key in new and (key not in old or new[key] > old[key]) for key in FLOORS):
        return "has a higher least"
    return None


def _request(operation):
    inputs = {each["name"]: each for each in operation.get("parameters", ())}
    body = operation.get("requestBody", {})
    shapes = {name: each["schema"] for name, each in (inputs | body.get("content", {})).items()}
    required = [name for name, each in inputs.items() if each.get("required")] + ["a body"] * body.get(
        "required", False
    )
    return {"properties": shapes, "required": required}


def _answers(operation):
    contents = {status: answer.get("content", {}) for status, answer in operation["responses"].items()}
    return {
        "properties": {
            f"{status} {kind}": each["schema"] for status in contents for kind, each in contents[status].items()
        }
    }


def _resolved(shape, schema):
    return schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def _parts(shape):
    held = {f"({key})": shape[key] for key in ("items", "additionalProperties") if isinstance(shape.get(key), dict)}
    return shape.get("properties", {}) | held


def _options(shape):
    return [option for key in COMBINED for option in shape.get(key, ())]
