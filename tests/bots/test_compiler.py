from numba.core.caching import CacheImpl

from haggis_replay.bots.compiler import compiled


def test_a_function_is_compiled_where_no_folder_can_hold_the_cache(monkeypatch):
    monkeypatch.setattr(CacheImpl, "_locator_classes", [])

    @compiled()
    def double(number):
        return 2 * number

    assert (double(21), len(double.signatures)) == (42, 1)
