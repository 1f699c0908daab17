"""What every store must do. A subclass provides the fixture `store`, which is empty."""

import queue
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from service.store.leases import Lease
from service.store.ports import (
    AGES,
    CLOCKS,
    SHARDS,
    UNSPARED_AGES,
    USERS,
    Commit,
    Document,
    Entry,
    Job,
    Listing,
    Record,
    Removal,
    Score,
    Swap,
    aging,
)
from service.timing import now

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
        parent_entries=after.parent_entries + len(after.entries) if after else 0,
        entries=[entry],
        snapshot=secrets.token_bytes(40),
        **fields,
    )


def listing(place, *indexes):
    return Listing(place, frozenset(indexes))


def head(made):
    return made.entries[-1].commit


class StoreContract:
    def test_a_commit_is_read_back_whole(self, store):
        made = commit(checkpoints={0: b"zero"}, receipts={"k": b"r"}, receipts_until=now() + LATER)
        assert store.games.commit(made)
        game, missing = made.game_id, "b" * 32
        assert store.games.load(game) == made.snapshot
        assert store.games.load_many([missing, game]) == [None, made.snapshot]
        assert store.games.heads([game, missing]) == [head(made), None]
        assert store.games.search(game, "last_event", 0, 2) == made.entries
        assert (store.games.checkpoint(game, 0), store.games.checkpoint(game, 200)) == (
            b"zero",
            None,
        )
        assert (store.games.receipt(game, "k"), store.games.receipt(game, "other")) == (b"r", None)
        assert store.games.receipts(game) == {"k": b"r"}
        assert set(store.games.ids()) == {game}
        assert (store.games.load(missing), store.games.load_many([])) == (None, [])

    def test_of_simultaneous_commits_exactly_one_is_made(self, store):
        first = commit()
        store.games.commit(first)
        rivals = [commit(first, due=n + 1) for n in range(12)]
        with ThreadPoolExecutor(12) as pool:
            made = list(pool.map(store.games.commit, rivals))
        assert made.count(True) == 1
        winner = rivals[made.index(True)]
        assert store.games.load(first.game_id) == winner.snapshot
        assert (
            store.games.search(first.game_id, "last_event", 0, 99) == first.entries + winner.entries
        )

    def test_a_commit_sent_again_is_done_and_not_doubled(self, store):
        first = commit()
        second = commit(first)
        third = commit(second)
        assert all(map(store.games.commit, [first, first, second, third, second, first]))
        assert store.games.load(first.game_id) == third.snapshot
        assert len(store.games.search(first.game_id, "last_event", 0, 99)) == 3

    def test_the_same_version_of_another_history_is_a_conflict(self, store):
        first = commit()
        kept, lost = commit(first), commit(first)
        assert store.games.commit(first)
        assert store.games.commit(kept)
        assert not store.games.commit(commit(lost))

    def test_a_receipt_or_an_origin_refuses_a_second_try(self, store):
        fresh = {"origins": ["a1"], "receipts": {"k": b"r"}, "receipts_until": now() + LATER}
        first, again = commit(**fresh), commit(**fresh)
        assert (store.games.commit(first), store.games.commit(again)) == (True, False)
        assert (store.games.game_of("a1"), store.games.game_of("a2")) == (first.game_id, None)
        assert store.games.load(again.game_id) is None
        assert not store.games.commit(commit(first, unless_receipt="k"))
        store.games.remember(first.game_id, "check", b"c", now() + LATER)
        store.games.remember(again.game_id, "check", b"c", now() + LATER)
        assert store.games.receipt(first.game_id, "check") == b"c"
        assert store.games.receipts(again.game_id) == {}
        assert store.games.commit(commit(first, unless_receipt="other"))

    def test_a_commit_can_ask_to_be_alone_in_an_index(self, store):
        rivals = [commit(listing=listing(f"{n}-a", "one"), unless_indexed="one") for n in range(8)]
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(store.games.commit, rivals)).count(True) == 1

    def test_the_log_is_found_by_action_and_by_event(self, store):
        made, entries = None, []
        for actions, events in (0, 3), (0, 1), (5, 20), (0, 1), (1, 2), (1, 2):
            made = commit(made, actions=actions, events=events)
            store.games.commit(made)
            entries += made.entries
        assert store.games.search(made.game_id, "last_action", 0, 1) == entries[2:3]
        assert store.games.search(made.game_id, "last_action", 4, 6) == entries[2:5]
        assert store.games.search(made.game_id, "last_event", 3, 25) == entries[1:4]
        assert store.games.search(made.game_id, "last_event", 27, 1000) == entries[5:]
        assert store.games.search(made.game_id, "last_event", 29, 1000) == []
        assert store.games.entries(made.game_id, 1, 3) == entries[1:3]
        assert store.games.entries(made.game_id, 5, 99) == entries[5:]

    def test_a_long_log_is_stored_in_one_commit(self, store):
        made = commit()
        made.entries = [Entry(secrets.token_hex(8), n, n + 1, b"x") for n in range(10_000)]
        assert store.games.commit(made)
        assert store.games.search(made.game_id, "last_event", 9_998, 10_000) == made.entries[-2:]

    def test_the_lobby_pages_across_shards_and_indexes(self, store):
        places = []
        for n in range(120):
            # Most of them in one shard, which then has to be read more than once for a page.
            made = commit(shard=SHARDS[n % 16] if n < 40 else "7")
            made.listing = listing(f"{n:013}-{made.game_id}", "odd" if n % 2 else "even")
            store.games.commit(made)
            places.insert(0, made.listing.place)
        assert store.games.listed(["odd", "even"], None, 50) == places[:50]
        assert store.games.listed(["odd", "even"], places[49], 100) == places[50:]
        assert store.games.listed(["odd"], None, 5) == places[:10:2]
        store.games.commit(
            commit(made, listing=listing(places[0], "moved", "too"), old_indexes={"odd"})
        )
        assert store.games.listed(["moved", "too"], None, 5) == places[:1] * 2
        assert store.games.listed(["odd"], None, 1) == places[2:3]

    def test_only_a_commit_clears_a_due_time(self, store):
        games = [commit(shard=shard, due=100 + n) for n, shard in enumerate(SHARDS)]
        assert all(map(store.games.commit, games))
        for _ in range(2):
            assert sorted(store.jobs.due(CLOCKS, 107, 100)) == [made.game_id for made in games[:8]]
        store.games.commit(commit(games[0]))
        store.games.commit(commit(games[1], due=500))
        assert store.jobs.due(CLOCKS, 102, 100) == [games[2].game_id]

    def test_deleting_leaves_no_trace(self, store):
        listed = listing("1-a", "shelf")
        made = commit(
            checkpoints={0: b"c"},
            receipts={"k": b"r"},
            receipts_until=now() + LATER,
            origins=["a1"],
            due=1,
            listing=listed,
        )
        made.jobs = aging(made.game_id, 1)
        store.games.commit(made)
        game = made.game_id
        assert not store.games.delete(Removal(game, "another commit", listed, ["a1"]))
        assert not store.games.delete(Removal(game))
        assert store.games.delete(Removal(game, head(made), listed, ["a1"]))
        assert store.games.delete(Removal(game, head(made), listed, ["a1"]))
        assert not store.games.commit(commit(made))
        assert not any(
            (
                store.games.load(game),
                store.games.search(game, "last_event", 0, 9),
                store.games.checkpoint(game, 0),
                store.games.receipts(game),
                store.games.game_of("a1"),
                *(store.jobs.count(queue) for queue in (CLOCKS, AGES, UNSPARED_AGES)),
                store.games.listed(["shelf"], None, 9),
            )
        )

    def test_jobs_can_be_put_in_any_shard_and_put_again(self, store):
        store.jobs.put([Job("q", shard, 10 + n) for n, shard in enumerate(SHARDS)])
        store.jobs.put([Job("q", "0", 50), Job("q", "f", 1)])
        assert sorted(store.jobs.due("q", 12, 9)) == ["1", "2", "f"]

    def test_a_lease_has_one_holder_until_it_is_given_up_or_lapses(self, store):
        time = now()
        first, second = (Lease(store.records, "a1", lambda: time) for _ in range(2))
        assert [first.take(), second.take(), first.take()] == [True, False, True]
        first.give_up()
        assert [second.take(), first.take()] == [True, False]
        time += 5_000
        assert first.take()
        second.give_up()
        assert not second.take()

    def test_a_subscription_hears_of_its_games_in_any_shard_and_of_no_others(self, store):
        heard = queue.Queue()
        subscription = store.subscribe(lambda *change: heard.put(change))
        for shard in SHARDS:
            made = commit(shard=shard)
            subscription.follow(made.game_id)
            assert heard.get(timeout=30) == (made.game_id, None)
            assert all(map(store.games.commit, [commit(shard=shard), made]))
            assert heard.get(timeout=30) == (made.game_id, head(made))
            subscription.unfollow(made.game_id)
            store.games.commit(last := commit(made))
        subscription.follow(last.game_id)
        assert None in (heard.get(timeout=30)[1] for _ in range(2))
        store.games.delete(Removal(last.game_id, head(last)))
        assert heard.get(timeout=30) == (last.game_id, None)
        subscription.close()

    def test_a_document_lasts_as_long_as_any_game_that_needs_it(self, store):
        games = [
            commit(
                shard=shard, document=Document("rules", b"data"), listing=listing(f"{n}", "rules")
            )
            for n, shard in enumerate("00f")
        ]
        assert all(map(store.games.commit, games))
        for made in games:
            assert store.documents.get("rules") == b"data"
            store.games.delete(Removal(made.game_id, head(made), made.listing, document="rules"))
        assert store.documents.get("rules") is None

    def test_a_job_is_leased_to_one_taker_until_its_lease_ends(self, store):
        made = commit()
        game, made.jobs = made.game_id, [Job("q", made.game_id, 100, b"first")]
        store.games.commit(made)
        assert (store.jobs.due("q", 99, 9), store.jobs.lease("q", game, 99, 200)) == ([], None)
        with ThreadPoolExecutor(8) as pool:
            [dead] = filter(
                None, pool.map(lambda n: store.jobs.lease("q", game, 100, 200), range(8))
            )
        assert (dead.data, store.jobs.due("q", 199, 9)) == (b"first", [])
        alive = store.jobs.lease("q", game, 200, 300)
        assert not store.jobs.update(dead, 900, b"late")
        assert not store.jobs.finish(dead, head(made))
        assert store.jobs.update(alive, 400, b"second")
        assert store.jobs.get("q", game) == Job("q", game, 400, b"second")

    def test_a_job_is_not_finished_while_there_is_news_for_it(self, store):
        first = commit()
        game, first.jobs = first.game_id, [Job("q", first.game_id, 1, b"first")]
        store.games.commit(first)
        leased = store.jobs.lease("q", game, 1, 200)
        second = commit(first, jobs=[Job("q", game, 2, b"ignored")])
        store.games.commit(second)
        assert store.jobs.get("q", game) == leased
        assert not store.jobs.finish(leased, head(first))
        store.games.delete(Removal(game, head(second), jobs=[Job("q", game, 3, b"deleted")]))
        assert not store.jobs.finish(leased, None)
        last = store.jobs.lease("q", game, 3, 300)
        assert (last.data, store.jobs.finish(last, None)) == (b"deleted", True)
        assert store.jobs.get("q", game) is None

    def test_counters_add_up(self, store):
        until = now() + LATER
        assert [store.counters.add(key, 5, until) for key in ("a1", "a1", "f1")] == [5, 10, 5]

    def test_a_sound_store_passes_its_probe(self, store):
        assert store.probe() is None
        assert not [each for each in store.inspect(allow_data_loss=True) if "evict" in each]

    def test_a_commit_can_rewrite_earlier_entries(self, store):
        store.games.commit(first := commit())
        changed = Entry(head(first), 1, 2, b"other words")
        assert not store.games.commit(commit(commit(first), rewritten={0: changed}))
        assert store.games.commit(second := commit(first, rewritten={0: changed}))
        assert store.games.entries(first.game_id, 0, 5) == [changed, *second.entries]

    def test_of_simultaneous_swaps_exactly_one_is_made_and_whole(self, store):
        def swap(n):
            records = [Record("a.user", b"%d" % n), Record(f"a.{n}", b"x", now() + LATER)]
            jobs = [Job("news", "a", 5, b"%d" % n)]
            made = Swap(user="a", expected={"a.user": None}, records=records, jobs=jobs, due=n + 1)
            return store.records.swap(made)

        with ThreadPoolExecutor(8) as pool:
            [won] = [n for n, is_made in enumerate(pool.map(swap, range(8))) if is_made]
        assert store.records.get(["b.user", "a.user"]) == [None, b"%d" % won]
        assert set(store.records.names()) == {"a.user", f"a.{won}"}
        assert store.jobs.get(USERS, "a").due == won + 1
        assert list(store.jobs.data("news")) == [("a", b"%d" % won)]

        store.jobs.remove("news", "a")
        assert store.records.swap(
            Swap(user="a", expected={"a.user": b"%d" % won}, removed=["a.user"])
        )
        assert store.records.get(["a.user"]) == [None]
        assert (store.jobs.count(USERS), store.jobs.count("news")) == (0, 0)

    def test_a_record_expires(self, store):
        store.records.swap(Swap(user="a", expected={}, records=[Record("a.1", b"x", now() - 1)]))
        assert store.records.get(["a.1"]) == [None]
        assert store.records.swap(Swap(user="a", expected={"a.1": None}))

    def test_a_ranking_spans_the_shards(self, store):
        scores = [Score(n % 7 * 100 - 200, f"{SHARDS[n % 16]}{n:03}") for n in range(150)]
        for points, user in scores:
            old, new = {"r": Score(9, user), "gone": Score(1, user)}, {"r": Score(points, user)}
            store.records.swap(Swap(user=user, expected={}, scores=old))
            store.records.swap(Swap(user=user, expected={}, old_scores=old, scores=new))
        best = sorted(scores, reverse=True)
        assert store.records.ranked("r", None, 200) == best
        assert store.records.ranked("r", best[9], 100) == best[10:110]
        assert store.records.ranked("r", best[140], 50, upward=True) == best[90:140][::-1]
        assert (store.records.ranked("gone", None, 9), store.records.count_above("gone", 0)) == (
            [],
            0,
        )
        for points in -300, -200, 9, 399, 400:
            assert store.records.count_above("r", points) == sum(s.points > points for s in scores)

    def test_a_topic_is_heard_from_any_shard(self, store):
        heard = queue.Queue()
        subscription = store.subscribe(lambda name, _: heard.put(name))
        subscription.follow("@t")
        assert heard.get(timeout=30) == "@t"
        topics = frozenset({"@t", "@other"})
        for shard in "05f":
            for write, made in (
                (store.games.commit, commit(shard=shard, topics=topics)),
                (store.games.delete, Removal(shard * 32, topics=topics)),
                (store.records.swap, Swap(user=shard, expected={}, topics=topics)),
            ):
                with suppress(queue.Empty):
                    while heard.get(timeout=0.1):
                        pass
                assert write(made)
                assert heard.get(timeout=30) == "@t"
        subscription.close()
