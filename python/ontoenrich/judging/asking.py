"""Putting questions to an endpoint: side by side, within a budget, and never twice."""

from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from ontoenrich import cache
from ontoenrich.judging.endpoint import Chat, Endpoint
from ontoenrich.judging.questions import Question, Questionnaire
from ontoenrich.judging.replies import Answers
from ontoenrich.judging.trust import measure_trust
from ontoenrich.model.progress import progress

AT_ONCE = 4
POLL_SECONDS = 0.1
FAILURES_TO_GIVE_UP = 3


class Interview:
    """A question with no usable reply is asked again in smaller pieces, and so is what a reply leaves out."""

    def __init__(self, questionnaire: Questionnaire, endpoint: Endpoint, max_tokens: int) -> None:
        self._questionnaire, self._endpoint, self._tokens_left = questionnaire, endpoint, max_tokens
        self._answers = Answers()
        self._largest: int | None = None  # The most cases in a request, once a larger one has failed.
        self._total = 0
        self._left_out: list[Question] = []

    def conduct(self, questions: Sequence[Question]) -> Answers:
        """The controls go first: a model that fails them is asked no more."""
        self._total = sum(len(question.cases) for question in questions)
        self._chat, self._pool = Chat(self._endpoint), ThreadPoolExecutor(AT_ONCE)
        try:
            waiting = self._probe([question for question in questions if question.has_controls])
            self._ask_all(waiting)
            if measure_trust(self._answers).earned:
                self._ask_all([question for question in questions if not question.has_controls])
        finally:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._chat.close()
        return self._answers

    def _probe(self, waiting: list[Question]) -> list[Question]:
        """Ask one question at a time until the model copes. Gives those that are left."""
        failures = 0
        while waiting and not self._answers.terms and failures < FAILURES_TO_GIVE_UP:
            first, *waiting = self._fitting(waiting)
            if self._ask([first]):
                pieces = self._questionnaire.pieces(first)
                waiting, failures = pieces + waiting, failures + (not pieces)
                self._largest = len(pieces[0].cases) if pieces else 1
        return waiting if self._answers.terms else []

    def _ask_all(self, waiting: list[Question]) -> None:
        while waiting or self._left_out:
            waiting, self._left_out = waiting + self._left_out, []
            failed = self._ask(self._fitting(waiting))
            waiting = [piece for question in failed for piece in self._questionnaire.pieces(question)]

    def _fitting(self, questions: list[Question]) -> list[Question]:
        """Cut up those that are known to be too large, from this run or an earlier one."""
        fitting = []
        for question in questions:
            too_large = len(question.cases) > (self._largest or len(question.cases))
            if too_large or (self._stored(question) is None and self._is_begun(question)):
                fitting += self._fitting(self._questionnaire.pieces(question))
            else:
                fitting.append(question)
        return fitting

    def _is_begun(self, question: Question) -> bool:
        return cache.fetch(self._key("begun", question.id)) is not None

    def _ask(self, questions: list[Question]) -> list[Question]:
        """Gives those that failed. Cached answers count against the budget, so that a repeat asks no more."""
        futures: dict[Future[str], Question] = {}
        for question in questions:
            self._tokens_left -= question.tokens
            if self._tokens_left < 0:
                break
            futures[self._pool.submit(self._reply, question)] = question
        pending, done = set(futures), len(self._answers.terms) + len(self._answers.claims)
        while pending:
            progress("Asking the language model", done, self._total)
            finished, pending = wait(pending, POLL_SECONDS, FIRST_COMPLETED)
            done += sum(len(futures[future].cases) for future in finished if future.result())
        failed = []
        for future, question in futures.items():
            if not self._answers.take(question, future.result()):
                failed.append(question)
            elif left_out := [case for case in question.cases.values() if not self._answers.has(case)]:
                self._left_out.append(self._questionnaire.about(left_out))
        return failed

    def _reply(self, question: Question) -> str:
        if (stored := self._stored(question)) is not None:
            return stored
        reply = self._chat.reply(question.messages, question.tokens)
        # A model that copes with the rest has said its last word on a single case.
        if Answers().take(question, reply) or (len(question.cases) == 1 and self._answers.terms):
            cache.store(self._key("reply", question.id), reply.encode(errors="replace"))
            for whole in question.cut_from:
                cache.store(self._key("begun", whole), b"")
        return reply

    def _stored(self, question: Question) -> str | None:
        stored = cache.fetch(self._key("reply", question.id))
        return None if stored is None else str(stored, "utf-8")

    def _key(self, what: str, question_id: str) -> str:
        return cache.key(what, self._endpoint.url, self._endpoint.model, question_id)
