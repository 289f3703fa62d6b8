"""One level for all the spellings of a category."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from ...base.errors import quoted
from ...base.reporter import note
from .spelling import fold, natural_key, tidy
from .vocabulary import Vocabulary


def as_categories(name: str, vocabulary: Vocabulary) -> pd.Categorical[str]:
    """Each level takes its commonest spelling, and the levels are in natural order."""
    texts = [tidy(text or "") for text in vocabulary.texts.to_pylist()]
    keys = [fold(text) for text in texts]
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for key, text, count in zip(keys, texts, vocabulary.counts.tolist(), strict=True):
        if key:
            spellings[key][text] += count
    labels = {key: max(seen, key=seen.__getitem__) for key, seen in spellings.items()}
    if merged := [labels[key] for key, seen in spellings.items() if len(seen) > 1]:
        note(f"In “{name}”, different spellings of {quoted(merged, limit=3)} were read as one.")

    places = {key: place for place, key in enumerate(sorted(labels, key=natural_key))}
    codes = np.array([places.get(key, -1) for key in keys], dtype=np.int32)
    levels = pd.Index([labels[key] for key in places], dtype="str")
    return pd.Categorical.from_codes(codes[vocabulary.codes], levels)
