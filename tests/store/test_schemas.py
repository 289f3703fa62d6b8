import dataclasses
import tomllib

import pytest
from pydantic import BaseModel

from risklift.core.base.errors import UserError
from risklift.core.engine.pipeline import Choice
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.methods.uplift.catalogue import UPLIFT_METHODS
from risklift.core.store import recipe_schema
from risklift.core.store.recipe_file import open_recipe, recipe_text
from risklift.core.store.schema import Context, Key, OneOf, Record
from risklift.core.tasks.risk import schema as risk
from risklift.core.tasks.uplift import schema as uplift
from tests.examples import risk_recipe

HEAD = b'[task]\nkind = "risk"\ntarget = { column = "bad", events = ["1"], non_events = ["0"] }\n'


def records_in(codec):
    if isinstance(codec, Record):
        yield codec
        inside = [key.codec for key in codec.keys.values()]
    else:
        inside = codec.records.values() if isinstance(codec, OneOf) else vars(codec).values()
    for one in inside:
        if hasattr(one, "read"):
            yield from records_in(one)


def test_every_field_of_a_stored_class_has_a_stored_key():
    roots = [
        getattr(task, part) for task in (risk, uplift) for part in ("TASK", "MODEL", "SUMMARY")
    ]
    roots += [recipe_schema.GRID, recipe_schema.SPLIT, recipe_schema.READ, recipe_schema.ROLE]
    records = {record for root in roots for record in records_in(root)}
    assert len(records) > 40
    for record in records:
        is_value = issubclass(record.build, BaseModel)
        fields = record.build.model_fields if is_value else record.build.__dataclass_fields__
        stored = {key.attribute or name for name, key in record.keys.items()}
        assert stored == set(fields), record.build


def test_renaming_a_field_leaves_the_stored_key():
    renamed = dataclasses.make_dataclass("Renamed", ["predictor"])
    record = Record(renamed, scorer=Key(attribute="predictor"))
    assert record.write(renamed(3), Context()) == {"scorer": 3}
    assert record.read({"scorer": 3}, Context()) == renamed(3)


@pytest.mark.parametrize("catalogue", [MODELS, SAMPLERS, SELECTORS, UPLIFT_METHODS])
def test_every_option_has_a_stored_default(catalogue):
    stored = recipe_schema.stored_defaults().get(catalogue.noun, {})
    for method in catalogue:
        assert set(stored.get(method.name, {})) == {option.name for option in method.options}


def test_a_saved_recipe_has_every_setting_written_out():
    written = tomllib.loads(recipe_text(risk_recipe("tree")))
    assert written["task"]["stage"]["model"]["options"] == {"depth": 6, "leaf_rows": 20}
    assert written["split"] == {"kind": "auto", "folds": 5, "test_share": 0.3}


def test_a_new_default_changes_no_old_recipe(monkeypatch):
    saved = recipe_text(risk_recipe("tree")).encode()
    typed = HEAD + b'stage = { model = { name = "tree" } }'
    depth, leaf_rows = MODELS["tree"].options
    deeper = (dataclasses.replace(depth, default=9), leaf_rows)
    monkeypatch.setitem(vars(MODELS["tree"]), "options", deeper)
    for source in (saved, typed):
        assert open_recipe(source).task.pipeline.model == Choice(name="tree", options={"depth": 6})


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (b"treshold = {}", "“task.treshold”.*threshold"),
        (b"threshold = { probability = 2 }", "“task.threshold.probability”"),
        (b"stage = { model = 3 }", "“task.stage.model”.*table"),
        (b"[grid]\nmodels = [{ options = {} }]", "“grid.models.0.name”.*missing"),
    ],
)
def test_a_slip_in_a_recipe_is_named(line, named):
    with pytest.raises(UserError, match=named):
        open_recipe(HEAD + line)
