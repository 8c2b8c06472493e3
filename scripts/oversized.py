"""Small files that unfold into very large ones, for the tests and the benchmark."""

import gzip
import io
import zipfile
from collections.abc import Callable, Mapping, Sequence

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def xlsx(sheets: Sequence[str], shared: str = "x") -> bytes:
    """Each sheet is its rows, with the prefix `x:` on every tag, as some libraries write them."""

    def links(*targets: tuple[str, str]) -> str:
        lines = (
            f'<Relationship Id="r{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets)
        )
        return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(lines)}</Relationships>'

    numbers = range(len(sheets))
    listed = "".join(f'<sheet name="S{number}" sheetId="{number + 1}" r:id="r{number}"/>' for number in numbers)
    worksheets = [("worksheet", f"worksheets/{number}.xml") for number in numbers]
    files = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(*worksheets, ("sharedStrings", "sharedStrings.xml")),
        "xl/sharedStrings.xml": f'<sst xmlns="{_MAIN}"><si><t>{shared}</t></si></sst>',
    }
    for (_, path), rows in zip(worksheets, sheets, strict=True):
        files[f"xl/{path}"] = f'<x:worksheet xmlns:x="{_MAIN}"><x:sheetData>{rows}</x:sheetData></x:worksheet>'
    return zipped(files)


def corners(column: str, row: int) -> str:
    """A sheet with a cell at A1, and one more."""
    return (
        '<x:row r="1"><x:c r="A1"><x:v>1</x:v></x:c></x:row>'
        f'<x:row r="{row}"><x:c r="{column}{row}"><x:v>1</x:v></x:c></x:row>'
    )


def _shared_string() -> bytes:
    row = "<x:row>" + '<x:c t="s"><x:v>0</x:v></x:c>' * 10 + "</x:row>"
    return xlsx([row * 500], shared="long " * 100_000)


def _repeated_cells() -> bytes:
    cell = '<table:table-cell table:number-columns-repeated="300" office:value-type="float" office:value="1"/>'
    content = (
        f'<office:document-content xmlns:office="{_ODF}:office:1.0" xmlns:table="{_ODF}:table:1.0"><office:body>'
        '<office:spreadsheet><table:table table:name="S"><table:table-row table:number-rows-repeated="200000">'
        f"{cell}</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def _page(body: str) -> bytes:
    return gzip.compress(f"<html><body>{body}</body></html>".encode())


def _strangers() -> bytes:
    game = '[Event "Open"]\n[White "White {0}"]\n[Black "Black {0}"]\n[Result "1-0"]\n\n1-0\n\n'
    return gzip.compress("".join(map(game.format, range(500_000))).encode(), 1)


_SMALL_TABLE = "<table><tr><td>a<td>b<td>c</table>"
OVERSIZED: dict[str, Callable[[], bytes]] = {
    "A workbook with prefixed tags and one far cell": lambda: xlsx([corners("ZZ", 100_000)]),
    "A workbook of many sheets": lambda: xlsx([corners("CV", 9_000)] * 200),
    "A workbook with one long shared string": _shared_string,
    "An OpenDocument sheet of repeated cells": _repeated_cells,
    "A zip of workbooks": lambda: zipped({f"{number}.xlsx": xlsx([corners("B", 2)]) for number in range(1_000)}),
    "A page of spanning cells": lambda: _page("<table>" + ("<tr>" + '<td colspan="100">a' * 400) * 500 + "</table>"),
    "A page of millions of cells": lambda: _page("<table>" + "<tr><td>a<td>b<td>c" * 900_000 + "</table>"),
    "A page of many tables under a long heading": lambda: _page(f"<h1>{'a b ' * 500_000}</h1>{_SMALL_TABLE * 1_000}"),
    "A CSV of one endless row": lambda: gzip.compress(b"ab," * 6_000_000),
    "A CSV just within the budget, with no header": lambda: gzip.compress((b"ab," * 19 + b"c\n") * 99_000),
    "A text of 200 MB": lambda: gzip.compress(b"a" * 200_000_000, 1),
    "A zip of many tables": lambda: zipped({f"{n}.csv": "a" + "," * 399 + "b" + "\na" * 4_000 for n in range(200)}),
    "A PGN of a million players": _strangers,
}
