"""Questions and answers as files in OpenAI's Batch format, for use without an endpoint."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from ontoenrich.judging.endpoint import reply_text
from ontoenrich.judging.questions import Question
from ontoenrich.judging.replies import Answers
from ontoenrich.model.errors import OntoenrichError

PREFIX = "ontoenrich-"


def batch_of(questions: Sequence[Question], model: str) -> bytes:
    requests = (
        {
            "custom_id": PREFIX + question.id,
            "method": "POST",
            "url": "/v1/chat/completions",
            "body": {
                "model": model,
                "messages": question.messages,
                "response_format": {"type": "json_object"},
            },
        }
        for question in questions
    )
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in requests).encode(errors="replace")


def read_batch(text: str, name: str, questions: Iterable[Question]) -> tuple[Answers, str, list[str]]:
    """The answers, the model that gave them, and notes on the lines that could not be used."""
    lines: dict[str, Any] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                fields = json.loads(line)
                lines[str(fields["custom_id"]).removeprefix(PREFIX)] = fields.get("response")
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise OntoenrichError(
                    f"{name}: line {number} is not a JSON object with a custom_id"
                ) from error
    answers, models, total, used = Answers(), set(), len(lines), 0
    for question in questions:
        if question.id in lines:
            response = lines.pop(question.id)
            with suppress(LookupError, TypeError, AttributeError):  # A request that failed has no completion.
                if answers.take(question, reply_text(response["body"], question.tokens)):
                    used += 1
                    models.add(str(response["body"].get("model") or ""))
        if not lines:
            break
    if len(lines) == total:
        raise OntoenrichError(
            f"{name}: answers none of this run's questions. The run and its ontology must be as they were "
            "when the questions were written"
        )
    if not used:
        raise OntoenrichError(
            f"{name}: holds no usable answer; each line needs the JSON that its question asks for, as text "
            "in response.body.choices[0].message.content"
        )
    notes = [f"{total - used} of {total} answers failed, or are for other questions."] if used < total else []
    return answers, ", ".join(sorted(models - {""})), notes
