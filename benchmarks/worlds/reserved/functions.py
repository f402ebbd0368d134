"""A honey farm's hive book. Model-written."""

_APIARIES = {"ap-14": "Gallows Copse", "ap-27": "Tithe Meadow", "ap-33": "Curlew Moor", "ap-46": "Old Brickworks"}
_HIVES = {
    tag: {"apiary_id": apiary_id, "stores_kg": stores_kg, "last_note": last_note}
    for tag, apiary_id, stores_kg, last_note in [
        (5162, "ap-14", 19, "Calm, laying well"),
        (5238, "ap-14", 16, "Woodpecker hole in the side wall"),
        (5407, "ap-14", 22, "New floor fitted"),
        (6071, "ap-27", 7, "Small cluster"),
        (6119, "ap-27", 18, "Plenty of pollen coming in"),
        (6354, "ap-27", 8, "Wasps at the entrance"),
        (6480, "ap-27", 21, "Nothing to report"),
        (7025, "ap-33", 17, "Strap replaced"),
        (7293, "ap-33", 23, "Queen seen and marked"),
    ]
}
_FEEDS = []


def list_apiaries() -> list[dict]:
    """List the apiaries, which are the places where hives stand."""
    return [{"apiary_id": key, "name": name} for key, name in _APIARIES.items()]


def hives_at(apiary_id: str) -> list[dict]:
    """List the hives at an apiary, each with its tag, its food stores and the last inspection note."""
    _check_apiary(apiary_id)
    return [{"hive_tag": tag, **hive} for tag, hive in _HIVES.items() if hive["apiary_id"] == apiary_id]


def schedule_feed(hive_tag: int, litres: float) -> str:
    """Put a hive down for a feed of syrup."""
    _check_hive(hive_tag)
    if litres <= 0:
        raise ValueError("A feed must be more than 0 litres.")
    _FEEDS.append((hive_tag, litres))
    return f"Hive {hive_tag} is down for {litres:g} litres of syrup."


def move_hive(hive_tag: int, to_apiary_id: str) -> str:
    """Move a hive to another apiary."""
    _check_hive(hive_tag)
    _check_apiary(to_apiary_id)
    _HIVES[hive_tag]["apiary_id"] = to_apiary_id
    return f"Hive {hive_tag} is now at {_APIARIES[to_apiary_id]}."


def _check_apiary(apiary_id):
    if apiary_id not in _APIARIES:
        raise ValueError(f"No apiary has the id {apiary_id}.")


def _check_hive(hive_tag):
    if hive_tag not in _HIVES:
        raise ValueError(f"No hive has the tag {hive_tag}.")
