"""The judge against a local server that misbehaves, and through files."""

import json
import threading

import pytest
from click.testing import CliRunner

import ontoenrich
from chat_server import chat_server, completion, knowing, read_question
from ontoenrich import OntoenrichError, Run
from ontoenrich.cli import ontoenrich as cli
from ontoenrich.model.errors import Cancelled, KeyRefused
from ontoenrich.model.progress import watching

KEY = "sk-test-123"


@pytest.fixture
def model(true_parents):
    return knowing(true_parents | {"cadmium": "heavy metal"})


def parent_of_cadmium(run):
    return next(term for term in run.concepts if term.label == "cadmium").parents[0].label


def failure(status, message, **headers):
    return status, {"error": {"message": message}}, headers


def test_it_says_where_the_text_goes_before_sending_and_sends_no_path(model, judged, run):
    with chat_server(model) as server:
        notices = []
        judged(server, announce=lambda notice: notices.append((notice, len(server.requests))), llm="m")
        assert notices == [(ontoenrich.api.judging.judge_notice(run, llm="m", url=server.url), 0)]
    assert f"go to m at {server.url}, on this machine: about " in notices[0][0]
    sent = json.dumps(server.requests)
    assert not any(private in sent for private in ("secret.txt", "water.owl", "example.org"))


def test_with_no_address_it_refuses(run):
    with pytest.raises(OntoenrichError, match="give --url"):
        ontoenrich.judge(run, llm="m")


@pytest.mark.parametrize(
    "url", ["http://me:hunter2@127.0.0.1:1/v1", "http://127.0.0.1:1/?key=hunter2", "hunter2"]
)
def test_an_address_holds_no_secret(run, url):
    with pytest.raises(OntoenrichError, match="plain http") as refusal:
        ontoenrich.judge(run, llm="m", url=url)
    assert "hunter2" not in str(refusal.value)


def test_the_key_goes_only_to_its_own_endpoint(model, judged, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", f"org-{KEY}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Key: {KEY}")
    with chat_server(model) as own, chat_server(model) as other:
        monkeypatch.setenv("OPENAI_BASE_URL", own.url + "/")
        results = judged(own, url=None), judged(other), judged(other, key="typed", llm="again")
    assert {headers["authorization"] for headers, _ in own.requests} == {f"Bearer {KEY}"}
    assert {headers.get("authorization") for headers, _ in other.requests} == {None, "Bearer typed"}
    assert KEY not in str(other.requests) + str([result.to_json() for result in results])


def test_neither_a_redirect_nor_a_proxy_takes_the_text_elsewhere(model, judged, monkeypatch):
    with chat_server(model) as elsewhere:
        monkeypatch.setenv("HTTP_PROXY", elsewhere.url.removesuffix("/v1"))
        monkeypatch.setenv("NO_PROXY", "")
        moved = failure(307, "moved", Location=f"{elsewhere.url}/chat/completions")
        with chat_server(lambda body: moved) as server, pytest.raises(OntoenrichError, match="HTTP 307"):
            judged(server)
    assert elsewhere.requests == []


def test_a_refused_key_is_not_quoted(judged):
    with chat_server(lambda body: failure(401, f"Bad key {KEY}")) as server:
        with pytest.raises(KeyRefused, match="refused the key") as refusal:
            judged(server, key=KEY)
        with pytest.raises(KeyRefused, match="wants a key"):
            judged(server)
    assert KEY not in str(refusal.value)


FAULTS = {
    "prose": lambda body: "I think that the first term is a lake.",
    "cut off": lambda body: completion('{"n1": {"verdict": "vag', "length"),
    "refusal": lambda body: {"choices": [{"message": {"content": None, "refusal": "No."}}]},
    "filtered": lambda body: (400, {"error": {"message": "Filtered.", "code": "content_filter"}}, {}),
    "small context": lambda body: failure(400, "This model's maximum context length is 2048 tokens"),
    "question cut in silence": lambda body: completion(
        json.dumps({name: {"verdict": "vague"} for name in read_question(body)[1]}),
        usage={"prompt_tokens": 90},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_request_that_fails_is_asked_in_pieces_and_a_repeat_is_free(model, judged, fault):
    with chat_server(
        lambda body: (FAULTS[fault] if len(read_question(body)[1]) > 6 else model)(body)
    ) as server:
        first = judged(server)
        sent = len(server.requests)
        assert judged(server).to_json() == first.to_json()
        assert len(server.requests) == sent
    assert parent_of_cadmium(first) == "heavy metal"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_model_that_never_copes_changes_nothing(run, judged, fault):
    with chat_server(FAULTS[fault]) as server:
        result = judged(server)
    assert (result.lists(), len(server.requests)) == (run.lists(), 5)
    assert "no usable answer" in result.notes[-1]


def test_what_a_reply_leaves_out_is_asked_again(model, judged):
    def forgetful(body):
        ids, asked = read_question(body)
        forgotten = ids.get("cadmium") if len(asked) > 1 else None
        return json.dumps(
            {name: entry for name, entry in json.loads(model(body)).items() if name != forgotten}
        )

    with chat_server(forgetful) as server:
        cadmium = next(term for term in judged(server).concepts if term.label == "cadmium")
    assert cadmium.flags == []


def test_json_is_found_among_thoughts_and_fences(model, judged):
    wrapped = '<think>Like {"n1": 3}?</think>Here:\n```json\n%s\n```\nDone {.'
    with chat_server(lambda body: wrapped % model(body)) as server:
        assert parent_of_cadmium(judged(server)) == "heavy metal"


def test_a_rate_limit_is_waited_out_and_unknown_options_are_left_off(model, judged):
    def respond(body):
        if len(server.requests) == 1:
            return failure(429, "Slow down", **{"retry-after-ms": "1"})
        return failure(400, "temperature is not supported") if "temperature" in body else model(body)

    with chat_server(respond) as server:
        assert parent_of_cadmium(judged(server)) == "heavy metal"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (failure(404, "model 'x' not found"), "HTTP 404.*not found.*Check the model's name"),
        (failure(429, "quota", **{"retry-after-ms": "1"}), "HTTP 429.*resumes"),
        (failure(200, "Rate limit exceeded"), "Rate limit exceeded.*resumes"),
        ((200, b"<html>Welcome</html>", {}), "does not answer as the OpenAI chat API does"),
    ],
)
def test_a_failure_is_named(judged, reply, message):
    with chat_server(lambda body: reply) as server, pytest.raises(OntoenrichError, match=message):
        judged(server)


def test_a_dead_server_is_named(model, judged):
    with chat_server(model) as server:
        pass
    with pytest.raises(OntoenrichError, match="Is the server running"):
        judged(server)


def test_requests_run_side_by_side_and_a_cancelled_run_resumes(model, judged):
    both_waiting, release = threading.Barrier(2, timeout=60), threading.Event()

    def respond(body):
        if not read_question(body)[1] and not release.is_set():
            both_waiting.wait()
            release.set()
            return "No answer yet."
        return model(body)

    def cancel(step, done, total):
        if release.is_set():
            raise Cancelled("cancelled")

    with chat_server(respond) as server:
        with watching(cancel), pytest.raises(Cancelled):
            judged(server)
        before = len(server.requests)
        assert parent_of_cadmium(judged(server)) == "heavy metal"
        assert not any(read_question(body)[1] for _, body in server.requests[before:])


def test_what_the_budget_does_not_reach_is_marked(model, judged, run):
    with chat_server(model) as server:
        with pytest.raises(OntoenrichError, match=r"too few.*takes") as refusal:
            judged(server, max_tokens=100)
        assert server.requests == []
        result = judged(server, max_tokens=int(str(refusal.value).split()[-1].replace(",", "")))
    assert [rule.flags for rule in result.relations] == [["not judged"]] * 3
    assert parent_of_cadmium(result) == "heavy metal"


def invoke(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)))


def test_one_round_of_files_gives_what_an_endpoint_gives(model, judged, run, tmp_path):
    path, questions, answers = (tmp_path / name for name in ("run.json", "q.jsonl", "a.jsonl"))
    run.save(path)
    assert invoke("judge", path, "--questions", questions, "--llm", "mock").exit_code == 0
    requests = list(map(json.loads, questions.read_text().splitlines()))
    assert {(line["method"], line["url"], line["body"]["model"]) for line in requests} == {
        ("POST", "/v1/chat/completions", "mock")
    }
    lines = [
        {
            "custom_id": line["custom_id"],
            "response": {"status_code": 200, "body": completion(model(line["body"]))},
        }
        for line in reversed(requests)
    ]
    answers.write_text("\r\n\r\n".join(map(json.dumps, lines)), encoding="utf-16")
    assert invoke("judge", path, "--answers", answers).exit_code == 0
    with chat_server(model) as server:
        assert Run.load(tmp_path / "run-judged.json").to_json() == judged(server, llm="mock").to_json()

    lines[0] |= {"response": None, "error": {"code": "batch_expired"}}
    answers.write_text("\n".join(map(json.dumps, lines)))
    assert f"1 of {len(lines)} answers failed" in invoke("judge", path, "--answers", answers).output
    for text, message in [
        ('{"custom_id": "other"}', "answers none of this run's questions"),
        (questions.read_text(), "holds no usable answer"),
        ("\n[1]", "line 2 is not"),
    ]:
        answers.write_text(text)
        assert message in invoke("judge", path, "--answers", answers).output


def test_place_takes_the_same_options_and_keeps_its_run_if_the_judge_fails(model, run, tmp_path):
    output = tmp_path / "placed.json"
    arguments = "place", run.ontology.path, "--term", "cadmium", "--model", "none", "-o", output, "--llm", "m"
    assert "give --url" in invoke(*arguments).output
    with chat_server(lambda body: failure(404, "none")) as server:
        assert "not judged" in invoke(*arguments, "--url", server.url).output
    assert "llm" not in Run.load(output).settings
    with chat_server(model) as server:
        assert invoke(*arguments, "--url", server.url).exit_code == 0
        options = {"terms": ["cadmium"], "model": "none", "llm": "m", "url": server.url}
        assert ontoenrich.place(run.ontology.path, **options).to_json() == output.read_bytes()
    assert parent_of_cadmium(Run.load(output)) == "heavy metal"
