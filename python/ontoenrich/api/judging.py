"""`judge`: the user's own language model checks a run."""

import copy
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from threadpoolctl import threadpool_limits

from ontoenrich.api.inputs import encoder_for, enrichable
from ontoenrich.api.ranges import check_counts
from ontoenrich.api.runs import complete
from ontoenrich.corpus.decoding import decode
from ontoenrich.judging import MAX_TOKENS
from ontoenrich.judging.asking import Interview
from ontoenrich.judging.batches import batch_of, read_batch
from ontoenrich.judging.endpoint import Endpoint
from ontoenrich.judging.questions import Question, Questionnaire
from ontoenrich.judging.replies import Answers
from ontoenrich.judging.revision import NOTE, revise
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes, write_bytes
from ontoenrich.model.outputs import writing
from ontoenrich.model.progress import progress
from ontoenrich.model.run import Run
from ontoenrich.model.suggestions import NewConcept
from ontoenrich.ontology.sources import OntologySource
from ontoenrich.suggest.names import Names


def _to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


def judge(
    run: Run | PathLike,
    ontology: OntologySource | None = None,
    *,
    llm: str | None = None,
    url: str | None = None,
    key: str | None = None,
    answers: PathLike | None = None,
    max_tokens: int = MAX_TOKENS,
    announce: Callable[[str], None] = _to_stderr,
) -> Run:
    """A copy of a run, with its suggestions dropped, placed and ordered by a language model.

    Args:
        run: A run, or a run file.
        ontology: The run's ontology, if it is not in the file that the run names.
        llm: The model's name.
        url: An OpenAI-compatible endpoint. By default, `OPENAI_BASE_URL`.
        key: Its key. By default `OPENAI_API_KEY`, if the endpoint is the one that it was set up with.
        answers: In place of an endpoint, the replies to the file that `write_questions` wrote.
        max_tokens: The most input tokens to send.
        announce: Is told where the text goes, and how much, before any is sent. It may raise to stop that.
    """
    if answers is not None:
        text, judging = decode(read_bytes(answers)), _Judging(run, ontology)
        found, model, notes = read_batch(text, str(answers), judging.questionnaire)
        return judging.revised(found, llm or model or "the model", [NOTE + note for note in notes])
    endpoint, judging = Endpoint.of(llm, url, key), _Judging(run, ontology)
    questions = judging.questions(max_tokens)
    announce(_notice(endpoint, questions, max_tokens))
    found = Interview(judging.questionnaire, endpoint, max_tokens).conduct(questions)
    return judging.revised(found, endpoint.model, [])


def judge_for(ontology: OntologySource | None, llm: str | None, url: str | None) -> Callable[[Run], Run]:
    """The last step of `enrich` and `place`. A bad address is refused now, before their work."""
    if not (llm or url):
        return lambda run: run
    Endpoint.of(llm, url, None)
    return lambda run: judge(run, ontology, llm=llm, url=url) if any(run.suggestions()) else run


def judge_notice(
    run: Run | PathLike,
    ontology: OntologySource | None = None,
    *,
    llm: str,
    url: str | None = None,
    max_tokens: int = MAX_TOKENS,
) -> str:
    """What `judge` would announce. Nothing is sent."""
    return _notice(Endpoint.of(llm, url, None), _Judging(run, ontology).questions(max_tokens), max_tokens)


def write_questions(
    run: Run | PathLike,
    output: PathLike,
    ontology: OntologySource | None = None,
    *,
    llm: str | None = None,
    max_tokens: int = MAX_TOKENS,
    overwrite: bool = False,
) -> int:
    """Write the requests of `judge` in OpenAI's Batch format, and send nothing. Gives about their tokens."""
    judging = _Judging(run, ontology)
    with writing(output, "questions", [None if isinstance(run, Run) else run, *judging.files], overwrite):
        questions = judging.questions(max_tokens)
        write_bytes(output, batch_of(questions, llm or "any"))
    return sum(question.tokens for question in questions)


def _notice(endpoint: Endpoint, questions: Sequence[Question], max_tokens: int) -> str:
    where = f"{endpoint.url}{', on this machine' if endpoint.is_local else ''}"
    tokens = round(sum(question.tokens for question in questions), -2)
    return (
        f"Labels, definitions and quoted sentences go to {endpoint.model} at {where}: "
        f"about {tokens:,} tokens in {len(questions)} requests, and at most {max_tokens:,} with retries."
    )


class _Judging:
    def __init__(self, given: Run | PathLike, source: OntologySource | None) -> None:
        run = copy.deepcopy(given) if isinstance(given, Run) else Run.load(given)
        name = "this run" if isinstance(given, Run) else str(given)
        if "llm" in run.settings:
            raise OntoenrichError(f"{name}: is judged already; judge the run that it was made from")
        if not any(run.suggestions()):
            raise OntoenrichError(f"{name}: has no suggestions to judge")
        if source is None:
            source = run.ontology.path if run.ontology else None
            if not source or not Path(source).is_file():
                raise OntoenrichError(f"{name}: its ontology is not at hand; name it with --ontology")
        progress("Preparing the questions")
        from ontoenrich.suggest.given_terms import TermPlacer  # Slow to load, and most runs have no judge.

        self._run, self._ontology = run, enrichable(source)
        self.files, self._names = self._ontology.files, Names.of(self._ontology)
        with threadpool_limits(1):
            encoder = encoder_for(self._ontology, run.settings.get("model"), run.language)
            self._placer = TermPlacer(self._ontology, None, run.language, encoder, [])
        self.questionnaire = Questionnaire(run, self._ontology, self._names, self._propose)

    def _propose(self, terms: Sequence[str]) -> list[NewConcept]:
        with threadpool_limits(1):
            return self._placer.candidates(terms)

    def questions(self, max_tokens: int) -> list[Question]:
        check_counts(max_tokens=max_tokens)
        return self.questionnaire.within(max_tokens)

    def revised(self, answers: Answers, model: str, notes: list[str]) -> Run:
        run = self._run
        run.notes = [note for note in run.notes if not note.startswith(NOTE)]
        run.notes += revise(run, self._ontology, answers, model, self._names) + notes
        return complete(run, self._ontology, None)
