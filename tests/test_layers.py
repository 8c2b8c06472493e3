import ast

from scripts.corpus import ROOT


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.split(".")[0]


def test_core_imports_no_interface_and_itself_only_relatively():
    found = {name for path in (ROOT / "core").rglob("*.py") for name in imports(path)}
    assert "numpy" in found
    assert found.isdisjoint({"streamlit", "plotly", "pages", "scripts", "core"})
