"""Invents a schema's types, interfaces and components."""

import json
import random
from dataclasses import dataclass, field
from typing import Any

from names import Namer
from values import BUILT_IN, INTEGERS, REALS, TEXTS, Drawer, Field, Type, initial_of

OPAQUE = ["struct Unknown *", "const char **", "ForeignGrid", "union ForeignChoice", "enum ForeignMode",
          "ForeignCallback", "long double"]


@dataclass
class Component:
    name: str
    parent: "Component | None"
    fields: list[Field] = field(default_factory=list)  # its own
    props: list[Field] = field(default_factory=list)
    links: dict[str, "Component"] = field(default_factory=dict)  # from here on, with the inherited ones
    interfaces: list[str] = field(default_factory=list)

    def lineage(self) -> list["Component"]:
        return [*(self.parent.lineage() if self.parent else []), self]

    def all_fields(self) -> list[Field]:
        return [member for level in self.lineage() for member in level.fields + level.props]


class Definitions:
    """`document` is the YAML so far, with scalars as they are to be written."""

    def __init__(self, rng: random.Random, namer: Namer, drawer: Drawer) -> None:
        self.rng, self.namer, self.drawer = rng, namer, drawer
        self.document: dict[str, Any] = {"types": {}, "interfaces": {}, "components": {}}
        self.table = Type(namer.name(), "entry")
        self.types = [*BUILT_IN, self.table]
        self.first_component = namer.name()  # which every entity type has
        self.methods: dict[str, list[str]] = {}
        self.components: list[Component] = []

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def some(self, items: list[Any]) -> list[Any]:
        return [item for item in items if self.chance(0.5)]

    def notes(self, *keys: str) -> dict[str, str]:
        notes = {"doc": json.dumps(self.rng.choice(TEXTS))} if self.chance(0.3) else {}
        return notes | {key: self.namer.name() for key in keys if self.chance(0.1)}

    def add_items(self, home: str, written: dict[str, Any], member: Field) -> None:
        form = self.rng.choice(["array", "list", "buffer", "map"])
        if form == "array":
            member.array = self.rng.choice([1, 2, 5] if member.type.fields else [1, 2, 40])
            member.initial, written["array"] = [member.initial] * member.array, str(member.array)
        elif form == "list" or (form == "buffer" and home == "state" and not member.type.has_local()):
            member.is_list, member.initial, written[form] = True, [], "true"
        elif form == "map" and home in ("state", "constant") and not member.type.has_local():
            member.key = self.rng.choice([each for each in self.types if each.kind in ("enum", "entry", "entity_type") or
                                          each.name in ("int8_t", "uint64_t", "entity")])
            member.initial, written["map"] = {}, member.key.name

    def any_field(self, home: str) -> tuple[dict[str, Any], Field]:
        """`home` is state, constant, struct, one_of or passing."""
        declared = [each for each in self.types[len(BUILT_IN):] if home != "one_of" or not each.has_local()]
        type_ = self.rng.choice(declared if self.chance(0.4) else BUILT_IN)
        if home == "state" and self.chance(0.1):
            type_ = Type("text", "text")
        member = Field(self.namer.member(), type_, initial=initial_of(type_))
        written: dict[str, Any] = {"type": type_.name} | self.notes()
        if type_.kind != "text" and self.chance(0.45):
            self.add_items(home, written, member)
        if type_.kind in ("entity_type", "state", "condition") and self.chance(0.5):
            written["of"] = self.first_component if type_.kind == "entity_type" else "any"
        if home in ("state", "struct") and self.chance(0.1):
            member.is_local, written["local"] = True, "true"
        return written, member

    def fields(self, home: str, most: int, least: int = 0) -> tuple[dict[str, Any], list[Field]]:
        document, members = {}, []
        for _ in range(self.rng.randint(least, most)):
            written, member = self.any_field(home)
            if member.type.kind != "opaque" and self.chance(0.5):
                written["default"], member.initial = self.drawer.value(member, member.initial)
            elif home == "constant" and member.type.kind in REALS and member.initial == 0:
                written["required"], member.initial = "true", None
            if member.type.kind in INTEGERS and self.chance(0.3):
                written["min"], written["max"] = map(str, INTEGERS[member.type.kind])
            if home in ("state", "struct", "one_of") and self.chance(0.05):
                written["was"] = self.namer.name()
            document[member.name] = written["type"] if len(written) == 1 else written
            members.append(member)
        return document, members

    def add_type(self) -> None:
        type_ = Type(self.namer.name(), self.rng.choice(["enum", "flags", "struct", "struct", "one_of", "opaque", "foreign", "as"]))
        count = self.rng.randint(1, 4)
        if type_.kind in ("enum", "flags"):
            numbers = [-(2**31), 2**31 - 1, -1, 0, 7] if type_.kind == "enum" else [1, 2, 2**16, 2**30, 2**31]
            type_.constants = {self.namer.name(): number for number in self.rng.sample(numbers, count)}
            written: dict[str, Any] = {type_.kind: {name: str(number) for name, number in type_.constants.items()}}
        elif type_.kind == "opaque":
            written = {"c": self.rng.choice(OPAQUE), "header": "fuzz/foreign.h"}
            type_.is_pointer = "*" in written["c"]
            written |= {} if type_.is_pointer else {"local": "true"}
        elif type_.kind == "as" and self.chance(0.5):
            type_.kind, written = "int32_t", {"c": "ForeignFixed", "header": "fuzz/foreign.h", "as": "int32_t"}
        elif type_.kind == "as":
            type_.kind, type_.fields = "c_array", [Field("items", Type("float", "float"), array=3, initial=[0.0] * 3)]
            written = {"c": "ForeignVector", "header": "fuzz/foreign.h", "as": "float", "array": "3"}
        elif type_.kind == "foreign":
            type_.kind = "struct"
            type_.fields = [Field(name, Type("double", "double"), initial=0.0) for name in "xy"]
            written = {"c": "ForeignPoint", "header": "fuzz/foreign.h", "fields": {"x": "double", "y": "double"}}
        else:
            fields, type_.fields = self.fields(type_.kind, count, least=type_.kind == "one_of")
            written = {"one_of" if type_.kind == "one_of" else "fields": fields}
        self.document["types"][type_.name] = written | self.notes("was")
        self.types.append(type_)

    def method(self) -> dict[str, Any]:
        written: dict[str, Any] = {"args": {}} | self.notes()
        parallel = self.chance(0.2)
        for _ in range(self.rng.randint(0, 3)):
            argument, member = self.any_field("passing")
            if self.chance(0.4):
                argument["pass"] = "in" if parallel else self.rng.choice(["in", "out"])
            written["args"][member.name] = argument
        if parallel:
            written["parallel"] = "true"
        elif self.chance(0.4):
            result = self.rng.choice([each for each in self.types if each.kind != "c_array"])
            written["returns"] = result.name
            if (result.name in INTEGERS or result.name in REALS or result.name == "bool") and self.chance(0.6):
                written["combine"] = self.rng.choice(["any", "all"] if result.name == "bool" else ["sum", "product", "min", "max"])
            if result.kind != "opaque" and self.chance(0.5):
                written["default"] = self.drawer.item(result, initial_of(result))[0]
        elif self.chance(0.3):
            written["order"] = "birth"
        return written

    def add_interface(self) -> None:
        name = self.namer.name()
        methods = {self.namer.name(): self.method() for _ in range(self.rng.randint(0, 2))}
        self.document["interfaces"][name] = {"methods": methods} | self.notes()
        self.methods[name] = list(methods)

    def add_component(self, shared_state: str) -> None:
        parent = self.rng.choice(self.components) if self.components and self.chance(0.4) else None
        component = Component(self.namer.name() if self.components else self.first_component, parent)
        written: dict[str, Any] = self.notes("was", "retired")
        written["fields"], component.fields = self.fields("state", 3)
        written["props"], component.props = self.fields("constant", 2 * self.chance(0.5))
        for member in written["fields"].values():
            if isinstance(member, dict) and self.chance(0.05):
                member["was"] = f"common.{self.namer.name()}"
        if parent:
            component.links, component.interfaces = dict(parent.links), list(parent.interfaces)
            written["extends"] = parent.name
            written["overrides"] = self.some([name for each in parent.interfaces for name in self.methods[each]])
        written["implements"] = self.some([name for name in self.methods if name not in component.interfaces])
        component.interfaces += written["implements"]
        written["hooks"] = self.some(["create", "destroy", "activate", "deactivate", "restore"]) if self.chance(0.6) else []
        if self.chance(0.2):
            written["sets_states"] = shared_state
        if self.components and self.chance(0.4):
            link, target = self.namer.member(), self.rng.choice(self.components)
            written["links"] = {link: {"type": target.name, self.rng.choice(["optional", "active"]): "true"}}
            component.links[link] = target
        self.document["components"][component.name] = written
        self.components.append(component)
