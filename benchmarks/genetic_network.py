"""The genetic network against logistic regression, and its time for one fit on a large table.

python -m benchmarks.genetic_network
"""

from sklearn.datasets import make_classification

from core.data.splits import Split
from core.models.genetic import GeneticNetwork
from core.study.recipe import Choice, Stage
from core.study.run import run

from .common import heading, public_recipe, row, timed


def main():
    heading("Data", "Model", "Five-fold AUC", "Whole run (s)")
    for name in ("Polish firms", "Taiwan cards"):
        table, recipe = public_recipe(name)
        for model in ("logistic", "ga-ann"):
            task = recipe.task.but(stage=Stage(model=Choice(name=model)))
            result, seconds = timed(run, recipe.but(task=task, split=Split(kind="k-fold")), table)
            row(name, model, result.summary.metrics["auc"].text(), f"{seconds:.1f}")
    X, y = make_classification(150_000, 60, n_informative=15, weights=[0.9], random_state=0)
    print(f"\nOne fit on 150,000 x 60: {timed(GeneticNetwork().fit, X, y)[1]:.1f} s")


if __name__ == "__main__":
    main()
