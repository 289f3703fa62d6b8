"""The public data files, which are not part of the project. Benchmarks use this module too."""

import os
from pathlib import Path

import pandas as pd
from scipy.io import arff

FOLDER_VARIABLE = "RISKLIFT_DATA"


def public_path(name, scratch):
    """The path of a public file. "5year.csv" is converted from its ARFF, into `scratch`.

    Raises FileNotFoundError, with the reason, if the file is not to be had.
    """
    if not (folder := os.environ.get(FOLDER_VARIABLE)):
        raise FileNotFoundError(f"Set {FOLDER_VARIABLE} to the folder that holds {name}.")
    source = Path(folder, "5year.arff" if name == "5year.csv" else name).resolve()
    if not source.is_file():
        raise FileNotFoundError(f"{source.name} is not in the {FOLDER_VARIABLE} folder.")
    if source.name == name:
        return source
    converted = Path(scratch, name)
    if not converted.exists():
        records, _ = arff.loadarff(source)
        frame = pd.DataFrame(records).astype({"class": int})
        # The ARFF's own mark for a missing value is kept, as a user's conversion would keep it.
        frame.to_csv(converted, index=False, na_rep="?")
    return converted
