from planact.testing import call


def test_quote_has_its_currency_time_and_change(run, web):
    web.quote("AAPL", 254.5, name="Apple Inc.", previous=250)
    (source,) = run(call("get_stock_price", symbol="AAPL")).sources
    assert source.quote == (
        "Apple Inc. (AAPL): 254.50 USD at 2025-12-23 16:00 America/New_York. "
        "Previous close 250.00, change +4.50 (+1.80%)"
    )


def test_symbols_and_names_are_read_as_models_write_them(use, web):
    cases = {
        "AAPL": [
            " aapl",
            "$AAPL",
            "NASDAQ:AAPL",
            "AAPL.US",
            "Apple",
            "Apple Inc.",
            "Apple (AAPL)",
            "苹果",
            "苹果公司",
        ],
        "600519.SS": ["600519", "sh600519", "600519.SH", "贵州茅台"],
        "000001.SZ": ["000001"],
        "0700.HK": ["0700.HK", "700.hk", "00700", "HK:0700", "腾讯控股"],
        "BRK-B": ["BRK.B", "brk-b"],
        "^GSPC": ["^GSPC", "S&P 500"],
        "KO": ["Coca-Cola", "coca cola"],
        "TGT": ["Target"],
    }
    for symbol in (*cases, "TARGET"):
        web.quote(symbol, 1, name={"KO": "The Coca Cola (Coca-Cola) Company", "TGT": "Target Corporation"}.get(symbol))
    for symbol, forms in cases.items():
        for form in forms:
            assert use("get_stock_price", form).sources[0].title.startswith(f"{symbol} "), form


def test_loose_match_is_not_taken_for_the_company(use, web):
    web.quote("PINE", 1, name="Pineapple Ltd")
    assert [use("get_stock_price", name).outcome for name in ("Pinea", "某某科技", "../..")] == ["empty"] * 3


def test_listing_without_a_price_is_nothing_found(use, web):
    web.quote("GONE", None)
    assert use("get_stock_price", "GONE").outcome == "empty"


def test_pence_and_tiny_prices_are_spelled_out(use, web):
    web.quote("VOD.L", 0.00001234, currency="GBp", zone="Nowhere/Land")
    assert "0.00001234 GBp (pence) at 2025-12-23 21:00 UTC" in use("get_stock_price", "vod.l").sources[0].quote
