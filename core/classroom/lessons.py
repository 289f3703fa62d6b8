"""The five studies as lessons. Each only sets up ordinary recipes on a project."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ..data.samples import Sample, sample_named
from ..data.splits import Split
from ..engine.grid import Grid
from ..engine.pipeline import Choice, Pipeline
from ..engine.recipe import Recipe
from ..project.project import Project
from ..project.settings import choices
from ..tasks.risk.task import RiskTask


@dataclass(frozen=True)
class Lesson:
    title: str
    source: str
    question: str
    method: str
    formula: str  # LaTeX
    symbols: str  # what its letters stand for
    data: str  # how the study's data differ from the sample
    caution: str
    sample_name: str
    compares: Literal["selectors", "models", "uplift"]
    set_up: Callable[
        [Project], None
    ]  # fills in the methods to compare, and changes no other choice
    recipes: Callable[[Project], list[Recipe]]  # the comparison, then any single model
    test_share: float = 0.3

    def on_its_sample(self) -> Project:
        project = Project.of_sample(self.sample)
        project.shared = project.shared.but(
            split=Split(kind="hold-out", test_share=self.test_share)
        )
        self.set_up(project)
        return project

    @property
    def page(self) -> str:
        """Where the same settings are run on one's own file."""
        return "features" if self.compares == "selectors" else self.compares

    @property
    def sample(self) -> Sample:
        return sample_named(self.sample_name)


def _selectors(*names: str) -> Callable[[Project], None]:
    def set_up(project: Project) -> None:
        grid = Grid(selectors=choices(*names), models=choices("logistic"))
        project.risk = project.risk.but(selectors=project.risk.selectors.but(grid=grid))

    return set_up


def _models(models: tuple[str, ...], samplers: tuple[str, ...]) -> Callable[[Project], None]:
    def set_up(project: Project) -> None:
        grid = Grid(selectors=choices("none"), samplers=choices(*samplers), models=choices(*models))
        project.risk = project.risk.but(models=project.risk.models.but(grid=grid))

    return set_up


def _buckets_then_risk(project: Project) -> list[Recipe]:
    bucket = project.risk.bucket
    assert bucket.target is not None
    agent = Choice(name="q-learning", options={"episodes": 20})
    pipeline = Pipeline(selector=agent, model=Choice(name="logistic"))
    selecting = project.selection_recipe().but(task=RiskTask(target=bucket.target))
    project.risk = project.risk.but(pipeline=pipeline, bucket=bucket.but(pipeline=pipeline))
    return [selecting, project.risk_recipe()]


def _grid_and_model(project: Project) -> list[Recipe]:
    project.risk = project.risk.but(pipeline=Pipeline(model=project.risk.models.grid.models[0]))
    return [project.grid_recipe(), project.risk_recipe()]


LESSONS = {
    "q-learning": Lesson(
        title="1. Q-learning picks the columns",
        source="Seif Elnasr, Omar and Mesbah (2026), IJEECS 43(2), 507–521",
        question=(
            "Can a lender judge people who have no credit history, from a few facts about them?"
        ),
        method=(
            "An agent builds a set of columns one at a time, and is rewarded by what each adds "
            "to a model's score. Over many episodes it learns which additions pay. The chosen "
            "columns predict a credit-limit bucket, and the predicted bucket then helps to "
            "predict repayment."
        ),
        formula=(
            r"Q(s,a) \leftarrow Q(s,a) + \alpha\,\big(r "
            r"+ \gamma \max_{a'} Q(s',a') - Q(s,a)\big)"
        ),
        symbols=(
            "s is the set of columns so far, a the column added, r the reward and s′ the new "
            "set. α is the size of a step, and γ is how much later rewards count."
        ),
        data=(
            "The study used 24,533 real clients. Our sample is made up in their shape, so the "
            "figures are not a test of theirs."
        ),
        caution=(
            "We reward the gain in score less a cost per column; the raw score would always "
            "favour more columns."
        ),
        sample_name="credit-buckets",
        compares="selectors",
        set_up=_selectors("q-learning", "forward", "backward", "filter", "forest"),
        recipes=_buckets_then_risk,
    ),
    "hybrid": Lesson(
        title="2. Lasso, then forward selection",
        source="Permadhi and Fitrianah (2026), IJ-ICT 15(4), 1614–1623",
        question=(
            "A bank's extract has 66 columns, 40 of them constant. How few does a "
            "logistic model need?"
        ),
        method=(
            "The lasso shrinks most weights to zero, which is quick but leaves some passengers. "
            "Forward selection then adds the survivors one at a time, until the gain is negligible."
        ),
        formula=r"\min_{\beta}\; \text{log loss}(\beta) + \lambda \sum_j |\beta_j|",
        symbols=(
            "β holds one weight for each column. The larger λ is, the more of them become zero."
        ),
        data=(
            "The study used 153,588 real loans. Our sample is made up in their shape, so the "
            "figures are not a test of theirs."
        ),
        caution=(
            "One column alone gave the study 0.979, which suggests that it gave the answer away, "
            "and its 0.500 with no selection suggests an unscaled fit."
        ),
        sample_name="bank-extract",
        compares="selectors",
        set_up=_selectors("hybrid", "lasso", "forward", "none"),
        recipes=lambda project: [project.selection_recipe()],
    ),
    "dqn": Lesson(
        title="3. A deep Q-network for late loans",
        source="Do, Pham, Le and Tran (2026), IJEECS 41(2), 700–709",
        question=(
            "When only one loan in eight goes bad, does reinforcement learning find them better?"
        ),
        method=(
            "Each loan is a state and each class an action. A right or wrong answer is worth ±1 "
            "on a bad loan but only ±λ on a good one, and missing a bad loan ends the episode. A "
            "network learns the value of each answer."
        ),
        formula=(
            r"y = r + \gamma \max_{a'} Q_{\text{target}}(s',a'), "
            r"\qquad \lambda = \frac{\text{minority rows}}{\text{majority rows}}"
        ),
        symbols=(
            "y is what the network should expect from an answer: its reward r, plus a share γ of "
            "the best that the next loan s′ promises."
        ),
        data=(
            "The study used 83,732 real loans. Our sample is made up in their shape, so the "
            "figures are not a test of theirs."
        ),
        caution=(
            "The reward moves the cut-off, and the study tuned none for its rivals. Here every "
            "model's is tuned alike."
        ),
        sample_name="loan-book",
        compares="models",
        set_up=_models(("dqn", "xgboost", "logistic"), ("none", "smote")),
        recipes=_grid_and_model,
    ),
    "ga-ann": Lesson(
        title="4. Fuzzy clusters and a genetic network",
        source="Guha and Veeranjaneyulu (2019), IJ-AI 8(2), 168–174",
        question="Healthy firms swamp the bankrupt ones. Which of them should a model learn from?",
        method=(
            "Fuzzy c-means groups the healthy firms. A genetic search then chooses how far from "
            "each centre to keep rows, together with a network's weights. Each generation is "
            "refined by gradient steps and judged on rows at their natural balance."
        ),
        formula=(
            r"u_{ik} = \Big(\sum_j (d_{ik} / d_{ij})^{2/(m-1)}\Big)^{-1}, "
            r"\qquad \text{fitness} = \sqrt{\text{recall} \times \text{specificity}}"
        ),
        symbols=(
            "u is how far firm i belongs to cluster k, d is its distance to a centre, and m sets "
            "how much the clusters overlap."
        ),
        data=(
            "The study used real small firms. Our sample is made up with the same kind of "
            "ratios, so the figures are not a test of theirs."
        ),
        caution=(
            "With few bankruptcies, calling every firm healthy has a high accuracy too. Read the "
            "AUC beside it."
        ),
        sample_name="firms",
        compares="models",
        set_up=_models(("ga-ann", "logistic", "svm", "tree"), ("none",)),
        test_share=0.2,
        recipes=_grid_and_model,
    ),
    "lgwum": Lesson(
        title="5. Uplift for keeping staff",
        source="Rahmah and Priyanta (2026), IJ-ICT 15(3), 1078–1086",
        question="Who would stay because of an action, rather than stay or leave whatever is done?",
        method=(
            "People fall into four classes: treated or control, by staying or not. A classifier "
            "predicts the class, and its four probabilities give each person's uplift. An "
            "F-filter picks the columns, K-Means SMOTE evens out each arm, and the Qini curve "
            "judges the ranking."
        ),
        formula=(
            r"\frac{1}{2}\left[\frac{P(TR|x) - P(TN|x)}{P(T|x)} "
            r"+ \frac{P(CN|x) - P(CR|x)}{P(C|x)}\right]"
        ),
        symbols=(
            "T is treated and C control; R stayed and N did not. Each P is a chance, given a "
            "person’s columns x."
        ),
        data=(
            "This is the same IBM table that the study used, with no overtime as the treatment, "
            "but a different split."
        ),
        caution=(
            "Overtime was not given out by lot, and the study's Qini assumes that it was. Trust "
            "the adjusted one."
        ),
        sample_name="ibm-attrition",
        compares="uplift",
        set_up=lambda _: None,
        recipes=lambda project: [project.uplift_grid_recipe()],
    ),
}
