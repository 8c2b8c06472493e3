from core.readers.workbook import read_workbook
from core.spreadsheets import to_csv, to_workbook

TABLE = [("Name", "Change"), ("=1+1", -2.5), ("{=2+2}", None), ("@Åda", 3)]


def test_a_formula_stays_text_and_a_number_a_number():
    assert to_csv(TABLE).decode("utf-8-sig").split() == ["Name,Change", "'=1+1,-2.5", "{=2+2},", "'@Åda,3"]
    assert read_workbook(to_workbook(TABLE), "")[0].rows[1:] == [["=1+1", "-2.5"], ["{=2+2}", ""], ["@Åda", "3"]]
