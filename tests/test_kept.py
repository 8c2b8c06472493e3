from core.kept import Kept


def test_the_cache_drops_the_least_used_by_size():
    kept = Kept(10)
    kept.put("a", 1, size=4)
    kept.put("b", 2, size=4)
    kept.get("a")
    kept.put("c", 3, size=6)
    assert [kept.get(key) for key in "abc"] == [1, None, 3]


def test_the_cache_drops_the_least_used_by_number():
    kept = Kept(10, most_entries=2)
    kept.put("a", 1, size=1)
    kept.put("b", 2, size=1)
    kept.get("a")
    kept.put("c", 3, size=1)
    assert [kept.get(key) for key in "abc"] == [1, None, 3]
