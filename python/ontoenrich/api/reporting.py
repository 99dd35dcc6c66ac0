"""The page that a domain expert reviews a run on."""

from pathlib import Path

from ontoenrich.api.reviewing import Review
from ontoenrich.garbage import collector_paused
from ontoenrich.model.files import PathLike, write_bytes
from ontoenrich.model.outputs import REPORT, check_output
from ontoenrich.model.run import Run
from ontoenrich.review.report.content import Reviewed
from ontoenrich.review.report.page import is_untouched_report, page


@collector_paused()
def report(run: Run | PathLike, output: PathLike = "report.html", *, overwrite: bool = False) -> Path:
    """Write a run as one self-contained page. It replaces an earlier one, and else needs `overwrite`."""
    review = Review(run)
    inputs = [review.run_path, review.ontology_path, review.store.file]
    check_output(output, REPORT, inputs, overwrite, is_untouched_report)
    write_bytes(output, page(reviewed(review)))
    return Path(output)


def reviewed(review: Review) -> Reviewed:
    rows = review.rows()
    pending = list(rows.values())
    for standing in pending:  # A relation's new end may be no suggestion of the run's.
        for id_ in standing.needs.values():
            if id_ not in rows:
                rows[id_] = review.standing(id_)
                pending.append(rows[id_])
    return Reviewed(review.run, rows, review.ontology, review.key)
