"""Find what an ontology lacks, from documents, with evidence."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontoenrich.model.errors import naming_missing_runtime

# Two libraries report to their makers unless told not to before they load. One also makes a device id.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from ontoenrich.api.applying import apply as apply
    from ontoenrich.api.collecting import collect as collect
    from ontoenrich.api.enrichment import enrich as enrich
    from ontoenrich.api.exporting import export as export
    from ontoenrich.api.judging import judge as judge
    from ontoenrich.api.judging import write_questions as write_questions
    from ontoenrich.api.ontocube import ontocube as ontocube
    from ontoenrich.api.ontologies import inspect as inspect
    from ontoenrich.api.ontologies import load as load
    from ontoenrich.api.open_edits import Review as Review
    from ontoenrich.api.patterns import patterns as patterns
    from ontoenrich.api.placing import place as place
    from ontoenrich.api.profiles import profiles as profiles
    from ontoenrich.api.reporting import report as report
    from ontoenrich.api.spontex import spontex as spontex
    from ontoenrich.model.errors import OntoenrichError as OntoenrichError
    from ontoenrich.model.run import Run as Run

# Each name is imported on first use, so that `--help` and light commands start at once.
_HOMES = {
    "OntoenrichError": "model.errors",
    "Review": "api.open_edits",
    "Run": "model.run",
    "apply": "api.applying",
    "collect": "api.collecting",
    "enrich": "api.enrichment",
    "export": "api.exporting",
    "inspect": "api.ontologies",
    "judge": "api.judging",
    "load": "api.ontologies",
    "ontocube": "api.ontocube",
    "patterns": "api.patterns",
    "place": "api.placing",
    "profiles": "api.profiles",
    "report": "api.reporting",
    "spontex": "api.spontex",
    "write_questions": "api.judging",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with naming_missing_runtime():
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
