"""LCS-2026 once more, small and on its own. It imports nothing from labelcheck."""

import re
import unicodedata

BASES = {
    "COPY-MISSING": "presence",
    "WRONG-PANEL": "panel",
    "DECLARED-VALUE-CHANGED": "declared-value",
    "MANDATORY-TEXT-CHANGED": "mandatory-text",
    "SUBSTANCE-CHANGED": "substance",
    "OUT-OF-ORDER": "panel-order",
    "CONFORMS": "none",
}
REWORDED = {"DECLARED": "DECLARED-VALUE-CHANGED", "MANDATORY": "MANDATORY-TEXT-CHANGED"}


def plain(text):
    text = unicodedata.normalize("NFC", text).lower()
    text = re.sub("[“”]", '"', re.sub("[‘’]", "'", " ".join(text.split())))
    return re.sub(r"([0-9¼½¾]) ([^0-9])", r"\1\2", re.sub(r"\.$", "", text))


def read(text):
    block = re.search(r"(?ms)^APPROVED COPY SPECIFICATION\n.*?\n(.*?)\n\nPRESS PROOF COPY\n(.*?)\n\n", text)
    rows = [re.split(r"  +", row.strip(), maxsplit=4) for row in block[1].split("\n")]
    printed = []
    for row in block[2].split("\n"):
        if not row.startswith("    "):
            panel = "PDP" if "PRINCIPAL" in row else "INFO"
        else:
            printed.append((panel, row.strip()))
    return rows, printed


def derive(text, readings):
    """`readings` gives, for each line id, its counterpart's text and whether its meaning is carried."""
    rows, printed = read(text)
    texts = [copy for _, copy in printed]
    place = {line: texts.index(copy) for line, (copy, _) in readings.items() if copy is not None}
    lines = {}
    for row in rows:
        line, panel, requirement, _, approved = row
        copy, carried = readings[line]
        ranked = [r[0] for r in rows if r[1] == panel and r[0] in place and printed[place[r[0]]][0] == panel]
        if copy is None:
            finding = "COPY-MISSING"
        elif line not in ranked:
            finding = "WRONG-PANEL"
        elif plain(copy) != plain(approved) and not (requirement == "ADAPTABLE" and carried):
            finding = REWORDED.get(requirement, "SUBSTANCE-CHANGED")
        elif ranked.index(line) != sorted(ranked, key=place.get).index(line):
            finding = "OUT-OF-ORDER"
        else:
            finding = "CONFORMS"
        citation = None if finding == "CONFORMS" else copy or " ".join(" ".join(row).split())
        lines[line] = (finding, BASES[finding], citation)
    held = [line for line, (finding, _, _) in lines.items() if finding != "CONFORMS"]
    unapproved = [copy for at, copy in enumerate(texts) if at not in place.values()]
    return lines, held, unapproved, "HOLD" if held or unapproved else "CONSISTENT"


def disagrees(text, claimed):
    """Whether a key's entry, or a recorded result, is other than the rules give from its own readings."""
    readings = {x["line"]: (x.get("printed_line"), x.get("substance_carried")) for x in claimed["lines"]}
    return derive(text, readings) != (
        {x["line"]: (x["finding"], x["basis"], x.get("citation")) for x in claimed["lines"]},
        claimed.get("hold_lines", []),
        claimed.get("unapproved_lines", []),
        claimed["recommendation"],
    )
