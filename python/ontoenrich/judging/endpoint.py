"""A server that speaks the OpenAI chat API, and the one key that it may be given."""

import os
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from ontoenrich.model.errors import KeyRefused, OntoenrichError

OPENAI = "https://api.openai.com/v1"
THIS_MACHINE = re.compile(r"localhost|127(\.\d+){3}|::1")
RETRIES, TIMEOUT, CONNECT_TIMEOUT = 4, 900, 10
PLAIN_HEADERS = {
    "host",
    "accept",
    "accept-encoding",
    "connection",
    "content-type",
    "content-length",
    "user-agent",
}
PREFERRED = {"temperature": 0, "response_format": {"type": "json_object"}}
REFUSALS = "content_filter", "content_policy_violation", "invalid_prompt"
TOO_LONG = re.compile(r"context|too (long|large|many tokens)|maximum.*(length|tokens)|token limit", re.I)


@dataclass(frozen=True)
class Endpoint:
    """`is_own` says that the environment's key and headers were set up for this address."""

    model: str
    url: str
    key: str = field(repr=False)
    is_own: bool

    @classmethod
    def of(cls, model: str | None, url: str | None, key: str | None) -> "Endpoint":
        if not model:
            raise OntoenrichError("name the language model with --llm")
        configured = os.environ.get("OPENAI_BASE_URL", "").strip()
        url = (url or configured).strip().rstrip("/").removesuffix("/chat/completions")
        if not url:
            raise OntoenrichError(
                "no address for the language model: give --url, such as http://localhost:11434/v1 for "
                "Ollama, or set OPENAI_BASE_URL"
            )
        if not re.fullmatch(r"https?://([^\s/@?#:\[\]]+|\[[\da-f:]+\])(:\d{1,5})?(/[^\s?#]*)?", url):
            raise OntoenrichError(
                "the language model's address must be a plain http or https URL, with no password or query; "
                "a key belongs in OPENAI_API_KEY"
            )
        is_own = url == (configured or OPENAI).rstrip("/").removesuffix("/chat/completions")
        key = (key or (os.environ.get("OPENAI_API_KEY", "") if is_own else "")).strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise KeyRefused("the key holds a space, or a character that no key has")
        return cls(model, url, key, is_own)

    @property
    def is_local(self) -> bool:
        return bool(THIS_MACHINE.fullmatch(urlsplit(self.url).hostname or ""))


class Chat:
    """The client library retries rate limits, server errors and lost connections."""

    def __init__(self, endpoint: Endpoint) -> None:
        import openai

        self._endpoint, self._options = endpoint, PREFERRED
        http = openai.DefaultHttpxClient(
            # A redirect, or a proxy in front of this machine, would send the text where nobody asked.
            follow_redirects=False,
            trust_env=not endpoint.is_local,
            event_hooks={"request": [self._withhold_credentials]},
        )
        self._client = openai.OpenAI(
            api_key=endpoint.key or "none",
            base_url=endpoint.url,
            max_retries=RETRIES,
            timeout=openai.Timeout(TIMEOUT, connect=CONNECT_TIMEOUT),
            http_client=http,
        )

    def _withhold_credentials(self, request: Any) -> None:
        """The library adds whatever the environment holds, for any address."""
        if not self._endpoint.is_own:
            for name in set(request.headers) - PLAIN_HEADERS:
                del request.headers[name]
            if self._endpoint.key:
                request.headers["Authorization"] = f"Bearer {self._endpoint.key}"

    def reply(self, messages: Any, tokens: int) -> str:
        """The model's whole reply, or "" if it gave none or had no room for the question."""
        import openai

        options: dict[str, Any] = self._options
        try:
            completion = self._client.chat.completions.create(
                model=self._endpoint.model, messages=messages, **options
            )
            fields = completion.to_dict(warnings=False)
            if fields.get("error") and not fields.get("choices"):  # Some gateways fail with HTTP 200.
                raise self._failure(200, str(fields["error"]))
            return reply_text(fields, tokens)
        except openai.APIStatusError as error:
            is_too_long = error.status_code in (400, 422, 500) and TOO_LONG.search(str(error))
            if is_too_long or error.status_code == 413 or error.code in REFUSALS:
                return ""
            if error.status_code in (400, 422) and options:  # Not every model takes them.
                self._options = {}
                return self.reply(messages, tokens)
            raise self._failure(error.status_code, error.message) from None
        except openai.APIError as error:
            raise OntoenrichError(
                f"{self._endpoint.url}: does not answer ({error.message}) Is the server running? The answers "
                "so far are kept, and the same command resumes"
            ) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise OntoenrichError(
                f"{self._endpoint.url}: does not answer as the OpenAI chat API does; does it end in /v1?"
            ) from None

    def _failure(self, status: int, message: str) -> OntoenrichError:
        url = self._endpoint.url
        if status in (401, 403):
            if self._endpoint.key:  # The server's words may quote the key.
                return KeyRefused(f"{url}: refused the key (HTTP {status})")
            return KeyRefused(
                f"{url}: wants a key. OPENAI_API_KEY is sent only to the address in OPENAI_BASE_URL: set both"
            )
        said = (message.replace(self._endpoint.key, "…") if self._endpoint.key else message)[:300]
        advice = (
            "Check the model's name and the address" if 300 <= status < 429 else "The same command resumes"
        )
        return OntoenrichError(
            f"{url}: answered HTTP {status}: {''.join(filter(str.isprintable, said)).rstrip('.')}. {advice}"
        )

    def close(self) -> None:
        self._client.close()


def reply_text(completion: Any, tokens: int) -> str:
    """The text of a chat completion, or "" if either it or the question was cut off."""
    choice = completion["choices"][0]
    read = (completion.get("usage") or {}).get("prompt_tokens")
    if choice.get("finish_reason") in ("length", "content_filter") or (read and read < tokens / 2):
        return ""
    return str(choice["message"].get("content") or "")
