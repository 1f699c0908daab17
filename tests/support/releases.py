"""Earlier releases, out of git's history."""

from tests.support.processes import run

FIRST_RELEASE, SECOND_RELEASE = "453ca46", "eacb442"


def unpack_release(release, folder, *paths):
    run("git", "archive", release, *paths, f"--output={folder / 'old.tar'}")
    run("tar", "-xf", "old.tar", cwd=folder)


def first_spec():
    return run("git", "show", f"{FIRST_RELEASE}:openapi/openapi.json")
