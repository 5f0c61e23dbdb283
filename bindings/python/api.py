"""Prints the package's public names and signatures, for `cargo xtask api`. It imports nothing of
the package, so the lines are the same under every Python."""

from collections.abc import Iterator
from pathlib import Path

import griffe

MODULES = ["codekem", "codekem.kem", "codekem.lab", "codekem.research"]
# Users get the other classes from the package, so those may gain fields.
CONSTRUCTED = ["codekem.lab.Experiment"]


def describe(path: str, item: griffe.Object | griffe.Alias) -> Iterator[str]:
    """The lines of a module's or a class's member."""
    target = item.final_target if isinstance(item, griffe.Alias) else item
    if isinstance(target, griffe.Class):
        yield from describe_class(path, target)
    elif isinstance(target, griffe.Function):
        yield from describe_function(path, target)
    elif isinstance(target, griffe.Attribute):
        yield f"{path}: {target.annotation}"


def describe_class(path: str, item: griffe.Class) -> Iterator[str]:
    bases = [str(base) for base in item.bases]
    # Those with a subscript are private, and their members show as the class's own.
    yield from [f"{path}: class", *(f"{path}: class({it})" for it in bases if "[" not in it)]
    if "NamedTuple" in bases:
        # Code that unpacks one depends on all its fields.
        yield f"{path}: fields {', '.join(item.attributes)}"
    for name, member in item.all_members.items():
        if not name.startswith("_") or (name == "__init__" and path in CONSTRUCTED):
            yield from describe(f"{path}.{name}", member)


def describe_function(path: str, item: griffe.Function) -> Iterator[str]:
    """A parameter that may be left out has a line of its own, so that more can be added."""
    required = []
    for place, parameter in enumerate(item.parameters):
        by_name = parameter.kind is griffe.ParameterKind.keyword_only
        text = f"{'*' if by_name else place} {parameter.name}: {parameter.annotation}"
        if parameter.default is not None:
            yield f"{path}: optional {text} = {parameter.default}"
        elif parameter.annotation is not None:
            required.append(text)
    kind = "classmethod" if "classmethod" in item.labels else "def"
    yield f"{path}: {kind}({', '.join(required)}) -> {item.returns}"


def main() -> None:
    loader = griffe.GriffeLoader(search_paths=[Path(__file__).parent], allow_inspection=False)
    loader.load("codekem")
    for path in MODULES:
        module = loader.modules_collection[path]
        for name in module.exports:
            for line in describe(f"{path}.{name}", module[str(name)]):
                print(line)


if __name__ == "__main__":
    main()
