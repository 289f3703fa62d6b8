"""The five studies' methods, for scikit-learn and imbalanced-learn pipelines."""

from risklift.core.methods.balance.fuzzy_sampler import FuzzyUnderSampler
from risklift.core.methods.models.dqn import DeepQClassifier
from risklift.core.methods.models.genetic import GeneticNetworkClassifier
from risklift.core.methods.selection.q_learning import QLearningSelector
from risklift.core.methods.selection.wrappers import HybridSelector
from risklift.core.methods.uplift.lgwum_estimator import LGWUM
from risklift.core.methods.uplift.sweep import FFilter, LRFilter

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
