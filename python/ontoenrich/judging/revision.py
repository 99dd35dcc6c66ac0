"""From answers to the judged run, with an account of how far they were trusted."""

from ontoenrich.judging.cases import FEWEST_CONTROLS
from ontoenrich.judging.claims import revise_claims
from ontoenrich.judging.replies import Answers
from ontoenrich.judging.terms import TermRevision
from ontoenrich.judging.trust import measure_trust
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NOT_JUDGED
from ontoenrich.ontology.snapshot import Ontology
from ontoenrich.suggest.names import Names

NOTE = "Language model: "


def revise(run: Run, ontology: Ontology, answers: Answers, model: str, names: Names) -> list[str]:
    """Change the run that the answers are about, if the model has earned that. Gives notes for the user."""
    if not answers.terms:
        return [
            f"{NOTE}{model} gave no usable answer on the ontology's own concepts, so the run is unchanged. "
            "It must reply in JSON, and needs a context window of 4,000 tokens or more."
        ]
    trust = measure_trust(answers)
    run.statistics |= {
        "controls": trust.controls,
        "controls_llm": round(trust.aided, 3),
        "controls_unaided": round(trust.unaided, 3),
    }
    notes = [
        f"{NOTE}on {trust.controls} concepts held out of this ontology, {model} chose a right parent "
        f"{trust.aided:.0%} of the time, and ontoenrich unaided {trust.unaided:.0%}."
    ]
    if trust.controls < FEWEST_CONTROLS:
        return [*notes, f"{NOTE}a test needs answers on {FEWEST_CONTROLS} of them, so the run is unchanged."]
    if not trust.earned:
        return [*notes, f"{NOTE}that is too little to trust it, so the run is unchanged."]
    TermRevision(run, ontology, trust, names).revise(answers)
    revise_claims(run, answers, trust)
    run.settings["llm"] = model
    suggestions = list(run.suggestions())
    unjudged = sum(NOT_JUDGED in one.flags for one in suggestions)
    notes.append(
        f"{NOTE}it judged {len(suggestions) - unjudged:,} suggestions, and the "
        f"{sum(one.is_dropped() for one in suggestions):,} that it dropped are at the end of their lists."
    )
    if unjudged:
        notes[-1] += f" {unjudged:,} are not judged, for want of a usable answer or a higher limit on tokens."
    if not trust.may_drop:
        notes.append(f"{NOTE}it would also drop the ontology's own concepts, so it may drop no term.")
    if not trust.may_check_claims:
        notes.append(f"{NOTE}it agreed with false claims, so only its verdicts on terms were used.")
    return notes
