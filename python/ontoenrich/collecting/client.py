"""Requests to one service: one at a time, spaced out, and tried again when it asks for patience."""

import time
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar
from xml.etree.ElementTree import ParseError

import httpx2
import msgspec

from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.progress import progress

Result = TypeVar("Result")

ATTEMPTS = 5
FIRST_BACKOFF = 5.0
LONGEST_WAIT = 600
TIMEOUT = 60
LARGEST_ANSWER = 64 << 20
TRANSIENT = {408, 429, 500, 502, 503, 504}
REJECTED = {400, 414}


class Busy(Exception):
    """The same request may succeed later."""


class QueryRejected(Exception):
    """The service will not answer this query, though it may answer others."""


class Client:
    def __init__(
        self, http: httpx2.Client, address: str, interval: float, also_transient: Collection[int] = ()
    ) -> None:
        self._http, self._address, self._interval = http, address, interval
        self._transient = {*TRANSIENT, *also_transient}
        self._ready_at = 0.0

    def get(self, parameters: Mapping[str, str | int], read: Callable[[bytes], Result]) -> Result:
        """The answer as `read` makes it out, which may raise `Busy` or `QueryRejected`."""
        for attempt in range(ATTEMPTS):
            time.sleep(max(0.0, self._ready_at - time.monotonic()))
            retry_after = ""
            try:
                with self._http.stream("GET", self._address, params=parameters, timeout=TIMEOUT) as response:
                    retry_after = response.headers.get("Retry-After", "")
                    return read(self._body(response))
            except (Busy, httpx2.RequestError) as error:
                cause = str(error) or type(error).__name__
            except (msgspec.DecodeError, UnicodeDecodeError, ParseError) as error:
                raise self.failure(f"gave an answer that is not this service's ({error})") from error
            finally:
                self._ready_at = time.monotonic() + self._interval
            wait = max(_seconds(retry_after), FIRST_BACKOFF * 2**attempt, self._interval)
            if wait > LONGEST_WAIT:
                raise self.failure(f"asks for a pause of {wait / 60:.0f} minutes")
            progress(f"Trying again in {wait:.0f} s ({cause})")
            self._ready_at = time.monotonic() + wait
        raise self.failure(f"failed {ATTEMPTS} times ({cause})")

    def failure(self, cause: str) -> OntoenrichError:
        return OntoenrichError(f"{self._address}: {cause}; nothing is lost, and the same command resumes")

    def _body(self, response: httpx2.Response) -> bytes:
        status = f"HTTP {response.status_code} {response.reason_phrase}"
        if response.status_code in self._transient:
            raise Busy(status)
        if response.status_code in REJECTED:
            raise QueryRejected(status)
        if not response.is_success:
            raise self.failure(f"answered {status}")
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > LARGEST_ANSWER:
                raise self.failure(f"gave an answer of over {LARGEST_ANSWER >> 20} MB")
        return bytes(body)


def _seconds(retry_after: str) -> float:
    """The header holds seconds or a date."""
    try:
        if retry_after.isdecimal():
            return float(retry_after)
        return (parsedate_to_datetime(retry_after).replace(tzinfo=UTC) - datetime.now(UTC)).total_seconds()
    except ValueError:
        return 0
