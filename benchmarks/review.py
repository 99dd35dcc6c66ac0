"""CPU time of one decision in a review, with all re-ranking, as a ratio to loading the run file.

python benchmarks/review.py RUN
"""

import gc
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import ontoenrich
from ontoenrich.cli.review_card import card
from ontoenrich.cli.review_session import Session

DECISIONS = 20


def timed(step: Callable[[], object]) -> float:
    start = time.process_time()
    step()
    return time.process_time() - start


def main(path: str) -> None:
    gc.set_threshold(200_000)  # As the command does.
    loading = timed(lambda: ontoenrich.Run.load(path))
    with tempfile.TemporaryDirectory() as folder:
        review = ontoenrich.Review(path, decisions=Path(folder, "decisions.jsonl"))
        session = Session(review, list(review.rows()))

        def in_the_terminal() -> None:
            session.attempt(next(key.action for row in session.key_rows() for key in row if key.key == "a"))
            session.key_rows()
            list(card(session, 40))

        def in_python() -> None:
            review.accept(review.open()[0])
            review.open()

        print(f"{len(session.queue):,} suggestions")
        for step in (in_the_terminal, in_python):
            times = [timed(step) for _ in range(DECISIONS)]
            median = statistics.median(times)
            print(
                f"{step.__name__}: {median / loading:.1f} loads; {median:.3f} s, at most {max(times):.3f} s"
            )


if __name__ == "__main__":
    main(sys.argv[1])
