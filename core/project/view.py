"""What the visitor is looking at. None of it changes a result; None means the page's own pick."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from ..data.leakage.checklist import Suspect
from ..data.target import Target
from ..use.scenarios import Shock


class Tabs(StrEnum):
    EXPLORE = "explore"
    FEATURES = "features"
    MODELS = "models"
    EXPLAIN = "explain"
    WHAT_IF = "what-if"
    CASE = "case"
    CUT_OFF = "cut-off"
    FORECAST = "forecast"
    HISTORY = "history"
    UPLIFT = "uplift"
    TARGETING = "targeting"


@dataclass(slots=True)
class ScenarioForm:
    """The scenario that is being put together."""

    name: str = ""
    columns: tuple[str, ...] | None = None
    shocks: dict[str, Shock] = field(default_factory=dict)  # by column
    segment_column: str | None = None
    segment: str | None = None
    exposure: str | None = None
    loss_rate: float = 0.45


@dataclass(slots=True)
class View:
    # Data
    other_grouping: Target | None = None  # the target before its classes were taken apart
    ticks: dict[Suspect, bool] = field(default_factory=dict)  # the checklist's, until it is sent
    misfit: str | None = None  # why the last saved model could not be used on this table
    # Explore
    explored_column: str | None = None
    curves_by: str | None = None
    surviving: bool = False
    heatmap_class: int = -1  # all rows
    heatmap_size: int | None = None
    heatmap_focus: str | None = None
    # Features and Models
    run: int | None = None
    selector: str | None = None
    ranked_by: str | None = None
    cell: str | None = None
    # Explain and What-if
    explained_class: int = 0
    explained_column: str | None = None
    cases: dict[str | None, str] = field(default_factory=dict)  # as typed, by the ID's column
    typical_case: bool = False
    swept_column: str | None = None
    scenario: ScenarioForm = field(default_factory=ScenarioForm)
    # Cut-off
    audit_column: str | None = None
    vintage_column: str | None = None
    matured_before: date | None = None
    # Forecast
    forecast_by: str | None = None
    # Uplift
    treatment_candidate: str | None = None
    adjusted_curves: bool | None = None
    variant: str | None = None
