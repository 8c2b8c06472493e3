"""Takes Markdown's and Wikipedia's markup off a pasted table."""

import re

_FENCE = re.compile(r"^ {0,3}(?:`{3,}|~{3,})[\w-]{0,20} *\r?$", re.M)
_MARKDOWN_RULE = re.compile(r"^[| ]{0,3}:?-+:? ?\|[-|: ]*\r?$", re.M)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} (?=[^|\n]*$)", re.M)
_MARKDOWN_LINK = re.compile(r"\[(?P<text>[^\[\]\n]{1,200})\]\([^\s()]{1,500}\)")
_MARKDOWN_EMPHASIS = re.compile(r"(?<![\w*])(?P<mark>\*\*?|__|`)(?P<text>\w[^*`|\n]{0,200}?)(?P=mark)(?![\w*])")

_WIKI_TABLE = re.compile(r"^:?\{\|", re.M)
_WIKI_NOISE = re.compile(r"<ref\b[^<>]{0,200}(?<!/)>[^<]{0,2000}</ref>|<[^<>]{1,200}>|'{2,}")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?(?P<text>[^\[\]|]{1,200})\]\]")
_WIKI_TEMPLATE = re.compile(r"\{\{(?P<name>[^{}|]{1,50})(?:\|(?P<arguments>[^{}]{0,500}))?\}\}")
_WIKI_SPAN = re.compile(r"(?P<direction>row|col)span ?= ?\"?(?P<size>\d{1,2})")


def without_markup(text: str) -> str:
    """Lines keep their numbers, except in Wikipedia's source, where a row has several."""
    text = _FENCE.sub("", text)
    if _WIKI_TABLE.search(text):
        return _wiki_table(text)
    if _MARKDOWN_RULE.search(text):
        text = _MARKDOWN_HEADING.sub("", _MARKDOWN_RULE.sub("", text))
        text = _MARKDOWN_LINK.sub(r"\g<text>", text)
        return _MARKDOWN_EMPHASIS.sub(r"\g<text>", text).replace(r"\*", "*")
    return text


def _wiki_table(text: str) -> str:
    """The rows, with tabs between their cells. A cell that spans rows is written in the first only."""
    text = _WIKI_LINK.sub(r"\g<text>", _WIKI_NOISE.sub("", text))
    text = _WIKI_TEMPLATE.sub(_template_text, text).replace("&nbsp;", " ")
    rows: list[list[str]] = [[]]
    for line in map(str.strip, text.split("\n")):
        if line.startswith(("|-", "|}")):
            rows.append([])
        elif line.startswith("|+"):
            rows += [[line.removeprefix("|+")], []]
        elif line.startswith(("|", "!")):
            rows[-1] += re.split(r"\|\||!!", line[1:])
    rows_covered: dict[int, int] = {}
    return "\n".join("\t".join(_wiki_cells(row, rows_covered)) for row in rows if row)


def _wiki_cells(row: list[str], rows_covered: dict[int, int]) -> list[str]:
    """`rows_covered` says for how many more rows each column is taken by a cell above."""
    cells: list[str] = []
    for cell in row:
        while rows_covered.get(len(cells)):
            rows_covered[len(cells)] -= 1
            cells.append("")
        attributes, _, content = cell.rpartition("|")
        spans = {direction: int(size) for direction, size in _WIKI_SPAN.findall(attributes)}
        if spans.get("row"):
            rows_covered[len(cells)] = spans["row"] - 1
        cells.append(content.strip())
        cells += [""] * (spans.get("col", 1) - 1)
    for column, rows_left in rows_covered.items():
        if column >= len(cells) and rows_left:
            rows_covered[column] -= 1
    return cells


def _template_text(template: re.Match[str]) -> str:
    """The name or heading that a template shows. Most show only a flag or a footnote."""
    arguments = (template["arguments"] or "").split("|")
    match template["name"].strip().lower():
        case "flagathlete" | "abbr" | "tooltip" | "nowrap":
            return arguments[0]
        case "sortname":
            return " ".join(arguments[:2])
        case "1/2" | "half":
            return "½"
        case "frac":
            return "".join(arguments[:-2]) + "½"
        case _:
            return ""
