// Generated from the spec by scripts/client.
export interface paths {
    "/v1/rulesets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the rule sets
         * @description Those that the operator offers, each in full. Any other that was posted can be played too.
         */
        get: operations["listRulesets"];
        put?: never;
        /**
         * Post a rule set of your own
         * @description The definition is 256 KiB at most. The id comes from its content, so posting it again, to any
         *     server, gives the same id. One on which play could stick or loop is a 422 that says why.
         *     A user's and an app's are kept. Anybody else's lasts 90 days from its latest game.
         */
        post: operations["createRuleset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rulesets/checks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check a definition
         * @description It gives what posting it would give, with warnings of likely slips, and stores nothing.
         */
        post: operations["checkRuleset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rulesets/{ruleset_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a rule set
         * @description All that a front end needs to draw the board and the deeds, and to offer the options.
         */
        get: operations["getRuleset"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rulesets/{ruleset_id}/definition": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a rule set's definition
         * @description It is whole, with no `base`: something to edit and post.
         */
        get: operations["getDefinition"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rulesets/{ruleset_id}/odds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a rule set's odds
         * @description How often each space is landed on, and how soon each group pays for itself, under the default
         *     options. With `speed_die`, each move is by the dice's total, and `onward` goes no further.
         */
        get: operations["getOdds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List games
         * @description The games that were created with `listed`, newest first. With `ids`, one call watches up
         *     to 100 tables. The games of an app that has `members_only` are listed only for its own users
         *     and its key, who see no others.
         */
        get: operations["listGames"];
        put?: never;
        /**
         * Create a game
         * @description Opens a lobby or, with `start`, begins at once. Keep the tokens: they are shown only here.
         *     A user becomes its host, and holds the seat that has `me`. With `setup` it is a sandbox, which
         *     can begin in any position that play could reach.
         */
        post: operations["createGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a game
         * @description With `wait` it is a long poll, which answers when the conditions given all hold, the game
         *     is finished, or the wait is over. A bot needs only `?wait=25&waiting_for=p1`.
         */
        get: operations["getGame"];
        put?: never;
        post?: never;
        /**
         * Delete a game
         * @description For the host or a moderator. It removes every trace, and closes the game's streams.
         */
        delete: operations["deleteGame"];
        options?: never;
        head?: never;
        /**
         * Change a table, or pause it
         * @description For the host. A pause holds the bots, the orders, the clock and the wait for a stand-in.
         */
        patch: operations["updateGame"];
        trace?: never;
    };
    "/v1/games/{game_id}/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start a game
         * @description For the host, or for a seat if the Game says `any_seat_may_start`. The lobby closes, and
         *     everybody rolls to see who begins.
         */
        post: operations["startGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/record": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a finished game's record
         * @description Save it to a file, and `passgo verify FILE` replays it offline from its seed.
         */
        get: operations["getRecord"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/forks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Fork a game
         * @description Creates a sandbox from the public position at any moment of play, with new tokens, a new
         *     seed and freshly shuffled decks. It inherits no secret, and no user's name.
         */
        post: operations["forkGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/rematch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Play again
         * @description For a seat or the host, once the game is finished. The new game has the same table and
         *     options, and takes the old tokens. Asking again gives the same one. It starts at once, unless
         *     the first to ask wanted a `lobby`: then it starts when all are back, or when a seat starts it.
         *     A user's request always opens a lobby, and invites the other users.
         */
        post: operations["rematchGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/players": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a game's players
         * @description The same as the Game's `players`.
         */
        get: operations["listPlayers"];
        put?: never;
        /**
         * Join a game
         * @description Takes the `join_code`, unless the game is listed, or the caller is its host or was invited.
         *     Only the host seats a bot. A user takes the seat themselves, and is issued no token for it.
         */
        post: operations["joinGame"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/players/{player_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a player
         * @description One of the Game's `players`, with their legal actions.
         */
        get: operations["getPlayer"];
        put?: never;
        post?: never;
        /**
         * Leave a game
         * @description In the lobby it frees the seat. In play it is the action `resign`. Whoever the host, the app
         *     or a moderator removes is put out: they can no longer chat, come back or be in a rematch. That
         *     can be done after they have resigned, or the game has ended.
         */
        delete: operations["removePlayer"];
        options?: never;
        head?: never;
        /**
         * Change a player
         * @description Renames them, changes their mover, hands the seat to a bot or takes it back. The host may
         *     hand any seat to a bot once the game has waited on it for `options.stand_in_seconds`, and
         *     may mute any seat. The app and its moderators may rename or mute a seat at any time. A name
         *     that they give also takes the place of the seat's earlier names, in all its events.
         */
        patch: operations["updatePlayer"];
        trace?: never;
    };
    "/v1/games/{game_id}/players/{player_id}/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replace a seat's token
         * @description The old one stops working, in this table's rematches too. If the host asks for a seat that
         *     they do not play, its standing orders end, as those are secret.
         */
        post: operations["replaceToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/players/{player_id}/unavailable_actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List what a player cannot do, and why not
         * @description What a front end would grey out, each with the refusal that posting it would get.
         */
        get: operations["listUnavailableActions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/players/{player_id}/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a seat's standing orders
         * @description For that seat alone, or its app.
         */
        get: operations["getOrders"];
        /**
         * Replace a seat's standing orders
         * @description For that seat alone, or its app. They act at once where they can, and the reply has them as
         *     they then stand. They are secret: unless they act, the game and its ETag do not change.
         */
        put: operations["setOrders"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a game's actions
         * @description The accepted ones, in order, whoever made them.
         */
        get: operations["listActions"];
        put?: never;
        /**
         * Take an action
         * @description For a seat. Post one of its `legal_actions` as it stands, or a trade, a higher bid or
         *     `resign`. A refusal is a 409 that says why, and changes nothing.
         */
        post: operations["submitAction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/batches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take several actions, all or none
         * @description For a seat. Nobody else moves between them, and one `undo` takes them all back. A refusal's
         *     `index` says which action it is about. An action that reaches a die or a card ends the batch.
         */
        post: operations["submitBatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/checks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check an action
         * @description For a seat. Answers 204 if the action would be accepted now, and otherwise the refusal.
         *     Nothing happens either way.
         */
        post: operations["checkAction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/actions/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an action
         * @description One accepted action, by its number.
         */
        get: operations["getAction"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a game's events
         * @description With `wait` it is a long poll, which answers when there is an event, the wait is over, or
         *     the game is finished and has no chat.
         */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/stream": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow a game as server-sent events
         * @description Each GameEvent comes as `event: event`, with its `seq` as the `id`. After them, and on
         *     connecting, the latest Game comes as `event: game`. There is an `event: ping` every 15
         *     seconds, and an `event: end` when the game is finished. If the stream closes before that,
         *     reconnect: nothing is lost. Generated SDKs wait for its end, so they cannot read it.
         */
        get: operations["streamGame"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/presence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * See who is at the table
         * @description A stream or a long poll with a seat's or a user's token shows that seat as present, until 30
         *     seconds at most after it has gone. That is no event, and changes no version.
         */
        get: operations["getPresence"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find a quick match
         * @description Gives a seat at the table that is waiting on the same terms, or at a new one. The table is
         *     unlisted, has no host, and starts when it is full. After ten minutes' waiting it is deleted.
         *     A user or an `external_id` who is waiting there already gets the same seat, and no token.
         */
        post: operations["findMatch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Invite a user
         * @description For the host, in the lobby. The game comes into that user's inbox, and they can join it with
         *     no code. They must belong to the game's app.
         */
        post: operations["inviteUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/invitations/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an open invitation
         * @description For the host, or for the user who was invited. It is a 404 once they have sat down or declined.
         */
        get: operations["getInvitation"];
        put?: never;
        post?: never;
        /**
         * Withdraw or decline an invitation
         * @description For the host, or for the user who was invited. A rematch then no longer waits for them.
         */
        delete: operations["removeInvitation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/join_code": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replace the join code
         * @description For the host, in the lobby. The old one stops working.
         */
        post: operations["replaceJoinCode"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a game's messages
         * @description Its events of the type `said`, those that were removed too, and no others. The words are for
         *     the table: its seats that are not put out, its host, its app and that app's moderators.
         */
        get: operations["listMessages"];
        put?: never;
        /**
         * Say something
         * @description For a seat, with `options.chat`: in the lobby, in play and after the end. The table gets it
         *     as the event `said`, which is also the reply. Other readers get that event without the words.
         */
        post: operations["sendMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/messages/{seq}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove a message
         * @description For its author, the host, the app or a moderator. Its event keeps its place, with `removed` and
         *     none of the words, and the event `message_removed` tells listeners.
         */
        delete: operations["removeMessage"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Report a name or a message
         * @description For a seat. The game's app and its moderators get a copy of them, which lasts 90 days. Nobody
         *     at the table is told.
         */
        post: operations["reportPlayer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/players/{player_id}/hint": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a hint
         * @description What `expert` would do in that seat now, and why. It is a 409 if there is nothing to decide.
         */
        get: operations["getHint"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/chances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get each player's chance of winning
         * @description An estimate, from the start of play to its end. The chances add up to 1.
         */
        get: operations["getChances"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/board.png": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a picture of the board
         * @description It is square, and shows the owners, buildings, mortgages, movers and cash, and whose move it is.
         */
        get: operations["getBoardPng"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/board.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the board as a drawing
         * @description The same picture as the PNG, at any size.
         */
        get: operations["getBoardSvg"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/games/{game_id}/board.txt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the position in words
         * @description A short briefing that is enough to choose a move from. It holds users' own text.
         */
        get: operations["getBoardText"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rulesets/{ruleset_id}/board.png": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a picture of a rule set's empty board
         * @description It is square, and shows the names, colours and prices.
         */
        get: operations["getRulesetPng"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rulesets/{ruleset_id}/board.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a rule set's empty board as a drawing
         * @description The same picture as the PNG, at any size.
         */
        get: operations["getRulesetSvg"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign in
         * @description As a new guest; as an app's user, with its key or with a token from its OpenID provider; or
         *     with a code from another device. An app's user is created when they first sign in. A user has
         *     20 sessions at most, and a new one ends the one that was used longest ago.
         */
        post: operations["signIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sessions/current": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Sign out
         * @description Ends the session whose token is sent.
         */
        delete: operations["signOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user_id}/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Sign a user out on every device
         * @description For the user, or their app. Their codes end too, a recovery code included.
         */
        delete: operations["signOutEverywhere"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/me/codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Get a code for another device
         * @description Whoever signs in with it is this user. It is good once, and for ten minutes. A guest may ask
         *     for a `lasting` one instead, with which to come back after losing their token.
         */
        post: operations["createSignInCode"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a user
         * @description Anybody may see their name and statistics, unless their app is private. They and their app
         *     see the rest too.
         */
        get: operations["getUser"];
        put?: never;
        post?: never;
        /**
         * Erase a user
         * @description For the user, or their app. It cannot be undone. Their sessions end at once, and their names,
         *     messages and ids then go from every game. Their sandboxes are deleted, and their rule sets
         *     forgotten. Everybody else's games and ratings stay whole.
         */
        delete: operations["eraseUser"];
        options?: never;
        head?: never;
        /**
         * Rename, mute or ban a user
         * @description A user may change their name. Their app's moderators may also mute and ban them, and their app
         *     may make them a moderator. A ban ends their sessions, takes them out of lobbies and resigns
         *     their games. An erased user can be muted or banned by the id in a report, and freed likewise.
         */
        patch: operations["updateUser"];
        trace?: never;
    };
    "/v1/users/{user_id}/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a user's games
         * @description For the user, or their app. Those in which they have a seat or are the host, newest first.
         */
        get: operations["listUserGames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/me/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the games that need the user, and their invitations
         * @description With `after` and `wait` it is a long poll, which answers when either list gains or loses a
         *     game, or the `decision` of one of its games changes.
         */
        get: operations["getInbox"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/me/rulesets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the rule sets that the user has posted
         * @description Each is kept for as long as it is in the list.
         */
        get: operations["listUserRulesets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/me/rulesets/{ruleset_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Forget a rule set
         * @description It leaves the user's list, if it is there. It is removed, unless a game or another list has it.
         */
        delete: operations["forgetRuleset"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/me/blocks/{user_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Block a user
         * @description They can then neither invite the caller nor join a table that the caller hosts. A front end
         *     should hide their chat. Quick match pays no heed.
         */
        put: operations["blockUser"];
        post?: never;
        /**
         * Unblock a user
         * @description It does nothing if they are not blocked.
         */
        delete: operations["unblockUser"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/leaderboards/{ruleset_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get a leaderboard
         * @description The users of one app by their rating in a rule set. It has those who have
         *     played five rated games of it, and nobody who is banned. A private app's is for its members.
         */
        get: operations["getLeaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/app/games": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List an app's games
         * @description Every one, listed or not, newest first. For its key or its moderators.
         */
        get: operations["listAppGames"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/app/games/{game_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get one of an app's games
         * @description Its summary with the tags, and for the app's key each seat's `external_id`. Another app's game
         *     is not found.
         */
        get: operations["getAppGame"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/app/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List or find an app's users
         * @description For its key or its moderators. Somebody is a user once they have signed in.
         */
        get: operations["findAppUser"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/app/reports": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the reports in an app's games
         * @description Each lasts 90 days, whatever becomes of its message, its game or its users. A moderator gets
         *     none from a game in which they had a seat.
         */
        get: operations["listReports"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/app/reports/{report_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Close a report
         * @description Or open it again. For the app's key or its moderators.
         */
        patch: operations["updateReport"];
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the server is alive
         * @description It answers whatever the state of the store.
         */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the server can take moves
         * @description It is a 503 while the store is down or full, and while the server is shutting down.
         */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Prometheus metrics
         * @description They are summed over all of this server's workers. It needs `PASSGO_METRICS_KEY`, or one of
         *     `PASSGO_API_KEYS`, which may also be sent as a bearer token.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/site": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the site's look, and its ways in
         * @description These are the settings of the server's own app. Anybody may read them.
         */
        get: operations["getSite"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/site/logo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get the site's logo
         * @description A PNG, JPEG, WebP or SVG picture. It is a 404 if the operator has set none.
         */
        get: operations["getSiteLogo"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description A page of actions. */
        ActionList: {
            /** @description The actions, in order. */
            items: components["schemas"]["LoggedAction"][];
            /** @description If there are more: pass it as `after`. */
            next?: number;
        };
        /** @description What came of an action. */
        ActionResult: {
            /** @description The action's number. */
            number: number;
            /** @description What happened, the bots' replies included. */
            events: components["schemas"]["GameEvent"][];
            /** @description The game afterwards. */
            game: components["schemas"]["Game"];
        };
        /** @description A game's summary, with what only its app may see. */
        AppGame: {
            /** @description The game's id. */
            id: string;
            /** @description The id of its rule set. */
            ruleset: string;
            /**
             * @description How far it has come.
             * @enum {string}
             */
            status: "lobby" | "playing" | "finished";
            /** @description As in the Game. */
            version: number;
            /**
             * Format: date-time
             * @description When it was created.
             */
            created_at: string;
            /** @description As in the Game. */
            listed: boolean;
            /** @description As in the Game. */
            sandbox: boolean;
            /** @description Its options. */
            options: components["schemas"]["GameOptions"];
            /** @description The players whom the game waits for, or who have an offer or a claim to answer. */
            attention: string[];
            /** @description While playing: what the game waits for. */
            turn?: components["schemas"]["Turn"];
            /** @description Once finished: who won. */
            result?: components["schemas"]["GameResult"];
            /** @description The table's name. It is users' text: show it as text. */
            name?: string;
            /** @description It seats no more, and starts when it is full. */
            table_size?: number;
            /** @description How many more may sit down: 0 once it has started. */
            free_seats?: number;
            /** @description Only `resign` is allowed, and bots, orders and the clock rest. */
            paused?: boolean;
            /** @description It changes its users' ratings. */
            rated?: boolean;
            /**
             * Format: date-time
             * @description When it began, if that was stored.
             */
            started_at?: string;
            /**
             * Format: date-time
             * @description When it ended, likewise.
             */
            finished_at?: string;
            /** @description In seat order. */
            players: components["schemas"]["AppPlayer"][];
            /** @description The app's own words for it. */
            tags: string[];
            /** @description The `seq` of its latest event. */
            last_event: number;
            /** @description The game that this table went on to. */
            rematch_id?: string;
        };
        /** @description A page of an app's games. */
        AppGameList: {
            /** @description The games, newest first. */
            items: components["schemas"]["AppGame"][];
            /** @description If there are more: pass it as `after`. */
            next?: string;
        };
        /** @description Who sits in a seat, as the app knows them. */
        AppPlayer: {
            /** @description The player's id. */
            id: string;
            /** @description The player's own text: show it as text. */
            name: string;
            /** @description The id of one of the rule set's movers. */
            mover: string;
            /**
             * @description The bot that plays the seat.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random";
            /** @description The id of the user who holds the seat. */
            user?: string;
            /** @description The app's own id of the user. */
            external_id?: string;
        };
        /** @description The buildings that the bank has left. */
        Bank: {
            /** @description How many cottages. */
            cottages: number;
            /** @description How many castles. */
            castles: number;
        };
        /** @description The buildings that the bank starts with. */
        BankDefinition: {
            /** @description 32 if left out. */
            cottages?: number;
            /** @description 12 if left out. */
            castles?: number;
        };
        /** @description Several actions, to be made together: either `actions` or `text`. */
        BatchRequest: {
            /** @description In order. */
            actions?: components["schemas"]["GameAction"][];
            /** @description Actions in notation, separated by `;`, such as `build orange 3; end`. */
            text?: string;
        };
        /** @description What came of a batch. */
        BatchResult: {
            /** @description How many of its actions were made. It ends at a die or a card. */
            count: number;
            /** @description What happened, the bots' replies included. */
            events: components["schemas"]["GameEvent"][];
            /** @description The game afterwards. */
            game: components["schemas"]["Game"];
        };
        /** @description Worked out for a player who leaves jail at once. Prisoners count on the jail's space. */
        BoardOdds: {
            /** @description In board order. */
            spaces: components["schemas"]["SpaceOdds"][];
            /** @description In the order of the Ruleset's. */
            groups: components["schemas"]["GroupOdds"][];
        };
        /** @description What a building is called. Its id and its fields in the API stay as they are. */
        BuildingWording: {
            /**
             * @description Which building.
             * @enum {string}
             */
            id: "cottage" | "castle" | "booth";
            /** @description With its article, as the object of a verb: `a house`. */
            a?: string;
            /** @description The singular: `house`. */
            one?: string;
            /** @description The plural: `houses`. */
            other?: string;
            /** @description This plural form of CLDR's, if the language has it. */
            zero?: string;
            /** @description This plural form of CLDR's, if the language has it. */
            two?: string;
            /** @description This plural form of CLDR's, if the language has it. */
            few?: string;
            /** @description This plural form of CLDR's, if the language has it. */
            many?: string;
        };
        /** @description A card of a deck. */
        Card: {
            /** @description Its id within the deck. */
            id: string;
            /** @description What it says. */
            text: string;
            /** @description How many of it the deck has. */
            copies: number;
            /** @description What it does. */
            effect: components["schemas"]["CardEffect"];
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
        };
        /** @description A card. */
        CardDefinition: {
            /** @description Its id within the deck. */
            id: string;
            /** @description What it says; else the server words its effect. It may hold `{space}`, `{amount}`, `{per_castle}`, `{steps}`, `{multiplier}`, `{group}`, `{cottage}`, `{castle}` and `{booth}`. */
            text?: string;
            /** @description What it does. */
            effect: components["schemas"]["CardEffect"];
            /** @description How many the deck has; else 1. */
            copies?: number;
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
        };
        /** @description What a card does. Each `type` takes its own fields, and no others. */
        CardEffect: {
            /**
             * @description What it does.
             * @enum {string}
             */
            type: "advance" | "forward" | "back" | "back_to" | "nearest_transport" | "nearest_power" | "go_to_jail" | "jail_free" | "collect" | "pay" | "collect_each" | "pay_each" | "repairs" | "free_booth" | "go_to_rest_rooms";
            /** @description The space to move to. */
            space?: number;
            /** @description How far to move. */
            steps?: number;
            /** @description The money; for `repairs`, for each cottage. */
            amount?: number;
            /** @description For `repairs`: the money for each castle. */
            per_castle?: number;
            /** @description The id of the group in which the booth goes. */
            group?: string;
            /** @description For `nearest_transport`; 2 if left out. */
            multiplier?: number;
        };
        /** @description What a card says. */
        CardWording: {
            /** @description Its id within the deck. */
            id: string;
            /** @description What it says; else the server words its effect. It may hold `{space}`, `{amount}`, `{per_castle}`, `{steps}`, `{multiplier}`, `{group}`, `{cottage}`, `{castle}` and `{booth}`. */
            text?: string;
        };
        /** @description Who is likely to win. */
        ChanceList: {
            /** @description In seat order. */
            items: components["schemas"]["PlayerChance"][];
        };
        /** @description Something to say with one tap. */
        ChatPhrase: {
            /** @description What a message's `phrase` is set to. */
            id: string;
            /** @description What it says. */
            text: string;
        };
        /** @description One of the words that a field may hold. */
        Choice: {
            /** @description The word. */
            id: string;
            /** @description What it means. */
            description: string;
        };
        /** @description The kind of code. */
        CodeRequest: {
            /** @description For a guest: a long recovery code, good until it is replaced or all sessions are ended. */
            lasting?: boolean;
        };
        /** @description A new game. */
        CreateGameRequest: {
            /** @description The id of a rule set: a built-in one, or one that was posted. */
            ruleset: string;
            /** @description Players to seat at once, as `p1`, `p2`... */
            players?: components["schemas"]["SeatRequest"][];
            /** @description Start at once, with no lobby. */
            start?: boolean;
            /** @description Show the game in the public list, and let anyone join it. */
            listed?: boolean;
            /** @description Those that differ from the defaults. */
            options?: components["schemas"]["GameOptionsRequest"];
            /** @description Makes it a sandbox. Needs `start`. */
            setup?: components["schemas"]["GameSetup"];
            /** @description Only with an app's key: its own words to find the game by. */
            tags?: string[];
            /** @description A name for the table. */
            name?: string;
            /** @description It seats no more, and starts when it is full. */
            table_size?: number;
            /** @description With `table_size`: bots take the empty seats this long after somebody first sat down. */
            fill_after_seconds?: number;
            /** @description Only with an app's key. The game changes its users' ratings, and has no option but a language, chat and a clock. */
            rated?: boolean;
        };
        /** @description A new game, and the secrets that are shown only here. */
        CreatedGame: {
            /** @description The game. */
            game: components["schemas"]["Game"];
            /** @description Runs the table, but plays no seat. A user gets their own back. */
            host_token: string;
            /** @description Lets others sit down. */
            join_code: string;
            /** @description One for each player. */
            seats: components["schemas"]["SeatToken"][];
        };
        /** @description A payment that waits for its money. It is made as soon as the cash is there. */
        Debt: {
            /** @description Who owes. */
            debtor: string;
            /** @description Who is owed: a player, `bank` or `pot`. */
            creditor: string;
            /** @description The whole debt. */
            amount: number;
            /** @description What the debtor has still to raise. */
            shortfall: number;
        };
        /** @description A deck's cards, which says nothing of their order in a game. */
        Deck: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name: string;
            /** @description Its cards. */
            cards: components["schemas"]["Card"][];
        };
        /** @description A deck, of 100 cards at most. */
        DeckDefinition: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name?: string;
            /** @description Its cards, which replace the base's. */
            cards?: components["schemas"]["CardDefinition"][];
        };
        /** @description Cards to lay on top of a deck. */
        DeckSetup: {
            /** @description The deck. */
            id: string;
            /** @description Card ids, the first to be drawn first. */
            top?: string[];
        };
        /** @description A deck's name, and what its cards say. */
        DeckWording: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name?: string;
            /** @description Its cards. */
            cards?: components["schemas"]["CardWording"][];
        };
        /** @description How a game is played. A rule set's `option_fields` say which of these it offers. */
        DefaultOptions: {
            /** @description What each player starts with. */
            starting_cash?: number;
            /** @description After this many rounds the richest player wins. */
            max_rounds?: number;
            /** @description How long a bot pauses before each move, in milliseconds. */
            bot_delay_ms?: number;
            /** @description Seconds for each decision, after which the server makes it. No clock if left out. */
            turn_seconds?: number;
            /**
             * @description Whether owners must ask for their rent.
             * @enum {string}
             */
            rent?: "automatic" | "claimed";
            /** @description Taxes and fines pile up in a pot. */
            free_parking_jackpot?: boolean;
            /** @description Landing exactly on Go pays double. */
            double_go?: boolean;
            /** @description An unwanted deed stays with the bank. */
            no_auctions?: boolean;
            /** @description The bank pays the rent where Tinker Bell stands. */
            tinker_bell?: boolean;
            /** @description An owner who is in jail collects no rent. */
            no_rent_in_jail?: boolean;
            /** @description Nobody buys or bids before they have been round the board once. */
            lap_before_buying?: boolean;
            /** @description What the bank pays for rolling two ones. */
            snake_eyes_bonus?: number;
            /** @description What the bank puts in the pot at the start, and whenever the pot is taken. */
            pot_start?: number;
            /** @description The sites of a colour may be built on in any order. */
            uneven_building?: boolean;
            /** @description Each bid must beat the one before it by at least this much. */
            min_raise?: number;
            /** @description After their first lap, players roll a third die that moves them further. */
            speed_die?: boolean;
            /** @description How many deeds each player is dealt at the start. */
            dealt_deeds?: number;
            /** @description Players pay the price of each deed that they are dealt. */
            pay_for_dealt_deeds?: boolean;
            /** @description A castle comes after three cottages, and not after four. */
            quick_castles?: boolean;
            /** @description Once this many players are out, the richest of the others wins. */
            end_after_bankruptcies?: number;
            /** @description After this many minutes the round is played to its end, and the richest wins. */
            max_minutes?: number;
            /** @description The language in which the game is told. */
            language?: string;
            /** @description Players may take back a move, unless it involved luck. */
            undo?: boolean;
            /** @description Players may send each other messages. */
            chat?: boolean;
            /** @description Seconds that the game waits for a player before the host may seat a bot for them. */
            stand_in_seconds?: number;
        };
        /** @description Something that is legal, and probably a slip. */
        DefinitionWarning: {
            /** @description Its path in what was posted, or the list that it would be in. */
            field: string;
            /**
             * @description What kind of slip.
             * @enum {string}
             */
            code: "falling_rents" | "odd_price" | "repeated_name" | "stale_translation" | "garbled_text" | "mixed_languages";
            /** @description A sentence for the designer. Show it as text. */
            text: string;
        };
        /** @description Who was erased. The server keeps neither id once this has been delivered. */
        ErasedUser: {
            /** @description Their public id. */
            user: string;
            /** @description The app's own id of them. A guest has none. */
            external_id?: string;
        };
        /** @description A page of events. */
        EventList: {
            /** @description The events, in order. */
            items: components["schemas"]["GameEvent"][];
            /** @description If there are more: pass it as `after`. */
            next?: number;
        };
        /** @description What shows that the dice were not chosen. */
        Fairness: {
            /** @description The hex SHA-256 of the seed's UTF-8 text, public from creation. */
            commitment: string;
            /** @description What players added on joining, in seat order. */
            entropy: string[];
            /** @description Once finished: the secret behind the dice and the decks. */
            seed?: string;
        };
        /** @description What is wrong with one field. */
        FieldError: {
            /** @description Its path, such as `players[0].name`; or a parameter or header. */
            field: string;
            /** @description What is wrong with it. */
            message: string;
            /** @description For a definition: the same for a designer, in the reader's language. Show it as text. */
            text?: string;
        };
        /** @description The moment to play on from. */
        ForkGameRequest: {
            /** @description After this action; else the game as it is now. */
            at_action?: number;
        };
        /** @description A game. It is the same for everybody: it is played face up. */
        Game: {
            /** @description Unguessable, and all that it takes to read a game that is not private. */
            id: string;
            /** @description The id of its rule set. */
            ruleset: string;
            /**
             * @description How far it has come.
             * @enum {string}
             */
            status: "lobby" | "playing" | "finished";
            /** @description Rises by one with each write, which may hold several bots' actions. */
            version: number;
            /** @description The number of its latest action; 0 before the first. */
            last_action: number;
            /** @description The `seq` of its latest event. */
            last_event: number;
            /**
             * Format: date-time
             * @description When it was created.
             */
            created_at: string;
            /** @description Whether it is in the public list, and anyone may join. */
            listed: boolean;
            /** @description Whether it began from a setup or a fork. */
            sandbox: boolean;
            /** @description Its options, defaults included. */
            options: components["schemas"]["GameOptions"];
            /** @description What shows that the dice were not chosen. */
            fairness: components["schemas"]["Fairness"];
            /** @description The players whom the game waits for, or who have an offer or a claim to answer. */
            attention: string[];
            /**
             * Format: date-time
             * @description When it is removed, unless it changes first. Absent if it is kept.
             */
            expires_at?: string;
            /** @description The game that this table went on to. */
            rematch_id?: string;
            /** @description The table's name. It is users' text: show it as text. */
            name?: string;
            /** @description It seats no more, and starts when it is full. */
            table_size?: number;
            /** @description How many more may sit down: 0 once it has started. */
            free_seats?: number;
            /** @description Only `resign` is allowed, and bots, orders and the clock rest. */
            paused?: boolean;
            /** @description In a rematch's lobby, and in a listed lobby whose host has gone. */
            any_seat_may_start?: boolean;
            /** @description It changes its users' ratings. */
            rated?: boolean;
            /** @description The id of the user who is its host. */
            host_user?: string;
            /** @description In a rematch's lobby: the names of those who have yet to come back. */
            expected?: string[];
            /**
             * Format: date-time
             * @description With `fill_after_seconds`, in the lobby: when bots take the free seats.
             */
            fills_at?: string;
            /**
             * Format: date-time
             * @description With `max_minutes`: when the round under way becomes the last. A pause has none.
             */
            ends_at?: string;
            /** @description While playing: what the game waits for. */
            turn?: components["schemas"]["Turn"];
            /** @description In seat order. */
            players: components["schemas"]["GamePlayer"][];
            /** @description The owned spaces, in board order. */
            properties: components["schemas"]["OwnedProperty"][];
            /** @description In the phase `auction`. */
            auction?: components["schemas"]["GameAuction"];
            /** @description In the phase `debt`. */
            debt?: components["schemas"]["Debt"];
            /** @description The open offers. */
            trades: components["schemas"]["Trade"][];
            /** @description The open claims, with `rent: claimed`. */
            rent_claims: components["schemas"]["RentClaim"][];
            /** @description Classic rules: the bank's buildings. */
            bank?: components["schemas"]["Bank"];
            /** @description Where an option leaves some out: the values that `buildings` can have. */
            building_levels?: number[];
            /** @description Junior's loose change, or the Free Parking jackpot. */
            pot?: number;
            /** @description Where Tinker Bell stands, if she plays. */
            tinker_bell_space?: number;
            /** @description Once finished: who won. */
            result?: components["schemas"]["GameResult"];
        };
        /** @description Something that a player does. Each `type` takes `decision` and its own fields, no others. */
        GameAction: {
            /**
             * @description What to do.
             * @enum {string}
             */
            type: "roll" | "use_jail_card" | "pay_fine" | "end_turn" | "buy" | "decline" | "pass" | "bid" | "move_to" | "place_booth" | "keep_mortgage" | "declare_bankruptcy" | "claim_rent" | "accept_trade" | "reject_trade" | "build" | "unmortgage" | "mortgage" | "sell_building" | "sell_group" | "propose_trade" | "resign" | "undo";
            /** @description Refuse the action unless `turn.decision` is still this. */
            decision?: number;
        } & ({
            /** @enum {unknown} */
            type: "roll";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "use_jail_card";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "pay_fine";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "end_turn";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "buy";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "decline";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "pass";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "bid";
            /** @description The space that it is about. */
            space: number;
            /** @description The bid. */
            amount: number;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "move_to";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "place_booth";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "keep_mortgage";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "declare_bankruptcy";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "claim_rent";
            space?: never;
            amount?: never;
            /** @description An open rent claim's id. */
            claim: string;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "accept_trade";
            space?: never;
            amount?: never;
            claim?: never;
            /** @description An open offer's id. */
            trade: string;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "reject_trade";
            space?: never;
            amount?: never;
            claim?: never;
            /** @description An open offer's id. */
            trade: string;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "build";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "unmortgage";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "mortgage";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "sell_building";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "sell_group";
            /** @description The space that it is about. */
            space: number;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "propose_trade";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            /** @description The player to whom the offer is made. */
            to: string;
            /** @description What the proposer gives. */
            give?: components["schemas"]["TradeGoods"];
            /** @description What the proposer receives. */
            receive?: components["schemas"]["TradeGoods"];
            /** @description Between debtor and creditor: the trade cancels the debt. */
            settles_debt?: boolean;
            /** @description An open offer, which this one turns down. */
            replaces?: string;
        } | {
            /** @enum {unknown} */
            type: "resign";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        } | {
            /** @enum {unknown} */
            type: "undo";
            space?: never;
            amount?: never;
            claim?: never;
            trade?: never;
            to?: never;
            give?: never;
            receive?: never;
            settles_debt?: never;
            replaces?: never;
        });
        /** @description The auction in progress. */
        GameAuction: {
            /** @description The deed on sale. */
            space: number;
            /** @description The players who have left the auction. */
            passed: string[];
            /** @description The bid to beat. */
            high_bid?: number;
            /** @description Who made it. */
            high_bidder?: string;
        };
        /** @description Something that happened. `paid` and `moved` add up to everybody's cash and place. */
        GameEvent: {
            /** @description Counts from 1, with no gap. */
            seq: number;
            /** @description The latest action at the time; 0 before the first. */
            action_number: number;
            /**
             * Format: date-time
             * @description When it happened.
             */
            at: string;
            /**
             * @description What happened.
             * @enum {string}
             */
            type: "auction_passed" | "auction_restarted" | "auction_started" | "auction_unsold" | "auction_won" | "bid_placed" | "booth_placed" | "booth_removed" | "buildings_removed" | "built" | "card_drawn" | "debt_cancelled" | "debt_opened" | "deed_bought" | "deed_dealt" | "deed_declined" | "deed_transferred" | "game_created" | "game_finished" | "game_started" | "jail_card_transferred" | "jailed" | "last_round" | "left_jail" | "message_removed" | "mortgage_kept" | "mortgaged" | "moved" | "paid" | "paused" | "player_changed" | "player_joined" | "player_left" | "player_muted" | "player_unmuted" | "rematch_created" | "rent_claim_lapsed" | "rent_claim_opened" | "rent_claimed" | "reservation_cancelled" | "resigned" | "resumed" | "rolled" | "said" | "stayed_in_jail" | "table_changed" | "tinker_bell_flew" | "token_replaced" | "trade_accepted" | "trade_lapsed" | "trade_proposed" | "trade_rejected" | "turn_started" | "undone" | "unmortgaged" | "user_erased" | "went_bankrupt";
            /** @description A sentence that tells it. It holds users' own text: show it as text. */
            text: string;
            /**
             * @description Who made the action or change that led to it, if not its player.
             * @enum {string}
             */
            by?: "player" | "host" | "bot" | "clock" | "order" | "app";
        } & ({
            /** @enum {unknown} */
            type: "auction_passed";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "auction_restarted";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "auction_started";
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "auction_unsold";
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "auction_won";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
            /** @description The money. */
            amount: number;
        } | {
            /** @enum {unknown} */
            type: "bid_placed";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
            /** @description The money. */
            amount: number;
        } | {
            /** @enum {unknown} */
            type: "booth_placed";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "booth_removed";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "buildings_removed";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
            /** @description What stands on the site now: 5 is a castle. */
            buildings: number;
        } | {
            /** @enum {unknown} */
            type: "built";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
            /** @description What stands on the site now: 5 is a castle. */
            buildings: number;
        } | {
            /** @enum {unknown} */
            type: "card_drawn";
            /** @description The player that it is about. */
            player: string;
            /** @description A deck's id. */
            deck: string;
            /** @description A card's id within its deck. */
            card: string;
            /**
             * @description Junior: why a free booth cannot be placed.
             * @enum {string}
             */
            obstacle?: "no_booth_left" | "group_taken";
        } | {
            /** @enum {unknown} */
            type: "debt_cancelled";
            /** @description Who pays: a player, `bank` or `pot`. */
            payer: string;
            /** @description Who is paid: a player, `bank` or `pot`. */
            payee: string;
            /** @description The money. */
            amount: number;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
            /** @description The space that it is about. */
            space?: number;
        } | {
            /** @enum {unknown} */
            type: "debt_opened";
            /** @description Who pays: a player, `bank` or `pot`. */
            payer: string;
            /** @description Who is paid: a player, `bank` or `pot`. */
            payee: string;
            /** @description The money. */
            amount: number;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
            /** @description The space that it is about. */
            space?: number;
        } | {
            /** @enum {unknown} */
            type: "deed_bought";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
            /** @description The money. */
            amount: number;
        } | {
            /** @enum {unknown} */
            type: "deed_dealt";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
            /** @description The money. */
            amount?: number;
        } | {
            /** @enum {unknown} */
            type: "deed_declined";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "deed_transferred";
            /** @description The player that it is about. */
            player: string;
            /** @description Who receives an offer, a deed or a card: a player or `bank`. */
            to: string;
            /** @description The space that it is about. */
            space: number;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
        } | {
            /** @enum {unknown} */
            type: "game_created";
        } | {
            /** @enum {unknown} */
            type: "game_finished";
            /** @description The players who won. */
            winners: string[];
            /**
             * @description Why the game ended.
             * @enum {string}
             */
            ending: "last_player" | "out_of_money" | "round_limit" | "bankruptcies" | "time_up";
            /** @description Junior: the player who ran out of money. */
            broke?: string;
            /** @description The game reached 50,000 actions. */
            out_of_actions?: boolean;
        } | {
            /** @enum {unknown} */
            type: "game_started";
            /** @description The game began from another game's position. */
            forked?: boolean;
        } | {
            /** @enum {unknown} */
            type: "jail_card_transferred";
            /** @description The player that it is about. */
            player: string;
            /** @description Who receives an offer, a deed or a card: a player or `bank`. */
            to: string;
            /** @description A deck's id. */
            deck: string;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
        } | {
            /** @enum {unknown} */
            type: "jailed";
            /** @description The player that it is about. */
            player: string;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
        } | {
            /** @enum {unknown} */
            type: "last_round";
            /** @description The round, from 1. */
            round: number;
        } | {
            /** @enum {unknown} */
            type: "left_jail";
            /** @description The player that it is about. */
            player: string;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
            /** @description It followed a third miss in jail, and was not a choice. */
            forced?: boolean;
        } | {
            /** @enum {unknown} */
            type: "message_removed";
            /** @description The `seq` of the message that was removed. */
            message_seq: number;
        } | {
            /** @enum {unknown} */
            type: "mortgage_kept";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "mortgaged";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "moved";
            /** @description The player that it is about. */
            player: string;
            /** @description Where a move began. */
            from_space: number;
            /** @description The space that it is about. */
            space: number;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
            /** @description Spaces walked, negative for going back. */
            steps?: number;
        } | {
            /** @enum {unknown} */
            type: "paid";
            /** @description Who pays: a player, `bank` or `pot`. */
            payer: string;
            /** @description Who is paid: a player, `bank` or `pot`. */
            payee: string;
            /** @description The money. */
            amount: number;
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
            /** @description The space that it is about. */
            space?: number;
            /** @description Junior: the whole sum, where `amount` is only a part. */
            owed?: number;
            /** @description The player whose landing the rent is for. */
            visitor?: string;
            /** @description It followed a third miss in jail, and was not a choice. */
            forced?: boolean;
        } | {
            /** @enum {unknown} */
            type: "paused";
        } | {
            /** @enum {unknown} */
            type: "player_changed";
            /** @description The player that it is about. */
            player: string;
            /** @description The player's name. */
            name: string;
            /** @description The player's mover. */
            mover: string;
            /**
             * @description The bot that plays the seat.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random";
            /** @description What changed about the seat. */
            changes: ("name" | "mover" | "bot")[];
            /** @description The player's name until now. */
            former_name?: string;
        } | {
            /** @enum {unknown} */
            type: "player_joined";
            /** @description The player that it is about. */
            player: string;
            /** @description The player's name. */
            name: string;
            /** @description The player's mover. */
            mover: string;
            /**
             * @description The bot that plays the seat.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random";
        } | {
            /** @enum {unknown} */
            type: "player_left";
            /** @description The player that it is about. */
            player: string;
        } | {
            /** @enum {unknown} */
            type: "player_muted";
            /** @description The player that it is about. */
            player: string;
        } | {
            /** @enum {unknown} */
            type: "player_unmuted";
            /** @description The player that it is about. */
            player: string;
        } | {
            /** @enum {unknown} */
            type: "rematch_created";
            /** @description The player that it is about. */
            player?: string;
        } | {
            /** @enum {unknown} */
            type: "rent_claim_lapsed";
            /** @description A rent claim's id. */
            claim: string;
            /** @description The player to whom rent was due. */
            owner: string;
            /** @description The player whose landing the rent is for. */
            visitor: string;
        } | {
            /** @enum {unknown} */
            type: "rent_claim_opened";
            /** @description A rent claim's id. */
            claim: string;
            /** @description Who pays: a player, `bank` or `pot`. */
            payer: string;
            /** @description Who is paid: a player, `bank` or `pot`. */
            payee: string;
            /** @description The space that it is about. */
            space: number;
            /** @description The money. */
            amount: number;
        } | {
            /** @enum {unknown} */
            type: "rent_claimed";
            /** @description The player that it is about. */
            player: string;
            /** @description A rent claim's id. */
            claim: string;
            /** @description The player whose landing the rent is for. */
            visitor: string;
        } | {
            /** @enum {unknown} */
            type: "reservation_cancelled";
        } | {
            /** @enum {unknown} */
            type: "resigned";
            /** @description The player that it is about. */
            player: string;
        } | {
            /** @enum {unknown} */
            type: "resumed";
        } | {
            /** @enum {unknown} */
            type: "rolled";
            /** @description The player that it is about. */
            player: string;
            /** @description The faces rolled. */
            dice: number[];
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
            /**
             * @description What the speed die showed, if it was rolled.
             * @enum {string}
             */
            speed_die?: "1" | "2" | "3" | "onward" | "bus";
        } | {
            /** @enum {unknown} */
            type: "said";
            /** @description The player that it is about. */
            player: string;
            /** @description What was said. It is a player's own text. */
            message?: string;
            /** @description The id of the phrase that `message` is. */
            phrase?: string;
            /** @description The message has been removed. */
            removed?: boolean;
            /** @description The message is for the table, and the reader is not at it. */
            private?: boolean;
        } | {
            /** @enum {unknown} */
            type: "stayed_in_jail";
            /** @description The player that it is about. */
            player: string;
        } | {
            /** @enum {unknown} */
            type: "table_changed";
        } | {
            /** @enum {unknown} */
            type: "tinker_bell_flew";
            /** @description Where a move began. */
            from_space: number;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "token_replaced";
            /** @description The player that it is about. */
            player: string;
        } | {
            /** @enum {unknown} */
            type: "trade_accepted";
            /** @description The player that it is about. */
            player: string;
            /** @description An offer's id. */
            trade: string;
            /** @description The player who made the offer. */
            proposer: string;
        } | {
            /** @enum {unknown} */
            type: "trade_lapsed";
            /** @description An offer's id. */
            trade: string;
            /** @description The player who made the offer. */
            proposer: string;
            /** @description The player to whom the offer was made. */
            partner: string;
        } | {
            /** @enum {unknown} */
            type: "trade_proposed";
            /** @description The player that it is about. */
            player: string;
            /** @description Who receives an offer, a deed or a card: a player or `bank`. */
            to: string;
            /** @description An offer's id. */
            trade: string;
            /** @description What the proposer would give. */
            give: components["schemas"]["TradeGoods"];
            /** @description What the proposer would receive. */
            receive: components["schemas"]["TradeGoods"];
            /** @description The offer would cancel the debt between the two. */
            settles_debt?: boolean;
        } | {
            /** @enum {unknown} */
            type: "trade_rejected";
            /** @description The player that it is about. */
            player: string;
            /** @description An offer's id. */
            trade: string;
            /** @description The player who made the offer. */
            proposer: string;
            /** @description The player to whom the offer was made. */
            partner: string;
        } | {
            /** @enum {unknown} */
            type: "turn_started";
            /** @description The player that it is about. */
            player: string;
            /** @description The round, from 1. */
            round: number;
        } | {
            /** @enum {unknown} */
            type: "undone";
            /** @description The player that it is about. */
            player: string;
        } | {
            /** @enum {unknown} */
            type: "unmortgaged";
            /** @description The player that it is about. */
            player: string;
            /** @description The space that it is about. */
            space: number;
        } | {
            /** @enum {unknown} */
            type: "user_erased";
        } | {
            /** @enum {unknown} */
            type: "went_bankrupt";
            /** @description The player that it is about. */
            player: string;
            /** @description Who receives an offer, a deed or a card: a player or `bank`. */
            to: string;
        });
        /** @description A page of games. */
        GameList: {
            /** @description The games. */
            items: components["schemas"]["GameSummary"][];
            /** @description If there are more: pass it as `after`. */
            next?: string;
        };
        /** @description How a game is played. A rule set's `option_fields` say which of these it offers. */
        GameOptions: {
            /** @description What each player starts with. */
            starting_cash: number;
            /** @description After this many rounds the richest player wins. */
            max_rounds: number;
            /** @description How long a bot pauses before each move, in milliseconds. */
            bot_delay_ms: number;
            /** @description Seconds for each decision, after which the server makes it. No clock if left out. */
            turn_seconds?: number;
            /**
             * @description Whether owners must ask for their rent.
             * @enum {string}
             */
            rent?: "automatic" | "claimed";
            /** @description Taxes and fines pile up in a pot. */
            free_parking_jackpot?: boolean;
            /** @description Landing exactly on Go pays double. */
            double_go?: boolean;
            /** @description An unwanted deed stays with the bank. */
            no_auctions?: boolean;
            /** @description The bank pays the rent where Tinker Bell stands. */
            tinker_bell?: boolean;
            /** @description An owner who is in jail collects no rent. */
            no_rent_in_jail?: boolean;
            /** @description Nobody buys or bids before they have been round the board once. */
            lap_before_buying?: boolean;
            /** @description What the bank pays for rolling two ones. */
            snake_eyes_bonus?: number;
            /** @description What the bank puts in the pot at the start, and whenever the pot is taken. */
            pot_start?: number;
            /** @description The sites of a colour may be built on in any order. */
            uneven_building?: boolean;
            /** @description Each bid must beat the one before it by at least this much. */
            min_raise?: number;
            /** @description After their first lap, players roll a third die that moves them further. */
            speed_die?: boolean;
            /** @description How many deeds each player is dealt at the start. */
            dealt_deeds?: number;
            /** @description Players pay the price of each deed that they are dealt. */
            pay_for_dealt_deeds?: boolean;
            /** @description A castle comes after three cottages, and not after four. */
            quick_castles?: boolean;
            /** @description Once this many players are out, the richest of the others wins. */
            end_after_bankruptcies?: number;
            /** @description After this many minutes the round is played to its end, and the richest wins. */
            max_minutes?: number;
            /** @description The language in which the game is told. */
            language?: string;
            /** @description Players may take back a move, unless it involved luck. */
            undo?: boolean;
            /** @description Players may send each other messages. */
            chat?: boolean;
            /** @description Seconds that the game waits for a player before the host may seat a bot for them. */
            stand_in_seconds?: number;
        };
        /** @description How a game is played. A rule set's `option_fields` say which of these it offers. */
        GameOptionsRequest: {
            /** @description What each player starts with. */
            starting_cash?: number;
            /** @description After this many rounds the richest player wins. */
            max_rounds?: number;
            /** @description How long a bot pauses before each move, in milliseconds. */
            bot_delay_ms?: number;
            /** @description Seconds for each decision, after which the server makes it. No clock if left out. */
            turn_seconds?: number;
            /**
             * @description Whether owners must ask for their rent.
             * @enum {string}
             */
            rent?: "automatic" | "claimed";
            /** @description Taxes and fines pile up in a pot. */
            free_parking_jackpot?: boolean;
            /** @description Landing exactly on Go pays double. */
            double_go?: boolean;
            /** @description An unwanted deed stays with the bank. */
            no_auctions?: boolean;
            /** @description The bank pays the rent where Tinker Bell stands. */
            tinker_bell?: boolean;
            /** @description An owner who is in jail collects no rent. */
            no_rent_in_jail?: boolean;
            /** @description Nobody buys or bids before they have been round the board once. */
            lap_before_buying?: boolean;
            /** @description What the bank pays for rolling two ones. */
            snake_eyes_bonus?: number;
            /** @description What the bank puts in the pot at the start, and whenever the pot is taken. */
            pot_start?: number;
            /** @description The sites of a colour may be built on in any order. */
            uneven_building?: boolean;
            /** @description Each bid must beat the one before it by at least this much. */
            min_raise?: number;
            /** @description After their first lap, players roll a third die that moves them further. */
            speed_die?: boolean;
            /** @description How many deeds each player is dealt at the start. */
            dealt_deeds?: number;
            /** @description Players pay the price of each deed that they are dealt. */
            pay_for_dealt_deeds?: boolean;
            /** @description A castle comes after three cottages, and not after four. */
            quick_castles?: boolean;
            /** @description Once this many players are out, the richest of the others wins. */
            end_after_bankruptcies?: number;
            /** @description After this many minutes the round is played to its end, and the richest wins. */
            max_minutes?: number;
            /** @description The language in which the game is told. */
            language?: string;
            /** @description Players may take back a move, unless it involved luck. */
            undo?: boolean;
            /** @description Players may send each other messages. */
            chat?: boolean;
            /** @description Seconds that the game waits for a player before the host may seat a bot for them. */
            stand_in_seconds?: number;
        };
        /** @description A seat at the table. */
        GamePlayer: {
            /** @description `p1`, `p2`... in the order of sitting down. Never reused. */
            id: string;
            /** @description The player's own text: show it as text. */
            name: string;
            /** @description The id of one of the rule set's movers. */
            mover: string;
            /**
             * @description The bot that plays the seat.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random";
            /** @description The id of the user who holds the seat. */
            user?: string;
            /** @description The seat has been muted, and can neither chat nor take a name. */
            muted?: boolean;
            /** @description In a rated game: as it was at the start. */
            rating?: number;
            /** @description Once a rated game is over: what it added. */
            rating_change?: number;
            /** @description Money in hand. */
            cash: number;
            /** @description The space that the mover stands on. */
            position: number;
            /** @description Whether the player went bankrupt or resigned. */
            out: boolean;
            /** @description What counts at the round limit. */
            net_worth: number;
            /** @description Classic rules: in jail, not just visiting. */
            in_jail?: boolean;
            /** @description Classic rules: tries for a double missed so far. */
            jail_turns?: number;
            /** @description Classic rules: the deck of each jail card that they hold. */
            jail_cards?: string[];
            /** @description With `speed_die` or `lap_before_buying`: whether they have passed Go. */
            lapped?: boolean;
            /** @description Classic rules: the players to whom they may propose a trade now. */
            trade_partners?: string[];
            /** @description Junior: ticket booths not yet on the board. */
            booths_left?: number;
            /** @description All that they may do now, but for `resign`, `propose_trade` and bids above the lowest. */
            legal_actions: components["schemas"]["LegalAction"][];
        };
        /** @description All that it takes to replay a finished game, and to check it with `passgo verify`. */
        GameRecord: {
            /** @description The version of this layout. */
            format: number;
            /** @description The game's id. */
            id: string;
            /** @description The id of its rule set. */
            ruleset: string;
            /** @description The revision of the rules that played it. */
            rules_revision: number;
            /** @description Its options. */
            options: components["schemas"]["GameOptions"];
            /** @description Who sat where at the start. */
            players: components["schemas"]["PlayerSummary"][];
            /** @description The commitment, the entropy and the seed. */
            fairness: components["schemas"]["Fairness"];
            /** @description How it ended. */
            result: components["schemas"]["GameResult"];
            /** @description A sandbox's setup. */
            setup?: components["schemas"]["GameSetup"];
            /** @description The public position at which a fork began. Opaque. */
            position?: string;
            /** @description Its rule set, unless that is built in. */
            definition?: components["schemas"]["RulesetDefinition"];
            /** @description Every action. */
            actions: components["schemas"]["LoggedAction"][];
            /** @description Every event. */
            events: components["schemas"]["GameEvent"][];
        };
        /** @description How the game ended. */
        GameResult: {
            /** @description More than one when they tie. */
            winners: string[];
            /**
             * @description Why it ended.
             * @enum {string}
             */
            reason: "last_player" | "out_of_money" | "round_limit" | "bankruptcies" | "time_up";
            /** @description Every player, best first. */
            standings: components["schemas"]["Standing"][];
        };
        /** @description Sets the table for a sandbox game. It must be a position that play could reach. */
        GameSetup: {
            /** @description Any text: the same seed gives the same dice and decks. */
            seed?: string;
            /** @description Who starts, if not `p1`. */
            first?: string;
            /** @description Single faces, used in order before the seed's. */
            dice?: number[];
            /** @description What is in the pot: Junior's loose change, or the jackpot. */
            pot?: number;
            /** @description Stacked decks. */
            decks?: components["schemas"]["DeckSetup"][];
            /** @description Players who start otherwise than usual. */
            players?: components["schemas"]["PlayerSetup"][];
            /** @description What is owned. */
            properties?: components["schemas"]["PropertySetup"][];
            /** @description Faces of the speed die, used in order before the seed's. */
            speed_dice?: ("1" | "2" | "3" | "onward" | "bus")[];
        };
        /** @description Enough of a game for a list. */
        GameSummary: {
            /** @description The game's id. */
            id: string;
            /** @description The id of its rule set. */
            ruleset: string;
            /**
             * @description How far it has come.
             * @enum {string}
             */
            status: "lobby" | "playing" | "finished";
            /** @description As in the Game. */
            version: number;
            /**
             * Format: date-time
             * @description When it was created.
             */
            created_at: string;
            /** @description As in the Game. */
            listed: boolean;
            /** @description As in the Game. */
            sandbox: boolean;
            /** @description Its options. */
            options: components["schemas"]["GameOptions"];
            /** @description In seat order. */
            players: components["schemas"]["PlayerSummary"][];
            /** @description The players whom the game waits for, or who have an offer or a claim to answer. */
            attention: string[];
            /** @description While playing: what the game waits for. */
            turn?: components["schemas"]["Turn"];
            /** @description Once finished: who won. */
            result?: components["schemas"]["GameResult"];
            /** @description The table's name. It is users' text: show it as text. */
            name?: string;
            /** @description It seats no more, and starts when it is full. */
            table_size?: number;
            /** @description How many more may sit down: 0 once it has started. */
            free_seats?: number;
            /** @description Only `resign` is allowed, and bots, orders and the clock rest. */
            paused?: boolean;
            /** @description It changes its users' ratings. */
            rated?: boolean;
            /**
             * Format: date-time
             * @description When it began, if that was stored.
             */
            started_at?: string;
            /**
             * Format: date-time
             * @description When it ended, likewise.
             */
            finished_at?: string;
        };
        /** @description Spaces of one type that belong together. A colour has 2 to 4 sites or amusements. */
        GroupDefinition: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name?: string;
            /** @description `#rrggbb`; else one is chosen. */
            color?: string;
        };
        /** @description What a group earns. */
        GroupOdds: {
            /** @description The group. */
            id: string;
            /** @description Its name. */
            name: string;
            /** @description From bare to castles. Only sites have more than one. */
            levels: components["schemas"]["LevelOdds"][];
        };
        /** @description All is well. */
        Health: {
            /** @description `ok`. */
            status: string;
        };
        /** @description What `expert` would do. */
        Hint: {
            /** @description Accepted if posted as it stands. */
            action: components["schemas"]["GameAction"];
            /** @description A button's text. For a trade, it states the terms. */
            label: string;
            /** @description How it compares with the best other choice, and why. */
            reason: string;
            /** @description The same action as text for a batch. */
            notation: string;
        };
        /** @description What awaits a user. Each list has the newest 100. */
        Inbox: {
            /** @description Pass it as `after`, to wait for a change. */
            cursor: string;
            /** @description Those whose `attention` has a seat of theirs. */
            games: components["schemas"]["UserGame"][];
            /** @description The lobbies that they may join with no code. */
            invitations: components["schemas"]["UserGame"][];
        };
        /** @description A user who may join with no code. */
        Invitation: {
            /** @description Their id. */
            user: string;
        };
        /** @description Whom to invite. */
        InvitationRequest: {
            /** @description The user's id. */
            user: string;
        };
        /** @description A seat's new token. */
        IssuedToken: {
            /** @description Plays the seat. Keep it: it is shown only here. */
            token: string;
        };
        /** @description A player who sits down in the lobby. */
        JoinGameRequest: {
            /** @description Any script, with no control characters. Only a user may leave it out. */
            name?: string;
            /** @description One of the rule set's movers; else the first free. */
            mover?: string;
            /**
             * @description Has a bot play the seat; `none` is a person. Only the host may ask for one.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random" | "none";
            /** @description Only with an app's key: its own id of the user. */
            external_id?: string;
            /** @description With a user's token: the seat is theirs. In joining, it always is. */
            me?: boolean;
            /** @description Any text. It is public, and is mixed into the dice so that the server cannot choose them. */
            entropy?: string;
            /** @description Needed unless the game is listed, or the caller is its host or was invited. */
            join_code?: string;
        };
        /** @description A seat that was just taken. */
        JoinedGame: {
            /** @description The new player's id. */
            player: string;
            /** @description The game. */
            game: components["schemas"]["Game"];
            /** @description Plays the seat. Keep it: it is shown only here. A bot's seat has none, nor has a user's own. */
            token?: string;
        };
        /** @description A user's place on a leaderboard. */
        Leader: {
            /** @description From 1. Equal ratings share a rank. */
            rank: number;
            /** @description The user's id. */
            user: string;
            /** @description It may be their own text: show it as text. */
            name: string;
            /** @description Their rating. */
            rating: number;
            /** @description How many rated games they have played: five at least. */
            rated_games: number;
        };
        /** @description A page of a leaderboard. */
        Leaderboard: {
            /** @description Best first. */
            items: components["schemas"]["Leader"][];
            /** @description If there are more: pass it as `after`. */
            next?: string;
        };
        /** @description Something that a player may do now. */
        LegalAction: {
            /** @description Accepted if posted as it stands. */
            action: components["schemas"]["GameAction"];
            /** @description A button's text. */
            label: string;
            /** @description Whether it answers what the game waits for. These come first. */
            awaited: boolean;
            /** @description The same action as text for a batch, in 64 bytes at most. */
            notation: string;
            /** @description What it would add to the player's cash, or take. */
            cash_change?: number;
            /** @description For a bid: the highest `amount` allowed. */
            max_amount?: number;
        };
        /** @description A whole group in one hand, with the same buildings on each of its sites. */
        LevelOdds: {
            /** @description On each site: 0 to 4 cottages, or 5 for a castle. */
            buildings: number;
            /** @description Of all the deeds and all the buildings. */
            cost: number;
            /** @description What it takes in one rival's turn, on average. */
            rent: number;
            /** @description How many rivals' turns bring in its cost. None do if it earns nothing. */
            payback_turns?: number;
        };
        /** @description An action that was accepted. */
        LoggedAction: {
            /** @description Counts from 1, with no gap. */
            number: number;
            /** @description Whose action it was. */
            player: string;
            /**
             * @description Who made it.
             * @enum {string}
             */
            by: "player" | "host" | "bot" | "clock" | "order" | "app";
            /**
             * Format: date-time
             * @description When.
             */
            at: string;
            /** @description What was done. */
            action: components["schemas"]["GameAction"];
            /** @description It was in one batch with the action before it. */
            continues_batch?: boolean;
        };
        /** @description A report that has been kept. */
        MadeReport: {
            /** @description Whom it is about. */
            player: string;
            /** @description The message that it is about. */
            seq?: number;
        };
        /** @description A player who wants a game. All but who they are make the terms on which others match. */
        MatchRequest: {
            /** @description The id of a rule set. */
            ruleset: string;
            /** @description How many are to play. */
            table_size: number;
            /** @description The player's name. Only a user may leave it out. */
            name?: string;
            /** @description The mover that they would like, if it is free. */
            mover?: string;
            /** @description Those that differ from the defaults. `turn_seconds` is 60 if left out. */
            options?: components["schemas"]["GameOptionsRequest"];
            /** @description Bots take the empty seats this long after somebody first sat down. */
            fill_after_seconds?: number;
            /** @description Only with an app's key: its own id of the user. */
            external_id?: string;
            /** @description Any text: only those who give the same meet. */
            pool?: string;
            /** @description For users. The game changes its users' ratings, and has no option but a language, chat and a clock. */
            rated?: boolean;
        };
        /** @description The most to bid for one deed. */
        MaxBid: {
            /** @description The deed. */
            space: number;
            /** @description The limit. With 0 the seat passes. */
            amount: number;
        };
        /** @description Something to say: a text or a phrase. */
        MessageRequest: {
            /** @description It may have line breaks. */
            text?: string;
            /**
             * @description The id of one of the Ruleset's `phrases`.
             * @enum {string}
             */
            phrase?: "hello" | "good_luck" | "well_played" | "thanks" | "sorry" | "wow" | "oh_no" | "lets_trade" | "no_thanks" | "one_moment" | "good_game" | "play_again" | "goodbye";
        };
        /** @description A playing piece. */
        Mover: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name: string;
            /** @description An emoji that can stand for it. */
            icon: string;
            /** @description A CSS colour, dark enough for white text. */
            color: string;
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
        };
        /** @description A playing piece. */
        MoverDefinition: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name?: string;
            /** @description An emoji that can stand for it; else one is chosen. */
            icon?: string;
            /** @description `#rrggbb`, dark enough for white text; else one is chosen. */
            color?: string;
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
        };
        /** @description The name of a group or a mover. */
        NameWording: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name?: string;
        };
        /** @description A game's new join code. */
        NewJoinCode: {
            /** @description Keep it: it is shown only here. */
            join_code: string;
        };
        /** @description A user who has signed in. */
        NewSession: {
            /** @description Send it as `Authorization: Bearer`. Keep it: it is shown only here. */
            token: string;
            /**
             * Format: date-time
             * @description When it ends: 30 days after its last use. A guest's end is far off.
             */
            expires_at: string;
            /** @description Who it is. */
            user: components["schemas"]["User"];
        };
        /** @description An option, described for a form. Its default is in the rule set's `options`. */
        OptionField: {
            /** @description Its field in `options`. */
            id: string;
            /** @description A label. */
            name: string;
            /** @description What it does. */
            description: string;
            /**
             * @description What it takes.
             * @enum {string}
             */
            type: "integer" | "boolean" | "choice";
            /** @description The lowest value. */
            minimum?: number;
            /** @description The highest value. */
            maximum?: number;
            /** @description The values. */
            choices?: components["schemas"]["Choice"][];
            /** @description Another option, without which this one is refused. */
            needs?: string;
            /** @description It is a sum, so show it with the currency and `money_unit`. */
            is_money?: boolean;
        };
        /** @description What the server does for a seat. With no order for a decision, the game waits as ever. */
        Orders: {
            /** @description End the turn once the rolling is done. */
            end_turn?: boolean;
            /** @description Ask for rent. */
            claim_rent?: boolean;
            /** @description Roll for this many more of the seat's turns, counting down, and make the choices of Junior's booths and of the speed die in them. In jail it tries for a double. */
            roll_turns?: number;
            /** @description Buy a deed that leaves at least this much cash, and decline another. */
            buy_reserve?: number;
            /** @description Bid as little as it takes, up to this share of the price and within cash; then pass. */
            bid_percent?: number;
            /** @description Limits for single deeds, in place of `bid_percent`. */
            max_bids?: components["schemas"]["MaxBid"][];
            /** @description Lift whole groups' mortgages and build, evenly, with the cash above this. A group that the player sells from or mortgages is left alone until orders are next set. */
            build_reserve?: number;
            /** @description Meet a debt that can be met, where it hurts least, and keep the mortgage of a deed received. It never declares bankruptcy. */
            raise_money?: boolean;
            /** @description The cash that its bids leave alone. */
            bid_reserve?: number;
        };
        /** @description A deed that a player owns, or an amusement with their booth on it. */
        OwnedProperty: {
            /** @description The space. */
            space: number;
            /** @description The player who has it. */
            owner: string;
            /** @description What landing here costs now: 0 while mortgaged. */
            rent?: number;
            /** @description For a `power`, in place of `rent`: landing costs this times the roll. */
            rent_multiplier?: number;
            /** @description Classic rules: 0 to 4 cottages, or 5 for a castle. */
            buildings?: number;
            /** @description Classic rules: whether it is mortgaged. */
            mortgaged?: boolean;
            /** @description Classic rules: whether its group is free of buildings. */
            tradable?: boolean;
            /** @description For a site with no castle: its rent with one more building. */
            next_rent?: number;
        };
        /** @description A player's chance of winning. */
        PlayerChance: {
            /** @description The player. */
            player: string;
            /** @description From 0 to 1. */
            chance: number;
        };
        /** @description A game's players. */
        PlayerList: {
            /** @description In seat order. */
            items: components["schemas"]["GamePlayer"][];
        };
        /** @description How a player starts. */
        PlayerSetup: {
            /** @description The player: `p1`, `p2`... */
            id: string;
            /** @description Their cash, if not `starting_cash`. */
            cash?: number;
            /** @description Their space, if not Go (or Jail, when `in_jail`). */
            position?: number;
            /** @description Classic rules: whether they are in jail. */
            in_jail?: boolean;
            /** @description Classic rules: their misses in jail so far. */
            jail_turns?: number;
            /** @description Classic rules: the deck of each jail card that they hold. */
            jail_cards?: string[];
            /** @description Classic rules: whether they have already passed Go. */
            lapped?: boolean;
        };
        /** @description Who sits in a seat. */
        PlayerSummary: {
            /** @description The player's id. */
            id: string;
            /** @description The player's own text: show it as text. */
            name: string;
            /** @description The id of one of the rule set's movers. */
            mover: string;
            /**
             * @description The bot that plays the seat.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random";
            /** @description The id of the user who holds the seat. */
            user?: string;
        };
        /** @description Who is at the table just now. */
        Presence: {
            /** @description In seat order. */
            players: string[];
        };
        /** @description A named mix of options. */
        Preset: {
            /** @description Its id. */
            id: string;
            /** @description A label. */
            name: string;
            /** @description What kind of game it gives. */
            description: string;
            /** @description To be sent as a game's `options`. */
            options: components["schemas"]["GameOptionsRequest"];
        };
        /** @description An error, as in RFC 9457. A request that is refused changes nothing. */
        Problem: {
            /** @description Always `about:blank`: `code` tells problems apart. */
            type: string;
            /** @description The name of the HTTP status. */
            title: string;
            /** @description The HTTP status. */
            status: number;
            /**
             * @description Stable: a program can act on it.
             * @enum {string}
             */
            code: "able_to_pay" | "action_not_found" | "already_mortgaged" | "already_passed" | "already_started" | "api_key_required" | "bad_request" | "banned" | "bid_too_low" | "blocked" | "body_too_large" | "body_too_slow" | "building_shortage" | "busy" | "cash_both_ways" | "chat_is_off" | "debtor_left_short" | "free_text_off" | "fully_built" | "game_not_found" | "game_over" | "game_unreadable" | "group_has_buildings" | "group_mortgaged" | "high_bidder" | "host_only" | "idempotency_key_reused" | "incomplete_group" | "internal_error" | "invalid_json" | "invalid_partner" | "invalid_request" | "invitation_not_found" | "members_only" | "message_not_found" | "method_not_allowed" | "mover_taken" | "muted" | "newer_format" | "no_buildings" | "no_debt_to_settle" | "no_jail_card" | "not_a_deed" | "not_a_site" | "not_enough_cash" | "not_finished" | "not_found" | "not_in_jail" | "not_in_this_game" | "not_lapped" | "not_mortgaged" | "not_owner" | "not_started" | "not_your_claim" | "not_your_seat" | "not_your_trade" | "not_your_turn" | "not_your_user" | "nothing_to_decide" | "nothing_to_undo" | "nothing_traded" | "paused" | "player_not_found" | "player_out" | "provider_unavailable" | "put_out" | "rate_limited" | "rated_game" | "report_not_found" | "ruleset_not_found" | "seat_only" | "session_ended" | "stale_decision" | "stale_etag" | "store_unavailable" | "table_full" | "token_required" | "too_few_players" | "too_many_actions" | "too_many_blocks" | "too_many_changes" | "too_many_invitations" | "too_many_messages" | "too_many_offers" | "too_many_reports" | "too_many_rulesets" | "uneven_building" | "unknown_claim" | "unknown_trade" | "unsupported_media_type" | "user_not_found" | "wrong_code" | "wrong_id_token" | "wrong_join_code" | "wrong_phase" | "wrong_space" | "wrong_token";
            /** @description A sentence that a player can read. Show it as text. */
            detail: string;
            /** @description On a 422: the fields at fault. */
            errors?: components["schemas"]["FieldError"][];
            /** @description In a batch: the action that it is about, from 0. */
            index?: number;
        };
        /** @description A deed, or an amusement with a booth, that a player starts with. */
        PropertySetup: {
            /** @description The space. */
            space: number;
            /** @description The player who has it. */
            owner: string;
            /** @description Classic rules: 0 to 4 cottages, or 5 for a castle. */
            buildings?: number;
            /** @description Classic rules: whether it is mortgaged. */
            mortgaged?: boolean;
        };
        /** @description The kind of rematch. The first request decides it. */
        RematchRequest: {
            /** @description Open a lobby with the caller and the bots, to which the others come by asking too. */
            lobby?: boolean;
        };
        /** @description Rent that its owner may still ask for. */
        RentClaim: {
            /** @description `c1`, `c2`... */
            id: string;
            /** @description Who may claim it. */
            owner: string;
            /** @description Who landed. */
            payer: string;
            /** @description Where they landed. */
            space: number;
            /** @description The rent that was due then. */
            amount: number;
        };
        /** @description A complaint, with a copy of what it is about. That is users' own text: show it as text. */
        Report: {
            /** @description Its id. */
            id: string;
            /**
             * @description Whether it has been dealt with.
             * @enum {string}
             */
            status: "open" | "closed";
            /** @description The game's id. The game may have gone. */
            game: string;
            /**
             * Format: date-time
             * @description When it was made. It is kept for 90 days from then.
             */
            at: string;
            /** @description The player who made it. */
            reporter: string;
            /** @description The player that it is about. */
            player: string;
            /** @description Their name at the time. */
            name: string;
            /** @description The user who held or had created that seat. */
            user?: string;
            /** @description For the app alone: its own id of that user. */
            external_id?: string;
            /** @description The message that it is about. */
            seq?: number;
            /** @description Its text, or its phrase's id; unless it had been removed. */
            message?: string;
        };
        /** @description A page of reports. */
        ReportList: {
            /** @description Those of the newest game first, and each game's in order. */
            items: components["schemas"]["Report"][];
            /** @description If there are more: pass it as `after`. */
            next?: string;
        };
        /** @description A complaint about a player's name, or about a message of theirs. */
        ReportRequest: {
            /** @description Whom it is about. They may have left the lobby. */
            player: string;
            /** @description Their message. */
            seq?: number;
        };
        /** @description A game that can be played: all that a front end needs to set it up and draw it. */
        Ruleset: {
            /** @description What `ruleset` is set to. */
            id: string;
            /**
             * @description The rules that play it.
             * @enum {string}
             */
            rules: "classic" | "junior";
            /** @description Its name. All of its wording may be users' text: show it as text. */
            name: string;
            /** @description A line about it. It may be empty. */
            description: string;
            /** @description The language of its own wording, and its games' default. */
            language: string;
            /** @description The languages that it has wording in, its own first. */
            languages: string[];
            /** @description How money is written: a pattern around `{amount}`. */
            currency: string;
            /** @description The youngest age that it is meant for. */
            min_age: number;
            /** @description The fewest players. */
            min_players: number;
            /** @description The most players. */
            max_players: number;
            /** @description How many dice a roll has. */
            dice: number;
            /** @description The default options. */
            options: components["schemas"]["GameOptions"];
            /** @description The playing pieces. */
            movers: components["schemas"]["Mover"][];
            /** @description The board: a square ring, with Go in a corner. */
            spaces: components["schemas"]["Space"][];
            /** @description The groups of spaces that can be owned. */
            groups: components["schemas"]["SpaceGroup"][];
            /** @description The decks. */
            decks: components["schemas"]["Deck"][];
            /** @description Its options. */
            option_fields: components["schemas"]["OptionField"][];
            /** @description The bots that can take a seat, the best first. */
            bots: components["schemas"]["Choice"][];
            /** @description What players can say without typing. */
            phrases: components["schemas"]["ChatPhrase"][];
            /** @description Multiply any amount by this before showing it. */
            money_unit: number;
            /** @description Named mixes of its options. Junior has none. */
            presets: components["schemas"]["Preset"][];
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
        };
        /** @description A definition that can be posted as it is. */
        RulesetCheck: {
            /** @description The id that it would have. */
            id: string;
            /** @description The rule set that it would be. */
            ruleset: components["schemas"]["Ruleset"];
            /** @description Likely slips: the first hundred. */
            warnings: components["schemas"]["DefinitionWarning"][];
        };
        /** @description A rule set as data. With `base`, give only what differs; else `rules` and all play needs. */
        RulesetDefinition: {
            /** @description The id of a rule set, from which all that is left out comes. */
            base?: string;
            /**
             * @description The rules that play it.
             * @enum {string}
             */
            rules?: "classic" | "junior";
            /** @description The rule set's name. */
            name?: string;
            /** @description A line about it. */
            description?: string;
            /** @description The language of its own wording, and its games' default; else `en`. */
            language?: string;
            /** @description How money is written: a pattern around `{amount}`. */
            currency?: string;
            /** @description What one unit of money is shown as, such as 10000 or 0.01; else 1. */
            money_unit?: number;
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
            /** @description The youngest age that it is meant for. */
            min_age?: number;
            /** @description The fewest players; else 2. */
            min_players?: number;
            /** @description The most players; else one for each mover. */
            max_players?: number;
            /** @description Its games' defaults. `tinker_bell` is on offer only if it is named here. */
            options?: components["schemas"]["DefaultOptions"];
            /** @description Classic rules: the bank's buildings. */
            bank?: components["schemas"]["BankDefinition"];
            /** @description Classic rules: what leaving jail costs; else 50. */
            fine?: number;
            /** @description What the buildings are called. */
            words?: components["schemas"]["BuildingWording"][];
            /** @description One for each player. They replace the base's. */
            movers?: components["schemas"]["MoverDefinition"][];
            /** @description The groups. They merge with the base's, by `id`. */
            groups?: components["schemas"]["GroupDefinition"][];
            /** @description 16 to 60, a multiple of four. They merge with the base's, by `space`. */
            spaces?: components["schemas"]["SpaceDefinition"][];
            /** @description The decks. They merge with the base's, by `id`. */
            decks?: components["schemas"]["DeckDefinition"][];
            /** @description Its wording in other languages. Changed wording drops the base's translations of it. */
            translations?: components["schemas"]["Translation"][];
        };
        /** @description The rule sets. */
        RulesetList: {
            /** @description In the operator's order. */
            items: components["schemas"]["Ruleset"][];
        };
        /** @description A player to seat. */
        SeatRequest: {
            /** @description Any script, with no control characters. Only a user may leave it out. */
            name?: string;
            /** @description One of the rule set's movers; else the first free. */
            mover?: string;
            /**
             * @description Has a bot play the seat; `none` is a person. Only the host may ask for one.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random" | "none";
            /** @description Only with an app's key: its own id of the user. */
            external_id?: string;
            /** @description With a user's token: the seat is theirs. In joining, it always is. */
            me?: boolean;
        };
        /** @description A seat of a new game. */
        SeatToken: {
            /** @description The player's id. */
            player: string;
            /** @description Plays the seat. Keep it: it is shown only here. A bot's seat has none, nor has a user's own. */
            token?: string;
        };
        /** @description Who signs in: give `external_id`, `id_token` or `code`. With none, a new guest. */
        SessionRequest: {
            /** @description For a user who is new. If left out, one is made up. */
            name?: string;
            /** @description Only with an app's key: its own id of the user. */
            external_id?: string;
            /** @description With `id_token`: the app's id, unless it is the server's own. */
            app?: string;
            /** @description A JWT from the app's OpenID provider. Its `sub` is the user's `external_id`. */
            id_token?: string;
            /** @description One that the user got on another device. */
            code?: string;
        };
        /** @description A code that signs the same user in on another device. */
        SignInCode: {
            /** @description Good once, unless it is `lasting`. Letter case, spaces and dashes do not count. */
            code: string;
            /**
             * Format: date-time
             * @description Ten minutes from now; or far off, if it is `lasting`.
             */
            expires_at: string;
        };
        /** @description What a front end needs in order to look like this server's own, and to let people in. */
        Site: {
            /** @description Its name. Show it as text. */
            title: string;
            /** @description The path of a picture, on this server. */
            logo?: string;
            /** @description A CSS colour, such as `#14532d`. */
            color?: string;
            /** @description A line for the foot of each page. Show it as text. */
            footer?: string;
            /** @description Whether people may play without an account. */
            guests: boolean;
            /** @description Whether what people type may reach others. */
            free_text: boolean;
            /** @description The ids of the rule sets that it offers. */
            rulesets: string[];
            /** @description Where people sign in. */
            sign_in?: components["schemas"]["SiteSignIn"];
        };
        /** @description The OpenID provider whose ID tokens sign in users of the server's own app. */
        SiteSignIn: {
            /** @description Its address. */
            issuer: string;
            /** @description The client id that it knows this site by. */
            audience: string;
            /** @description What a page asks it for: `code`, with PKCE, or `id_token`. */
            response_type: string;
        };
        /** @description A space of the board. */
        Space: {
            /** @description Its number, clockwise from Go, which is 0. */
            space: number;
            /**
             * @description What it does.
             * @enum {string}
             */
            type: "go" | "site" | "transport" | "power" | "tax" | "card" | "jail" | "free_parking" | "go_to_jail" | "blank" | "effect" | "amusement" | "railroad" | "loose_change" | "rest_rooms" | "go_to_rest_rooms";
            /** @description Its name. */
            name: string;
            /** @description An emoji that can stand for it. */
            icon: string;
            /** @description A sentence on what it does. */
            description: string;
            /** @description The id of its group, if it can be owned. */
            group?: string;
            /** @description What the bank asks for it. */
            price?: number;
            /** @description Its rents, one for each of its group's `rent_labels`. */
            rents?: number[];
            /** @description For a `power`, in place of `rents`: what the roll is multiplied by. */
            rent_multipliers?: number[];
            /** @description A site's rent while bare, when its owner has the group. */
            group_rent?: number;
            /** @description What a cottage or a castle costs here. */
            building_price?: number;
            /** @description What mortgaging it pays. */
            mortgage_value?: number;
            /** @description What lifting its mortgage costs. */
            unmortgage_cost?: number;
            /** @description The salary of Go, or what landing here costs. */
            amount?: number;
            /** @description The deck that it draws from. */
            deck?: string;
            /** @description A tax's share of all that its visitor has. `amount` caps it. */
            percent?: number;
            /** @description What landing here does. */
            effect?: components["schemas"]["CardEffect"];
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
        };
        /** @description A space. Mortgage values and the doubled rent follow from its price and rents. */
        SpaceDefinition: {
            /** @description Its number, clockwise from Go, which is 0. */
            space: number;
            /** @description Its name. */
            name?: string;
            /** @description A line about it; else the server words one. */
            description?: string;
            /**
             * @description What it does.
             * @enum {string}
             */
            type?: "go" | "site" | "transport" | "power" | "tax" | "card" | "jail" | "free_parking" | "go_to_jail" | "blank" | "effect" | "amusement" | "railroad" | "loose_change" | "rest_rooms" | "go_to_rest_rooms";
            /** @description An emoji that can stand for it; else one for its type. */
            icon?: string;
            /** @description The id of its group. */
            group?: string;
            /** @description What the bank asks for it. */
            price?: number;
            /** @description A site's six: bare, with 1 to 4 cottages, and with a castle. A transport's: with 1, 2, 3... of its group. */
            rents?: number[];
            /** @description What the roll is multiplied by, with 1, 2... of its group. */
            rent_multipliers?: number[];
            /** @description What a cottage or a castle costs here. */
            building_price?: number;
            /** @description The salary of Go, or what landing here costs. */
            amount?: number;
            /** @description The id of the deck that it draws from. */
            deck?: string;
            /** @description Classic rules: a tax's share of cash, deeds and buildings. Beside it, an `amount` of 0 counts as absent. */
            percent?: number;
            /** @description What landing here does: any but `jail_free`. */
            effect?: components["schemas"]["CardEffect"];
            /** @description For a front end, such as an asset's id or URL. The server only hands it back. */
            art?: string;
        };
        /** @description Spaces that belong together. */
        SpaceGroup: {
            /** @description Its id. */
            id: string;
            /** @description Its name. */
            name: string;
            /** @description A CSS colour. */
            color: string;
            /** @description Its spaces, in board order. */
            spaces: number[];
            /** @description When each of its spaces' rents applies. */
            rent_labels: string[];
        };
        /** @description How often a space is landed on. */
        SpaceOdds: {
            /** @description The space. */
            space: number;
            /** @description Its name. */
            name: string;
            /** @description Of all rolls, those that end here: from 0 to 1. */
            share: number;
        };
        /** @description A space's name and description. */
        SpaceWording: {
            /** @description Its number, clockwise from Go, which is 0. */
            space: number;
            /** @description Its name. */
            name?: string;
            /** @description A line about it; else the server words one. */
            description?: string;
        };
        /** @description A player's place at the end. */
        Standing: {
            /** @description The player. */
            player: string;
            /** @description From 1. Equals share a rank; of those who left, the first is last. */
            rank: number;
            /** @description Their cash at the end. A record of format 1 has none. */
            cash?: number;
            /** @description Their net worth at the end, likewise. */
            net_worth?: number;
        };
        /** @description An open offer. The game never waits for one. */
        Trade: {
            /** @description `t1`, `t2`... */
            id: string;
            /** @description Who proposed it. */
            player: string;
            /** @description Who may accept it. */
            to: string;
            /** @description What the proposer would give. */
            give: components["schemas"]["TradeGoods"];
            /** @description What the proposer would receive. */
            receive: components["schemas"]["TradeGoods"];
            /** @description Whether it would cancel the debt between the two. */
            settles_debt: boolean;
        };
        /** @description What one side of a trade hands over. */
        TradeGoods: {
            /** @description Money. */
            cash?: number;
            /** @description The deeds, by space. */
            spaces?: number[];
            /** @description Jail cards, each by the id of its deck. */
            jail_cards?: string[];
        };
        /** @description Any of a rule set's wording, in another language. */
        Translation: {
            /** @description The language. */
            language: string;
            /** @description The rule set's name. */
            name?: string;
            /** @description A line about it. */
            description?: string;
            /** @description How money is written: a pattern around `{amount}`. */
            currency?: string;
            /** @description The spaces' names. */
            spaces?: components["schemas"]["SpaceWording"][];
            /** @description The groups' names. */
            groups?: components["schemas"]["NameWording"][];
            /** @description The decks' names and cards. */
            decks?: components["schemas"]["DeckWording"][];
            /** @description The movers' names. */
            movers?: components["schemas"]["NameWording"][];
            /** @description What the buildings are called. */
            words?: components["schemas"]["BuildingWording"][];
        };
        /** @description Whose turn it is, and what the game waits for. */
        Turn: {
            /** @description Whose turn it is. The game may be waiting for others. */
            player: string;
            /** @description The round, from 1. */
            round: number;
            /**
             * @description What the game waits for.
             * @enum {string}
             */
            phase: "roll" | "buy" | "auction" | "debt" | "mortgage_choice" | "end_turn" | "place_booth" | "choose_move";
            /** @description Changes whenever the game comes to wait for something new. */
            decision: number;
            /** @description The players who are to answer, in seat order. */
            waiting_for: string[];
            /** @description The space that is being decided. */
            space?: number;
            /** @description The turn's latest roll. */
            dice?: number[];
            /**
             * Format: date-time
             * @description When the server acts for whoever is awaited.
             */
            deadline?: string;
            /**
             * @description What the speed die showed in that roll.
             * @enum {string}
             */
            speed_die?: "1" | "2" | "3" | "onward" | "bus";
            /** @description The host or the time limit has made this round the last. */
            last_round?: boolean;
        };
        /** @description Something that a player might want to do, and that would be refused now. */
        UnavailableAction: {
            /** @description What would be posted. */
            action: components["schemas"]["GameAction"];
            /** @description A button's text. */
            label: string;
            /**
             * @description The code of the refusal that it would get.
             * @enum {string}
             */
            code: "able_to_pay" | "already_mortgaged" | "already_passed" | "bid_too_low" | "building_shortage" | "cash_both_ways" | "debtor_left_short" | "fully_built" | "game_over" | "group_has_buildings" | "group_mortgaged" | "high_bidder" | "incomplete_group" | "invalid_partner" | "no_buildings" | "no_debt_to_settle" | "no_jail_card" | "not_a_deed" | "not_a_site" | "not_enough_cash" | "not_in_jail" | "not_in_this_game" | "not_lapped" | "not_mortgaged" | "not_owner" | "not_started" | "not_your_claim" | "not_your_trade" | "not_your_turn" | "nothing_to_undo" | "nothing_traded" | "paused" | "player_out" | "stale_decision" | "too_many_actions" | "too_many_offers" | "uneven_building" | "unknown_claim" | "unknown_trade" | "wrong_phase" | "wrong_space";
            /** @description That refusal's sentence. */
            detail: string;
        };
        /** @description What a player cannot do now. */
        UnavailableActionList: {
            /** @description Empty unless they are in a running game. */
            items: components["schemas"]["UnavailableAction"][];
        };
        /** @description Changes to a table. What is left out stays as it is. */
        UpdateGameRequest: {
            /** @description A new name: in the lobby, or at any time for the app or a moderator. */
            name?: string;
            /** @description In the lobby: whether it is in the public list. */
            listed?: boolean;
            /** @description In the lobby: how many it seats. */
            table_size?: number;
            /** @description In the lobby: all those that differ from the defaults. They replace the old ones whole. */
            options?: components["schemas"]["GameOptionsRequest"];
            /** @description In play: pause the game, or let it go on. */
            paused?: boolean;
            /** @description In play: make the round under way the last. It cannot be taken back. */
            last_round?: boolean;
        };
        /** @description Changes to a seat. What is left out stays as it is. */
        UpdatePlayerRequest: {
            /** @description A new name. */
            name?: string;
            /** @description A free mover. */
            mover?: string;
            /**
             * @description A bot to hand the seat to, or `none` to take it back.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random" | "none";
            /** @description For the host, the app or a moderator, at any time: stop the seat chatting. */
            muted?: boolean;
        };
        /** @description What has become of a report. */
        UpdateReportRequest: {
            /**
             * @description Its new status.
             * @enum {string}
             */
            status: "open" | "closed";
        };
        /** @description Changes to a user. What is left out stays as it is. */
        UpdateUserRequest: {
            /** @description A new name, for the seats that they take from now on. */
            name?: string;
            /** @description For their app or a moderator: stop them chatting, inviting and renaming. */
            muted?: boolean;
            /** @description For their app or a moderator: end their sessions and their games, and keep them out. */
            banned?: boolean;
            /** @description For their app: let them moderate it. */
            moderator?: boolean;
        };
        /** @description A person, across games and devices. */
        User: {
            /** @description Their public id. */
            id: string;
            /** @description It may be their own text: show it as text. */
            name: string;
            /**
             * Format: date-time
             * @description When they first signed in.
             */
            created_at: string;
            /** @description One for each rule set that they have played. */
            stats: components["schemas"]["UserStats"][];
            /** @description For the user and their app: the app's own id. A guest has none. */
            external_id?: string;
            /** @description For the user, their app and its moderators: they cannot chat, invite or rename. */
            muted?: boolean;
            /** @description For the user, their app and its moderators: they cannot sign in. */
            banned?: boolean;
            /** @description For the user, their app and its moderators: they moderate their app. */
            moderator?: boolean;
            /** @description For the user and their app: the users whom they have blocked. */
            blocked?: string[];
        };
        /** @description A game's summary, for one user. */
        UserGame: {
            /** @description The game's id. */
            id: string;
            /** @description The id of its rule set. */
            ruleset: string;
            /**
             * @description How far it has come.
             * @enum {string}
             */
            status: "lobby" | "playing" | "finished";
            /** @description As in the Game. */
            version: number;
            /**
             * Format: date-time
             * @description When it was created.
             */
            created_at: string;
            /** @description As in the Game. */
            listed: boolean;
            /** @description As in the Game. */
            sandbox: boolean;
            /** @description Its options. */
            options: components["schemas"]["GameOptions"];
            /** @description In seat order. */
            players: components["schemas"]["PlayerSummary"][];
            /** @description The players whom the game waits for, or who have an offer or a claim to answer. */
            attention: string[];
            /** @description While playing: what the game waits for. */
            turn?: components["schemas"]["Turn"];
            /** @description Once finished: who won. */
            result?: components["schemas"]["GameResult"];
            /** @description The table's name. It is users' text: show it as text. */
            name?: string;
            /** @description It seats no more, and starts when it is full. */
            table_size?: number;
            /** @description How many more may sit down: 0 once it has started. */
            free_seats?: number;
            /** @description Only `resign` is allowed, and bots, orders and the clock rest. */
            paused?: boolean;
            /** @description It changes its users' ratings. */
            rated?: boolean;
            /**
             * Format: date-time
             * @description When it began, if that was stored.
             */
            started_at?: string;
            /**
             * Format: date-time
             * @description When it ended, likewise.
             */
            finished_at?: string;
            /** @description The players that are theirs: none if they only host, or are invited. */
            seats: string[];
        };
        /** @description A page of a user's games. */
        UserGameList: {
            /** @description The games, newest first. */
            items: components["schemas"]["UserGame"][];
            /** @description If there are more: pass it as `after`. */
            next?: string;
        };
        /** @description A page of an app's users. */
        UserList: {
            /** @description Newest first; or by name, if that was asked for. */
            items: components["schemas"]["User"][];
            /** @description If there are more: pass it as `after`. */
            next?: string;
        };
        /** @description A rule set that a user has posted. */
        UserRuleset: {
            /** @description Its id. */
            id: string;
            /** @description Its name. It is the user's own text: show it as text. */
            name: string;
            /**
             * Format: date-time
             * @description When they first posted it.
             */
            posted_at: string;
        };
        /** @description A user's rule sets. */
        UserRulesetList: {
            /** @description Newest first, and 100 at most. */
            items: components["schemas"]["UserRuleset"][];
        };
        /** @description A user's finished games of one rule set. Sandboxes and forks do not count. */
        UserStats: {
            /** @description The id of the rule set. */
            ruleset: string;
            /** @description All of them, the abandoned ones too. */
            played: number;
            /** @description Those that they won, alone or with others. */
            won: number;
            /** @description Those that they resigned, other than in a debt they could not pay. */
            abandoned: number;
            /** @description After a rated game: 1,000 plus every `rating_change`. */
            rating?: number;
            /** @description How many were rated, if any were. */
            rated_games?: number;
        };
        /** @description What is posted about a user, to an app that has `user_webhooks`. It is signed likewise. */
        UserWebhookMessage: {
            /**
             * @description What has happened.
             * @enum {string}
             */
            type: "user.erased";
            /**
             * Format: date-time
             * @description When.
             */
            timestamp: string;
            /** @description The user. */
            data: components["schemas"]["ErasedUser"];
        };
        /** @description What a webhook tells. */
        WebhookData: {
            /** @description The game as it is now, which may be later than the events. */
            game: components["schemas"]["AppGame"];
            /** @description The next 100 at most, in order. A repeat has the same. */
            events: components["schemas"]["GameEvent"][];
            /** @description The players whom these events have newly come to need, and did not release. */
            needed: string[];
        };
        /** @description What is posted to an app's `webhook_url`, signed as in Standard Webhooks 1.0. */
        WebhookMessage: {
            /**
             * @description What has happened.
             * @enum {string}
             */
            type: "game.updated" | "game.deleted";
            /**
             * Format: date-time
             * @description When its last event happened, or the game was deleted.
             */
            timestamp: string;
            /** @description The game, and its events. */
            data: components["schemas"]["WebhookData"];
        };
        /**
         * @description A GameAction's `type`. A later release may add more.
         * @enum {string}
         */
        ActionType: "roll" | "use_jail_card" | "pay_fine" | "end_turn" | "buy" | "decline" | "pass" | "bid" | "move_to" | "place_booth" | "keep_mortgage" | "declare_bankruptcy" | "claim_rent" | "accept_trade" | "reject_trade" | "build" | "unmortgage" | "mortgage" | "sell_building" | "sell_group" | "propose_trade" | "resign" | "undo";
        /**
         * @description A GameEvent's `type`. A later release may add more.
         * @enum {string}
         */
        EventType: "auction_passed" | "auction_restarted" | "auction_started" | "auction_unsold" | "auction_won" | "bid_placed" | "booth_placed" | "booth_removed" | "buildings_removed" | "built" | "card_drawn" | "debt_cancelled" | "debt_opened" | "deed_bought" | "deed_dealt" | "deed_declined" | "deed_transferred" | "game_created" | "game_finished" | "game_started" | "jail_card_transferred" | "jailed" | "last_round" | "left_jail" | "message_removed" | "mortgage_kept" | "mortgaged" | "moved" | "paid" | "paused" | "player_changed" | "player_joined" | "player_left" | "player_muted" | "player_unmuted" | "rematch_created" | "rent_claim_lapsed" | "rent_claim_opened" | "rent_claimed" | "reservation_cancelled" | "resigned" | "resumed" | "rolled" | "said" | "stayed_in_jail" | "table_changed" | "tinker_bell_flew" | "token_replaced" | "trade_accepted" | "trade_lapsed" | "trade_proposed" | "trade_rejected" | "turn_started" | "undone" | "unmortgaged" | "user_erased" | "went_bankrupt";
        /**
         * @description A Turn's `phase`. A later release may add more.
         * @enum {string}
         */
        Phase: "roll" | "buy" | "auction" | "debt" | "mortgage_choice" | "end_turn" | "place_booth" | "choose_move";
        /**
         * @description A Problem's `code`. A later release may add more.
         * @enum {string}
         */
        ProblemCode: "able_to_pay" | "action_not_found" | "already_mortgaged" | "already_passed" | "already_started" | "api_key_required" | "bad_request" | "banned" | "bid_too_low" | "blocked" | "body_too_large" | "body_too_slow" | "building_shortage" | "busy" | "cash_both_ways" | "chat_is_off" | "debtor_left_short" | "free_text_off" | "fully_built" | "game_not_found" | "game_over" | "game_unreadable" | "group_has_buildings" | "group_mortgaged" | "high_bidder" | "host_only" | "idempotency_key_reused" | "incomplete_group" | "internal_error" | "invalid_json" | "invalid_partner" | "invalid_request" | "invitation_not_found" | "members_only" | "message_not_found" | "method_not_allowed" | "mover_taken" | "muted" | "newer_format" | "no_buildings" | "no_debt_to_settle" | "no_jail_card" | "not_a_deed" | "not_a_site" | "not_enough_cash" | "not_finished" | "not_found" | "not_in_jail" | "not_in_this_game" | "not_lapped" | "not_mortgaged" | "not_owner" | "not_started" | "not_your_claim" | "not_your_seat" | "not_your_trade" | "not_your_turn" | "not_your_user" | "nothing_to_decide" | "nothing_to_undo" | "nothing_traded" | "paused" | "player_not_found" | "player_out" | "provider_unavailable" | "put_out" | "rate_limited" | "rated_game" | "report_not_found" | "ruleset_not_found" | "seat_only" | "session_ended" | "stale_decision" | "stale_etag" | "store_unavailable" | "table_full" | "token_required" | "too_few_players" | "too_many_actions" | "too_many_blocks" | "too_many_changes" | "too_many_invitations" | "too_many_messages" | "too_many_offers" | "too_many_reports" | "too_many_rulesets" | "uneven_building" | "unknown_claim" | "unknown_trade" | "unsupported_media_type" | "user_not_found" | "wrong_code" | "wrong_id_token" | "wrong_join_code" | "wrong_phase" | "wrong_space" | "wrong_token";
        /** @description Something that happened. `paid` and `moved` add up to everybody's cash and place. */
        AnyEvent: {
            /** @description Counts from 1, with no gap. */
            seq: number;
            /** @description The latest action at the time; 0 before the first. */
            action_number: number;
            /**
             * Format: date-time
             * @description When it happened.
             */
            at: string;
            /**
             * @description What happened.
             * @enum {string}
             */
            type: "auction_passed" | "auction_restarted" | "auction_started" | "auction_unsold" | "auction_won" | "bid_placed" | "booth_placed" | "booth_removed" | "buildings_removed" | "built" | "card_drawn" | "debt_cancelled" | "debt_opened" | "deed_bought" | "deed_dealt" | "deed_declined" | "deed_transferred" | "game_created" | "game_finished" | "game_started" | "jail_card_transferred" | "jailed" | "last_round" | "left_jail" | "message_removed" | "mortgage_kept" | "mortgaged" | "moved" | "paid" | "paused" | "player_changed" | "player_joined" | "player_left" | "player_muted" | "player_unmuted" | "rematch_created" | "rent_claim_lapsed" | "rent_claim_opened" | "rent_claimed" | "reservation_cancelled" | "resigned" | "resumed" | "rolled" | "said" | "stayed_in_jail" | "table_changed" | "tinker_bell_flew" | "token_replaced" | "trade_accepted" | "trade_lapsed" | "trade_proposed" | "trade_rejected" | "turn_started" | "undone" | "unmortgaged" | "user_erased" | "went_bankrupt";
            /** @description A sentence that tells it. It holds users' own text: show it as text. */
            text: string;
            /** @description The player that it is about. */
            player?: string;
            /** @description Who receives an offer, a deed or a card: a player or `bank`. */
            to?: string;
            /** @description Who pays: a player, `bank` or `pot`. */
            payer?: string;
            /** @description Who is paid: a player, `bank` or `pot`. */
            payee?: string;
            /** @description The money. */
            amount?: number;
            /** @description Where a move began. */
            from_space?: number;
            /** @description The space that it is about. */
            space?: number;
            /** @description Spaces walked, negative for going back. */
            steps?: number;
            /** @description The faces rolled. */
            dice?: number[];
            /**
             * @description Why it happened.
             * @enum {string}
             */
            reason?: "opening" | "move" | "roll" | "card" | "space" | "three_doubles" | "double" | "setup" | "salary" | "purchase" | "auction" | "rent" | "tax" | "fine" | "pot" | "building" | "mortgage" | "interest" | "trade" | "bankruptcy" | "onward" | "snake_eyes" | "undo";
            /** @description A deck's id. */
            deck?: string;
            /** @description A card's id within its deck. */
            card?: string;
            /** @description What stands on the site now: 5 is a castle. */
            buildings?: number;
            /** @description An offer's id. */
            trade?: string;
            /** @description What the proposer would give. */
            give?: components["schemas"]["TradeGoods"];
            /** @description What the proposer would receive. */
            receive?: components["schemas"]["TradeGoods"];
            /** @description A rent claim's id. */
            claim?: string;
            /** @description The round, from 1. */
            round?: number;
            /** @description The players who won. */
            winners?: string[];
            /** @description The player's name. */
            name?: string;
            /** @description The player's mover. */
            mover?: string;
            /**
             * @description The bot that plays the seat.
             * @enum {string}
             */
            bot?: "expert" | "steady" | "random";
            /** @description What changed about the seat. */
            changes?: ("name" | "mover" | "bot")[];
            /** @description The player's name until now. */
            former_name?: string;
            /** @description The game began from another game's position. */
            forked?: boolean;
            /**
             * @description Why the game ended.
             * @enum {string}
             */
            ending?: "last_player" | "out_of_money" | "round_limit" | "bankruptcies" | "time_up";
            /** @description Junior: the player who ran out of money. */
            broke?: string;
            /** @description The game reached 50,000 actions. */
            out_of_actions?: boolean;
            /** @description Junior: the whole sum, where `amount` is only a part. */
            owed?: number;
            /** @description It followed a third miss in jail, and was not a choice. */
            forced?: boolean;
            /**
             * @description Junior: why a free booth cannot be placed.
             * @enum {string}
             */
            obstacle?: "no_booth_left" | "group_taken";
            /** @description The player to whom rent was due. */
            owner?: string;
            /** @description The player whose landing the rent is for. */
            visitor?: string;
            /** @description The player who made the offer. */
            proposer?: string;
            /** @description The player to whom the offer was made. */
            partner?: string;
            /** @description The offer would cancel the debt between the two. */
            settles_debt?: boolean;
            /**
             * @description What the speed die showed, if it was rolled.
             * @enum {string}
             */
            speed_die?: "1" | "2" | "3" | "onward" | "bus";
            /** @description What was said. It is a player's own text. */
            message?: string;
            /** @description The id of the phrase that `message` is. */
            phrase?: string;
            /** @description The message has been removed. */
            removed?: boolean;
            /** @description The message is for the table, and the reader is not at it. */
            private?: boolean;
            /** @description The `seq` of the message that was removed. */
            message_seq?: number;
            /**
             * @description Who made the action or change that led to it, if not its player.
             * @enum {string}
             */
            by?: "player" | "host" | "bot" | "clock" | "order" | "app";
        };
        /** @description Something that a player does. Each `type` takes `decision` and its own fields, no others. */
        AnyAction: {
            /**
             * @description What to do.
             * @enum {string}
             */
            type: "roll" | "use_jail_card" | "pay_fine" | "end_turn" | "buy" | "decline" | "pass" | "bid" | "move_to" | "place_booth" | "keep_mortgage" | "declare_bankruptcy" | "claim_rent" | "accept_trade" | "reject_trade" | "build" | "unmortgage" | "mortgage" | "sell_building" | "sell_group" | "propose_trade" | "resign" | "undo";
            /** @description Refuse the action unless `turn.decision` is still this. */
            decision?: number;
            /** @description The space that it is about. */
            space?: number;
            /** @description The bid. */
            amount?: number;
            /** @description An open offer's id. */
            trade?: string;
            /** @description An open rent claim's id. */
            claim?: string;
            /** @description The player to whom the offer is made. */
            to?: string;
            /** @description What the proposer gives. */
            give?: components["schemas"]["TradeGoods"];
            /** @description What the proposer receives. */
            receive?: components["schemas"]["TradeGoods"];
            /** @description Between debtor and creditor: the trade cancels the debt. */
            settles_debt?: boolean;
            /** @description An open offer, which this one turns down. */
            replaces?: string;
        };
    };
    responses: {
        /** @description Another error, such as 414, 417 or 431. The `code` is one of: */
        Problem: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Bad Request. The `code` is one of: */
        Problem400: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Unauthorized. The `code` is one of: */
        Problem401: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Forbidden. The `code` is one of: */
        Problem403: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Not Found. The `code` is one of: */
        Problem404: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Request Timeout. The `code` is one of: */
        Problem408: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Conflict. The `code` is one of: */
        Problem409: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Precondition Failed. The `code` is one of: */
        Problem412: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Request Entity Too Large. The `code` is one of: */
        Problem413: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Unsupported Media Type. The `code` is one of: */
        Problem415: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Unprocessable Entity. The `code` is one of: */
        Problem422: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Too Many Requests. The `code` is one of: */
        Problem429: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Internal Server Error. The `code` is one of: */
        Problem500: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description Service Unavailable. The `code` is one of: */
        Problem503: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: {
        /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
        "Idempotency-Key": string;
        /** @description Refuse with 412 unless the game still has this ETag. */
        "If-Match": string;
        /** @description Answer 304 if the game still has this ETag. */
        "If-None-Match": string;
        /** @description The `seq` of the last event received. An `EventSource` sends it. */
        "Last-Event-ID": string;
        /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
        language: string;
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listRulesets: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RulesetList"];
                };
            };
        };
    };
    createRuleset: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RulesetDefinition"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ruleset"];
                };
            };
        };
    };
    checkRuleset: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RulesetDefinition"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RulesetCheck"];
                };
            };
        };
    };
    getRuleset: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The rule set's id. */
                ruleset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ruleset"];
                };
            };
        };
    };
    getDefinition: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The rule set's id. */
                ruleset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RulesetDefinition"];
                };
            };
        };
    };
    getOdds: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The rule set's id. */
                ruleset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BoardOdds"];
                };
            };
        };
    };
    listGames: {
        parameters: {
            query?: {
                /** @description Only games of this rule set. */
                ruleset?: string;
                /** @description Only games that have come this far. */
                status?: "lobby" | "playing" | "finished";
                /** @description Only lobbies with somebody in them, a free seat, and a change within the hour. */
                open?: boolean;
                /** @description These games, listed or not, in place of the public list. Unknown ones are left out. */
                ids?: string[];
                /** @description The `next` of the page before. */
                after?: string;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameList"];
                };
            };
        };
    };
    createGame: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateGameRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedGame"];
                };
            };
        };
    };
    getGame: {
        parameters: {
            query?: {
                /** @description Wait up to this many seconds for the conditions to hold. */
                wait?: number;
                /** @description A condition: `version` is above this. */
                after_version?: number;
                /** @description A condition: the game waits for this player, they have an offer or a claim to answer, or they are out. */
                waiting_for?: string;
                /** @description The game as it stood after this action. */
                at_action?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Answer 304 if the game still has this ETag. */
                "If-None-Match"?: components["parameters"]["If-None-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    deleteGame: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    updateGame: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["UpdateGameRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    startGame: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    getRecord: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameRecord"];
                };
            };
        };
    };
    forkGame: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["ForkGameRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedGame"];
                };
            };
        };
    };
    rematchGame: {
        parameters: {
            query?: {
                /** @description With an app's key or a user's token: the seat to act for. */
                player?: string;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RematchRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Game"];
                };
            };
        };
    };
    listPlayers: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PlayerList"];
                };
            };
        };
    };
    joinGame: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["JoinGameRequest"];
            };
        };
        responses: {
            /** @description The user has a seat there already. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JoinedGame"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JoinedGame"];
                };
            };
        };
    };
    getPlayer: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GamePlayer"];
                };
            };
        };
    };
    removePlayer: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    updatePlayer: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["UpdatePlayerRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GamePlayer"];
                };
            };
        };
    };
    replaceToken: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
        };
    };
    listUnavailableActions: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UnavailableActionList"];
                };
            };
        };
    };
    getOrders: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Orders"];
                };
            };
        };
    };
    setOrders: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Orders"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Orders"];
                };
            };
        };
    };
    listActions: {
        parameters: {
            query?: {
                /** @description Only actions numbered above this. */
                after?: number;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ActionList"];
                };
            };
        };
    };
    submitAction: {
        parameters: {
            query?: {
                /** @description With an app's key or a user's token: the seat to act for. */
                player?: string;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GameAction"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ActionResult"];
                };
            };
        };
    };
    submitBatch: {
        parameters: {
            query?: {
                /** @description With an app's key or a user's token: the seat to act for. */
                player?: string;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BatchRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchResult"];
                };
            };
        };
    };
    checkAction: {
        parameters: {
            query?: {
                /** @description With an app's key or a user's token: the seat to act for. */
                player?: string;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GameAction"];
            };
        };
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getAction: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The action's number. */
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LoggedAction"];
                };
            };
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description Only events with a `seq` above this. */
                after?: number;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description If there are none yet, wait up to this many seconds for one. */
                wait?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventList"];
                };
            };
        };
    };
    streamGame: {
        parameters: {
            query?: {
                /** @description Begin after this `seq`, unless there is a `Last-Event-ID`. */
                after?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description The `seq` of the last event received. An `EventSource` sends it. */
                "Last-Event-ID"?: components["parameters"]["Last-Event-ID"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description The game is finished, and the reader has all its events. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getPresence: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Presence"];
                };
            };
        };
    };
    findMatch: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MatchRequest"];
            };
        };
        responses: {
            /** @description The user has a seat there already. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JoinedGame"];
                };
            };
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JoinedGame"];
                };
            };
        };
    };
    inviteUser: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InvitationRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
        };
    };
    getInvitation: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Invitation"];
                };
            };
        };
    };
    removeInvitation: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    replaceJoinCode: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewJoinCode"];
                };
            };
        };
    };
    listMessages: {
        parameters: {
            query?: {
                /** @description Only messages with a `seq` above this. */
                after?: number;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventList"];
                };
            };
        };
    };
    sendMessage: {
        parameters: {
            query?: {
                /** @description With an app's key or a user's token: the seat to act for. */
                player?: string;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["MessageRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GameEvent"];
                };
            };
        };
    };
    removeMessage: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The message's `seq`. */
                seq: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    reportPlayer: {
        parameters: {
            query?: {
                /** @description With an app's key or a user's token: the seat to act for. */
                player?: string;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
                /** @description Refuse with 412 unless the game still has this ETag. */
                "If-Match"?: components["parameters"]["If-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReportRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MadeReport"];
                };
            };
        };
    };
    getHint: {
        parameters: {
            query?: {
                /** @description An open offer's id: advise on that offer. */
                trade?: string;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
                /** @description The player's id. */
                player_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Hint"];
                };
            };
        };
    };
    getChances: {
        parameters: {
            query?: {
                /** @description The game as it stood after this action. */
                at_action?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChanceList"];
                };
            };
        };
    };
    getBoardPng: {
        parameters: {
            query?: {
                /** @description The game as it stood after this action. */
                at_action?: number;
                /** @description In pixels; 1080 if left out. */
                width?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Answer 304 if the game still has this ETag. */
                "If-None-Match"?: components["parameters"]["If-None-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/png": string;
                };
            };
        };
    };
    getBoardSvg: {
        parameters: {
            query?: {
                /** @description The game as it stood after this action. */
                at_action?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Answer 304 if the game still has this ETag. */
                "If-None-Match"?: components["parameters"]["If-None-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
        };
    };
    getBoardText: {
        parameters: {
            query?: {
                /** @description The game as it stood after this action. */
                at_action?: number;
                /** @description End with this player's legal actions, numbered from 1 in the Game's order. */
                player?: string;
                /** @description In 1,000 characters at most: what has happened since the player's last action, everybody's cash, and the notation of what the player can do. */
                brief?: boolean;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Answer 304 if the game still has this ETag. */
                "If-None-Match"?: components["parameters"]["If-None-Match"];
            };
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
        };
    };
    getRulesetPng: {
        parameters: {
            query?: {
                /** @description In pixels; 1080 if left out. */
                width?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The rule set's id. */
                ruleset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/png": string;
                };
            };
        };
    };
    getRulesetSvg: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The rule set's id. */
                ruleset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
        };
    };
    signIn: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SessionRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewSession"];
                };
            };
        };
    };
    signOut: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    signOutEverywhere: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    createSignInCode: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: {
                /** @description Makes a retry safe: for 24 hours the same path, credential, key and body get the first success again. Use a new UUID for each request. Where the reply holds a token, the key needs 16 characters or more. */
                "Idempotency-Key"?: components["parameters"]["Idempotency-Key"];
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CodeRequest"];
            };
        };
        responses: {
            /** @description Created */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInCode"];
                };
            };
        };
    };
    getUser: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
        };
    };
    eraseUser: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    updateUser: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["UpdateUserRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
        };
    };
    listUserGames: {
        parameters: {
            query?: {
                /** @description Only games that have come this far. */
                status?: "lobby" | "playing" | "finished";
                /** @description Only games that need the user now. */
                attention?: boolean;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserGameList"];
                };
            };
        };
    };
    getInbox: {
        parameters: {
            query?: {
                /** @description The `cursor` of the inbox as you last saw it. */
                after?: string;
                /** @description While it is still as `after`, wait up to this many seconds. */
                wait?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Inbox"];
                };
            };
        };
    };
    listUserRulesets: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserRulesetList"];
                };
            };
        };
    };
    forgetRuleset: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The rule set's id. */
                ruleset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    blockUser: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    unblockUser: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The user's id, or `me`. */
                user_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No Content */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    getLeaderboard: {
        parameters: {
            query?: {
                /** @description An app's id; else the caller's, or the server's own. */
                app?: string;
                /** @description With a user's token: the page around them. */
                around?: "me";
                /** @description The `next` of the page before. */
                after?: string;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The rule set's id. */
                ruleset_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leaderboard"];
                };
            };
        };
    };
    listAppGames: {
        parameters: {
            query?: {
                /** @description Only games in which this user has a seat. */
                external_id?: string;
                /** @description Only games with this tag. */
                tag?: string;
                /** @description Only games that have come this far. */
                status?: "lobby" | "playing" | "finished";
                /** @description With `external_id`: only games that need that user now. */
                attention?: boolean;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppGameList"];
                };
            };
        };
    };
    getAppGame: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The game's id. */
                game_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppGame"];
                };
            };
        };
    };
    findAppUser: {
        parameters: {
            query?: {
                /** @description For the app's key: its own id of one user. */
                external_id?: string;
                /** @description Only those whose name begins so, in any letter case. */
                name?: string;
                /** @description The `next` of the page before. */
                after?: string;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserList"];
                };
            };
        };
    };
    listReports: {
        parameters: {
            query?: {
                /** @description Only those that are open, or closed. */
                status?: "open" | "closed";
                /** @description The `next` of the page before. */
                after?: string;
                /** @description How many items at most; 100 if left out. */
                limit?: number;
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReportList"];
                };
            };
        };
    };
    updateReport: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path: {
                /** @description The report's id. */
                report_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UpdateReportRequest"];
            };
        };
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Report"];
                };
            };
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
        };
    };
    getSite: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Site"];
                };
            };
        };
    };
    getSiteLogo: {
        parameters: {
            query?: {
                /** @description The language to word the reply in, such as `es`. If it is left out or unknown, the game's. */
                language?: components["parameters"]["language"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description OK */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/*": string;
                };
            };
        };
    };
}
