"""It is an ordinary Flask application."""

import ast
import sys

import marshmallow as ma
from flask import request
from flask.views import MethodView
from flask_smorest import Blueprint, abort

from service.shapes.errors import CodedError
from tests.support.application import App
from tests.support.client import Api
from tests.support.processes import ROOT, Server, run


class PetSchema(ma.Schema):
    id = ma.fields.Int(dump_only=True)
    name = ma.fields.String(required=True)


class PetQuerySchema(ma.Schema):
    name = ma.fields.String()


def pets():
    blp = Blueprint("pets", __name__, url_prefix="/pets")

    @blp.route("/")
    class Pets(MethodView):
        @blp.arguments(PetQuerySchema, location="query")
        @blp.response(200, PetSchema(many=True))
        def get(self, query):
            """List pets"""
            return [{"id": 1, "secret": "x"} | query]

        @blp.arguments(PetSchema)
        @blp.response(201, PetSchema)
        def post(self, pet):
            """Add a pet"""
            assert request.get_json() == pet
            return pet | {"id": 2}

    @blp.route("/<int:pet_id>")
    @blp.response(200, PetSchema)
    def get_pet(pet_id):
        abort(404, message=f"There is no pet {pet_id}.")

    return blp


def test_a_route_can_be_added_as_flask_smorest_teaches():
    with App() as server:
        server.flask.extensions["api"].register_blueprint(pets())
        client = server.flask.test_client()
        assert client.get("/pets/?name=Rex").json == [{"id": 1, "name": "Rex"}]
        made = client.post("/pets/", json={"name": "Rex"})
        assert (made.status_code, made.json) == (201, {"id": 2, "name": "Rex"})
        refused = client.post("/pets/", json={})
        assert (refused.status_code, refused.json["errors"][0]["field"]) == (422, "name")
        missing = client.get("/pets/7")
        assert (missing.status_code, missing.json["detail"]) == (404, "There is no pet 7.")
        assert set(client.get("/openapi.json").json["paths"]["/pets/"]) == {"get", "post"}
        assert client.post("/v1/games", json={"ruleset": "junior"}).status_code == 201


def test_flasks_own_command_lists_the_routes(tmp_path):
    command = sys.executable, "-m", "flask", "--app", "service.api.app", "routes"
    assert "/v1/games/<game_id>/actions" in run(*command, PASSGO_DATABASE=str(tmp_path / "db"))


def test_plain_gunicorn_serves_it():
    gunicorn = f'{sys.executable} -m gunicorn -k gevent "service.api.app:create_app()"'
    with Server(command=["bash", "-c", f"exec {gunicorn} -b 127.0.0.1:${{2#*=}}", "-"]) as server:
        table = Api(server.url).create("junior", options={"max_rounds": 3})
        with table.stream() as stream:
            assert table.play()["status"] == "finished"
            assert [kind for kind, _ in stream][-1] == "end"


def test_no_private_name_of_a_library_is_used():
    nodes = [
        node
        for path in (*ROOT.glob("service/**/*.py"), *ROOT.glob("passgo/**/*.py"))
        for node in ast.walk(ast.parse(path.read_text()))
    ]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    definitions = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
    ours = {node.name for node in nodes if isinstance(node, definitions)}
    ours |= {node.id for node in nodes if isinstance(node, ast.Name)}
    ours |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    used = {node.attr for node in attributes if node.attr[0] == "_" and node.attr[1] != "_"}
    # Those of named tuples and of `os` are public, and PettingZoo's are for its subclasses.
    assert used - ours <= {"_replace", "_asdict", "_exit", "_was_dead_step", "_accumulate_rewards"}


def test_every_error_has_a_sentence_to_be_raised_with():
    errors = [CodedError]
    for error in errors:
        errors += error.__subclasses__()
    coded = [error for error in errors if hasattr(error, "code")]
    assert len(coded) > 50
    assert [error for error in coded if not getattr(error, "sentence", "")] == []
