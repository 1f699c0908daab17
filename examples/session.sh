#!/usr/bin/env bash
# A whole game of Junior with curl and jq, from the lobby to the result: session.sh [URL]
set -euo pipefail
api=${1:-http://localhost:8000}/v1

# post PATH TOKEN [BODY]
post() { curl -sS --fail-with-body "$api/$1" -H "Authorization: Bearer $2" -H 'Content-Type: application/json' -d "${3:-}"; }

made=$(post games "" '{"ruleset": "junior", "options": {"max_rounds": 20}}')
id=$(jq -r .game.id <<<"$made")
host=$(jq -r .host_token <<<"$made")

# Ada joins with the code, and the host seats a bot and starts.
token=$(post "games/$id/players" "" "$(jq '{name: "Ada", join_code}' <<<"$made")" | jq -r .token)
post "games/$id/players" "$host" '{"name": "Bo", "bot": "steady"}' >/dev/null
game=$(post "games/$id/start" "$host")

# The bot's moves come with the replies, so it is always Ada who is awaited.
while [[ $(jq -r .status <<<"$game") == playing ]]; do
  result=$(post "games/$id/actions" "$token" "$(jq '.players[0].legal_actions[0].action' <<<"$game")")
  jq -r '.events[].text' <<<"$result"
  game=$(jq .game <<<"$result")
done
echo "Winners: $(jq -r '.result.winners | join(", ")' <<<"$game")"
