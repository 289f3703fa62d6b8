"""Whatever a visitor does, a result appears under its own table and question, and only there."""

import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from risklift.core.base.errors import UserError
from risklift.core.data.target import Target
from risklift.core.project.opening import go_back_to
from risklift.core.project.runs import MOST_RUNS
from risklift.core.project.workspace import Workspace
from tests.examples import loans
from tests.project.stand_ins import begin, file_of, made_up_result

SORTS = ("risk_models", "selector_grids", "model_grids", "uplift_models", "uplift_grids")
# The same name and columns, so that nothing but their contents tells them apart.
FILES = [
    file_of(
        loans(120, seed, base=-0.5).assign(
            late=[0, 1, 1] * 40, called=[0, 1] * 60, written=[0, 0, 1, 1] * 30, band=[1, 2, 3] * 40
        )
    )
    for seed in range(3)
]


def two_values(column, event):
    return Target(column=column, events=(event,), non_events=({"0": "1", "1": "0"}[event],))


@dataclass
class Facts:
    """The test's own account of a project, kept without asking the project."""

    project: object
    file: object
    kind: str = "number"
    target: tuple | None = ("bad", "1")
    outcome: tuple = ("bad", "0")
    treatment: str | None = "called"
    finished: list = field(default_factory=list)

    def asked(self, sort):
        about = (self.outcome, self.treatment) if "uplift" in sort else self.target
        return (id(self), sort, self.kind, about)

    def set_target(self, target):
        if target and target != self.target:
            self.outcome = (target[0], {"0": "1", "1": "0"}[target[1]])
        self.target = target


class Session:
    def __init__(self, seed):
        self.luck, self.workspace = random.Random(seed), Workspace("ann")
        self.all, self.running, self.seen = [], {}, Counter()
        self.picked = set()  # the runs that were put in use by hand
        self.open(None)

    def kept(self):
        return [facts for facts in self.all if facts.project in self.workspace.projects]

    def step(self):
        # Any project that is kept, as a second tab may show it.
        facts = self.luck.choice(self.kept())
        moves = {self.open: 1, self.go_back: 2, self.retarget: 3, self.retreat: 2, self.reread: 2}
        moves |= {self.reseed: 3, self.train: 9, self.finish: 9, self.cancel: 2, self.fail: 1}
        moves |= {self.ask_again: 2}
        self.luck.choices(list(moves), list(moves.values()))[0](facts)

    def open(self, _):
        file = self.luck.choice(FILES)
        same = [one.project for one in self.kept() if (one.file, one.kind) == (file, "number")]
        project = self.workspace.open_file(file)
        if same:
            assert project in same
            return
        assert project not in [one.project for one in self.all]
        project.set_target(None)
        project.set_target(two_values("bad", "1"))
        project.uplift = project.uplift.but(treatment=two_values("called", "1"))
        self.all.append(Facts(project, file))

    def go_back(self, facts):
        self.workspace.open(facts.project)
        assert self.workspace.project() is facts.project

    def retarget(self, facts):
        target = self.luck.choice([("bad", "1"), ("bad", "0"), ("late", "1"), None])
        facts.project.set_target(target and two_values(*target))
        facts.set_target(target)

    def retreat(self, facts):
        facts.treatment = column = self.luck.choice(["called", "written", None])
        facts.project.uplift = facts.project.uplift.but(
            treatment=column and two_values(column, "1")
        )

    def reread(self, facts):
        facts.kind = self.luck.choice(["number", "category"])
        settings = facts.project.table.settings.but(kinds={"band": facts.kind})
        assert self.workspace.read_again(facts.project, settings) is facts.project

    def reseed(self, facts):
        facts.project.shared = facts.project.shared.but(seed=self.luck.randrange(3))

    def train(self, facts):
        sort = self.luck.choice(SORTS)
        if (facts.treatment if "uplift" in sort else facts.target) is None:
            with pytest.raises(UserError):
                begin(getattr(facts.project, sort))
            return
        work = begin(getattr(facts.project, sort))
        result = made_up_result(asked=facts.asked(sort), seed=facts.project.shared.seed)
        self.running[id(facts), sort] = (facts, work, result)

    def _some_work(self):
        key = self.luck.choice(list(self.running)) if self.running else None
        return self.running.pop(key, (None, None, None))

    def finish(self, _):
        facts, work, result = self._some_work()
        if work:
            work.end(result)
            facts.finished.append(result)

    def cancel(self, _):
        _, work, result = self._some_work()
        if work:
            work.published = {"comparison": result}
            work.cancel()

    def fail(self, _):
        if work := self._some_work()[1]:
            work.end(error=UserError("It failed."))

    def ask_again(self, facts):
        sort = self.luck.choice(SORTS)
        runs = getattr(facts.project, sort)
        if runs.elsewhere:
            run = self.luck.choice(runs.elsewhere)
            go_back_to(facts.project, runs, run)
            *_, facts.kind, about = run.result.asked
            if "uplift" in sort:
                facts.outcome, facts.treatment = about
            else:
                facts.set_target(about)
            assert getattr(facts.project, sort).in_use.result is run.result
            self.picked.add(run.number)

    def check(self):
        for facts in self.kept():
            for sort in SORTS:
                runs, asked = getattr(facts.project, sort), facts.asked(sort)
                for run in filter(None, [*runs.listed, runs.in_use]):
                    assert run.result.asked == asked
                    assert run.table.source == facts.project.table.source
                    assert run.table.columns["band"].kind == facts.kind
                # Nothing that finished is lost, short of the limit.
                ever = [one for one in facts.finished if one.asked[1] == sort]
                if len({(one.asked, one.seed) for one in ever}) <= MOST_RUNS:
                    whole = {run.result.seed for run in runs.listed if run.origin == "finished"}
                    assert whole == {one.seed for one in ever if one.asked == asked}
                    assert (
                        not whole
                        or runs.in_use.origin == "finished"
                        or runs.in_use.number in self.picked
                    )
                self.seen["shown"] += bool(runs.listed)
                self.seen["hidden"] += bool(runs.elsewhere)
            for model in self.workspace.models(facts.project):
                assert model.result.asked in map(facts.asked, ("risk_models", "uplift_models"))


@pytest.mark.parametrize("seed", range(6))
def test_no_result_appears_under_another_table_or_question(seed):
    session = Session(seed)
    for _ in range(200):
        session.step()
        session.check()
    assert min(session.seen["shown"], session.seen["hidden"]) > 50
