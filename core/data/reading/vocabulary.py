"""A column as its different texts, so that each is parsed once however often it occurs."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Flags, Integers

_SAMPLE = 20_000


@dataclass(frozen=True)
class Vocabulary:
    texts: pa.Array  # trimmed, and null where missing; may repeat
    codes: Integers  # each row's place in `texts`
    counts: Integers  # each text's number of rows

    @classmethod
    def of(cls, cells: pa.ChunkedArray) -> Self:
        # Looking for repeats costs more than it saves where nearly every cell is different.
        if len(pc.unique(cells[:_SAMPLE])) > _SAMPLE * 0.7:
            texts, codes = cells.combine_chunks(), np.arange(len(cells), dtype=np.int32)
        else:
            encoded = cells.dictionary_encode().combine_chunks()
            texts, codes = encoded.dictionary, encoded.indices.to_numpy()
        texts = pc.utf8_trim_whitespace(texts)
        return cls(_blanked(texts, pc.equal(texts, "")), codes, np.bincount(codes))

    @cached_property
    def present(self) -> Flags:
        return np.asarray(self.texts.is_valid())

    @cached_property
    def distinct(self) -> int:
        return len(pc.unique(self.texts).drop_null())

    def rows(self, chosen: Flags) -> int:
        """How many rows hold the chosen texts."""
        return int(self.counts.sum(where=chosen))

    def examples(self, chosen: Flags) -> list[str]:
        if not chosen.any():
            return []
        found = pc.unique(self.texts.filter(chosen)[:100]).to_pylist()
        return [text[:40] for text in found[:3]]

    def without(self, markers: Collection[str]) -> Self:
        """The same, with the texts that match these markers in any case made missing."""
        if not markers:
            return self
        marked = pc.is_in(pc.ascii_lower(self.texts), pc.ascii_lower(pa.array(list(markers))))
        return replace(self, texts=_blanked(self.texts, marked)) if marked.true_count else self


def _blanked(texts: pa.Array, chosen: pa.Array) -> pa.Array:
    return pc.if_else(chosen, None, texts) if chosen.true_count else texts
