"""Extracts the real invoices that invoice2data keeps for its tests, and scores them against that project's values.

    pip download --no-deps --no-binary invoice2data invoice2data==0.4.0 && tar xf invoice2data-0.4.0.tar.gz
    python benchmarks/invoices.py invoice2data-0.4.0/tests/compare --model openai:smollm3

The files and their values are by Manuel Riel and the contributors to invoice2data, under the MIT licence.
"""

import argparse
import datetime
import json
import shutil
import tempfile
from collections import Counter
from pathlib import Path

from pydantic import BaseModel, Field

from planact import extract


class Invoice(BaseModel):
    issuer: str
    invoice_number: str = Field(json_schema_extra={"format": "code"})
    date: datetime.date
    amount: float


def is_right(column, given, label):
    """A firm may be named in full, and the set keeps a number's # or gives only its start."""
    if column == "amount":
        return bool(given) and float(given) == label
    if column == "issuer":
        return label.split()[0].casefold() in given.casefold()
    return given.lstrip("#").startswith(label.lstrip("#"))


def main(folder, model):
    counts = Counter()
    with tempfile.TemporaryDirectory() as files, tempfile.TemporaryDirectory() as home:
        for path in (*folder.glob("*.pdf"), *folder.glob("*.txt")):
            shutil.copy(path, files)
        found = {row.file: row for row in extract(files, Invoice, model=model, home=home).rows}
        for path in sorted(Path(files).iterdir()):
            [labels] = json.loads((folder / path.name).with_suffix(".json").read_bytes())
            values, flags = (found[path.name].values, found[path.name].flags) if path.name in found else ({}, {})
            for column in Invoice.model_fields.keys() & labels.keys():
                right = is_right(column, values.get(column, ""), labels[column])
                counts["right" if right else "wrong", "flagged" if column in flags else "not flagged"] += 1
                if not right:
                    print(
                        path.name, column, repr(values.get(column)), "for", repr(labels[column]), flags.get(column, "")
                    )
    for outcome, count in sorted(counts.items()):
        print(count, *outcome)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model")
    main(**vars(parser.parse_args()))
