import re
from pathlib import Path

from tests.support.contract import SPEC
from tests.support.processes import ROOT, RedisServer, Server, program, run

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


def test_schemathesis_finds_no_500_and_no_mismatch(tmp_path):
    with RedisServer() as redis, Server(REDIS_URL=redis.url) as server:
        run(
            program("schemathesis"),
            "run",
            ROOT / "openapi/openapi.json",
            f"--url={server.url}",
            f"--checks={CHECKS}",
            "--seed=1",
            "--max-examples=100",
            "--generation-database=none",
            "--suppress-health-check=all",
            # A stream has no end to wait for.
            "--exclude-operation-id=streamGame",
            cwd=tmp_path,
            FUZZED_URL=server.url,
            SCHEMATHESIS_HOOKS=str(Path(__file__).parent / "fuzz_hooks.py"),
        )
        requests = [line for line in server.log_lines() if line["message"] == "request"]
    assert not [line for line in requests if line["status"] >= 500]
    fuzzed = [line for line in requests if line["request_id"] == "fuzzed" and line["status"] < 300]
    succeeded = {
        (line["method"].lower(), re.sub(r"<(?:int:)?(\w+)>", r"{\1}", line["route"]))
        for line in fuzzed
    }
    on_games = {
        (m, path) for path, ops in SPEC["paths"].items() if "/v1/games/{" in path for m in ops
    }
    assert on_games - succeeded == {("get", "/v1/games/{game_id}/stream")}
