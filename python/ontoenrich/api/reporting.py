"""The page that a domain expert reviews a run on."""

from pathlib import Path

from ontoenrich.api.reviewing import Review
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes, write_bytes
from ontoenrich.model.run import Run
from ontoenrich.review.report.page import SIGNATURE, page


def report(run: Run | PathLike, output: PathLike = "report.html") -> Path:
    """Write a run as one self-contained page. An existing file is replaced only if it is such a page."""
    path = Path(output)
    if path.is_file() and (old := read_bytes(path)) and SIGNATURE not in old[:200]:
        raise OntoenrichError(f"{output}: exists and is not a report; choose another name")
    review = Review(run)
    write_bytes(path, page(review.run, review.decisions))
    return path
