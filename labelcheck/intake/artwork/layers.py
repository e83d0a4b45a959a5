"""Switch a PDF's layers as a press would have them."""

from typing import Any

from pikepdf import Array, Dictionary, Name, Pdf

from labelcheck.wording.phrases import kinds_in

_LONGEST_NAME = 80


def switch_layers(document: Pdf) -> list[str] | None:
    """Returns a note on each layer that does not print, or None if the file needs no change."""
    properties: Any = document.Root.get("/OCProperties")
    if not isinstance(properties, Dictionary) or not isinstance(properties.get("/OCGs"), Array):
        return None
    layers = [layer for layer in properties["/OCGs"].as_list() if isinstance(layer, Dictionary)]
    view = entry(properties, "/D")
    on, off = (
        {each.objgen for each in view.get(key, ()) if isinstance(each, Dictionary)} for key in ("/ON", "/OFF")
    )
    unprinted = []
    for layer in layers:
        shown = layer.objgen not in off and (view.get("/BaseState") != Name.OFF or layer.objgen in on)
        state = entry(entry(layer, "/Usage"), "/Print").get("/PrintState")
        if (
            is_technical(str(layer.get("/Name", "")), "technical layer")
            or state == Name.OFF
            or not (shown or state == Name.ON)
        ):
            unprinted.append(layer)
        layer.Usage = Dictionary()  # It could switch the layer back.
    document.Root.OCProperties = Dictionary(OCGs=Array(layers), D=Dictionary(OFF=Array(unprinted)))
    return [f"The layer “{layer.get('/Name', '')}”, taken as not printed" for layer in unprinted]


def is_technical(name: str, kind: str) -> bool:
    return kind in kinds_in(name.replace("_", " ")[:_LONGEST_NAME], "artwork")


def entry(dictionary: Any, key: str) -> Any:
    """A dictionary within a dictionary, or an empty one."""
    found = dictionary.get(key)
    return found if isinstance(found, Dictionary) else Dictionary()
