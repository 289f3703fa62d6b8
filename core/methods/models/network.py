"""What the two neural networks share."""

from dataclasses import replace

from ..balance.batches import Batch
from .base import FormClassifier
from .smooth_forms import Network
from .whitening import Whitening


class NetworkClassifier(FormClassifier):
    """Its rates and starting weights suit inputs of about unit size, so it scales any others."""

    def _learn(self, batch: Batch) -> Network:
        if batch.preparation is not None:
            return self._train(batch)
        scaling = Whitening.by_input(batch.X)
        validation = batch.validation and (scaling.apply(batch.validation[0]), batch.validation[1])
        scaled = replace(batch, X=scaling.apply(batch.X), validation=validation)
        return scaling.folded_into(self._train(scaled))

    def _train(self, batch: Batch) -> Network:
        raise NotImplementedError
