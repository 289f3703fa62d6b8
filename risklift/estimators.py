"""The five studies' methods, for scikit-learn and imbalanced-learn pipelines."""

from .core.methods.balance.fuzzy_sampler import FuzzyUnderSampler
from .core.methods.models.dqn import DeepQClassifier
from .core.methods.models.genetic import GeneticNetworkClassifier
from .core.methods.selection.q_learning import QLearningSelector
from .core.methods.selection.wrappers import HybridSelector
from .core.methods.uplift.lgwum_estimator import LGWUM
from .core.methods.uplift.sweep import FFilter, LRFilter

__all__ = [
    "LGWUM",
    "DeepQClassifier",
    "FFilter",
    "FuzzyUnderSampler",
    "GeneticNetworkClassifier",
    "HybridSelector",
    "LRFilter",
    "QLearningSelector",
]
