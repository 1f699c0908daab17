"""What every store must do. A subclass provides the fixture `store`, which is empty."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from service.store.ports import SHARDS, Commit, Entry, Listing
from service.timing import now
from tests.support.processes import eventually

LATER = 60_000


def commit(after=None, *, shard="a", actions=1, events=2, **fields):
    """The commit that follows `after`, or a new game's first."""
    last = after.entries[-1] if after else Entry("", 0, 0, b"")
    entry = Entry(
        secrets.token_hex(8), last.last_action + actions, last.last_event + events, b"\x00\xff log"
    )
    return Commit(
        game_id=after.game_id if after else shard + secrets.token_hex(16)[1:],
        parent=after and last.commit,
        parent_version=after.parent_version + len(after.entries) if after else 0,
        entries=[entry],
        snapshot=secrets.token_bytes(40),
        **fields,
    )


def head(made):
    return made.entries[-1].commit


class StoreContract:
    def test_a_commit_is_read_back_whole(self, store):
        made = commit(checkpoints={0: b"zero"}, receipts={"k": b"r"}, receipts_until=now() + LATER)
        assert store.commit(made)
        game, missing = made.game_id, "b" * 32
        assert store.load(game) == made.snapshot
        assert store.load_many([missing, game]) == [None, made.snapshot]
        assert store.heads([game, missing]) == [head(made), None]
        assert store.log(game, "last_event", 0, 2) == made.entries
        assert (store.checkpoint(game, 0), store.checkpoint(game, 200)) == (b"zero", None)
        assert (store.receipt(game, "k"), store.receipt(game, "other")) == (b"r", None)
        assert store.receipts(game) == {"k": b"r"}
        assert set(store.game_ids()) == {game}
        assert (store.load(missing), store.load_many([])) == (None, [])

    def test_of_simultaneous_commits_exactly_one_is_made(self, store):
        first = commit()
        store.commit(first)
        rivals = [commit(first, due=n + 1) for n in range(12)]
        with ThreadPoolExecutor(12) as pool:
            made = list(pool.map(store.commit, rivals))
        assert made.count(True) == 1
        winner = rivals[made.index(True)]
        assert store.load(first.game_id) == winner.snapshot
        assert store.log(first.game_id, "last_event", 0, 99) == first.entries + winner.entries

    def test_a_commit_sent_again_is_done_and_not_doubled(self, store):
        first = commit()
        second = commit(first)
        third = commit(second)
        assert all(map(store.commit, [first, first, second, third, second, first]))
        assert store.load(first.game_id) == third.snapshot
        assert len(store.log(first.game_id, "last_event", 0, 99)) == 3

    def test_the_same_version_of_another_history_is_a_conflict(self, store):
        first = commit()
        kept, lost = commit(first), commit(first)
        assert store.commit(first)
        assert store.commit(kept)
        assert not store.commit(commit(lost))

    def test_a_receipt_or_an_origin_refuses_a_second_try(self, store):
        fresh = {"origin": "a1", "receipts": {"k": b"r"}, "receipts_until": now() + LATER}
        first, again = commit(**fresh), commit(**fresh)
        assert (store.commit(first), store.commit(again)) == (True, False)
        assert (store.game_of("a1"), store.game_of("a2")) == (first.game_id, None)
        assert store.load(again.game_id) is None
        assert not store.commit(commit(first, unless_receipt="k"))
        store.remember(first.game_id, "check", b"c", now() + LATER)
        store.remember(again.game_id, "check", b"c", now() + LATER)
        assert store.receipt(first.game_id, "check") == b"c"
        assert store.receipts(again.game_id) == {}
        assert store.commit(commit(first, unless_receipt="other"))

    def test_the_log_is_found_by_action_and_by_event(self, store):
        made, entries = None, []
        for actions, events in (0, 3), (0, 1), (5, 20), (0, 1), (1, 2), (1, 2):
            made = commit(made, actions=actions, events=events)
            store.commit(made)
            entries += made.entries
        assert store.log(made.game_id, "last_action", 0, 1) == entries[2:3]
        assert store.log(made.game_id, "last_action", 4, 6) == entries[2:5]
        assert store.log(made.game_id, "last_event", 3, 25) == entries[1:4]
        assert store.log(made.game_id, "last_event", 27, 1000) == entries[5:]
        assert store.log(made.game_id, "last_event", 29, 1000) == []

    def test_a_long_log_is_stored_in_one_commit(self, store):
        made = commit()
        made.entries = [Entry(secrets.token_hex(8), n, n + 1, b"x") for n in range(10_000)]
        assert store.commit(made)
        assert store.log(made.game_id, "last_event", 9_998, 10_000) == made.entries[-2:]

    def test_the_lobby_pages_across_shards_and_shelves(self, store):
        places = []
        for n in range(120):
            # Most of them in one shard, which then has to be read more than once for a page.
            made = commit(shard=SHARDS[n % 16] if n < 40 else "7")
            made.listing = Listing("odd" if n % 2 else "even", f"{n:013}-{made.game_id}")
            store.commit(made)
            places.insert(0, made.listing.place)
        assert store.listed(["odd", "even"], None, 50) == places[:50]
        assert store.listed(["odd", "even"], places[49], 100) == places[50:]
        assert store.listed(["odd"], None, 5) == places[:10:2]
        store.commit(commit(made, listing=Listing("moved", places[0]), old_shelf="odd"))
        assert store.listed(["moved"], None, 5) == places[:1]
        assert store.listed(["odd"], None, 1) == places[2:3]

    def test_only_a_commit_clears_a_due_time(self, store):
        games = [commit(shard=shard, due=100 + n) for n, shard in enumerate(SHARDS)]
        assert all(map(store.commit, games))
        for _ in range(2):
            assert sorted(store.due(107, 100)) == [made.game_id for made in games[:8]]
        store.commit(commit(games[0]))
        store.commit(commit(games[1], due=500))
        assert store.due(102, 100) == [games[2].game_id]

    def test_deleting_leaves_no_trace(self, store):
        listing = Listing("shelf", "1-a")
        made = commit(
            checkpoints={0: b"c"},
            receipts={"k": b"r"},
            receipts_until=now() + LATER,
            origin="a1",
            due=1,
            expires_at=now() + LATER,
            listing=listing,
        )
        store.commit(made)
        game = made.game_id
        assert not store.delete(game, "another commit", listing, "a1")
        assert not store.delete(game, None)
        assert store.delete(game, head(made), listing, "a1")
        assert store.delete(game, head(made), listing, "a1")
        assert not store.commit(commit(made))
        assert not any(
            (
                store.load(game),
                store.log(game, "last_event", 0, 9),
                store.checkpoint(game, 0),
                store.receipts(game),
                store.game_of("a1"),
                store.due(now(), 9),
                store.listed(["shelf"], None, 9),
            )
        )

    def test_a_game_expires_with_its_place_in_the_lobby(self, store):
        expiring = commit(expires_at=now() + 200, listing=Listing("shelf", "1-a"))
        reprieved = commit(expires_at=now() + 2_000, listing=Listing("shelf", "2-a"))
        assert all(
            map(store.commit, [expiring, reprieved, commit(reprieved, listing=reprieved.listing)])
        )
        eventually(lambda: store.load(expiring.game_id) is None)
        store.sweep(now() + LATER, ["shelf"])
        assert store.listed(["shelf"], None, 9) == ["2-a"]
        assert store.log(expiring.game_id, "last_event", 0, 9) == []
        assert list(store.game_ids()) == [reprieved.game_id]

    def test_a_change_in_any_shard_is_signalled(self, store):
        changes = store.changes()
        assert next(changes) is None
        for shard in SHARDS:
            made = commit(shard=shard)
            store.commit(made)
            assert next(changes) in (made.game_id, None)
        changes.close()

    def test_counters_add_up(self, store):
        until = now() + LATER
        assert [store.count(key, 5, until) for key in ("a1", "a1", "f1")] == [5, 10, 5]

    def test_a_sound_store_passes_its_probe(self, store):
        assert store.probe() is None
        assert not [warning for warning in store.inspect() if "evict" in warning]
