# Where rules meet.
- name: J3 the turn passes by itself, and Disney's actions are refused
  ruleset: junior
  set: {p1: {position: 6}}
  dice: [4]
  play: |
    refuse p1 buy -> not_in_this_game
    p1 roll
    refuse p1 end_turn -> not_in_this_game
    expect {p1.position: 10, p1.cash: 31, turn.player: p2}

- name: J6 one's own amusement is free, and half a pair costs its price
  ruleset: junior
  owns: {p1: 2, p2: 3}
  dice: [2, 2]
  play: |
    p1 roll
    p2 roll
    expect {p1.cash: 32, p2.cash: 30}

- name: J4 J9 the Rest Rooms card pays no GO, and the GO card does
  ruleset: junior
  set: {p1: {position: 24}}
  top: {chance: [rest_rooms, go_to_0]}
  dice: [1, 1]
  play: |
    p1 roll
    p2 roll
    expect {p1.position: 10, p1.cash: 28, pot: 3, p2.position: 0, p2.cash: 33}

- name: J10 J11 with no booth left a booth card does nothing, and is not drawn again
  ruleset: junior
  owns: {p1: 2 3 6 7 11 12 14 15 18 19}
  top: {chance: [booth_purple, go_to_30]}
  dice: [1, 1]
  play: |
    p1 roll
    expect {p1.position: 1, turn.player: p2}
    p2 roll
    expect {s30.owner: p2}

- name: J11 a booth beside one's own replaces the opponent's at once
  ruleset: junior
  owns: {p1: 30, p2: 31}
  top: {chance: [booth_blue]}
  dice: [1]
  play: |
    p1 roll
    expect {s31.owner: p1, s31.rent: 10, turn.player: p2}

- name: J12 a booth that is not paid in full is not placed
  ruleset: junior
  set: {p1: {position: 28, cash: 4}, p3: {cash: 32}}
  dice: [2]
  play: |
    p1 roll
    expect {s30: null, p1.cash: 0, result.winners: [p3]}
    expect {result.standings: [{player: p3, rank: 1, cash: 32, net_worth: 32}, {player: p2, rank: 2, cash: 31, net_worth: 31}, {player: p1, rank: 3, cash: 0, net_worth: 0}]}

- name: J13 a resignation settles a pending booth choice
  ruleset: junior
  owns: {p2: 30 2, p3: 31}
  top: {chance: [booth_blue]}
  dice: [1]
  play: |
    p1 roll
    p2 resign
    expect {s30.owner: p1, s31.owner: p3, s2: null, p2.cash: 0, status: playing, turn.player: p3}

- name: J13 the chooser resigns, and then the last one left wins
  ruleset: junior
  top: {chance: [booth_blue]}
  dice: [1]
  play: |
    p1 roll
    p1 resign
    expect {s30: null, turn.player: p2, turn.phase: roll}
    p3 resign
    expect {result.winners: [p2], result.reason: last_player}

- name: J7 J14 the last round includes a railroad's roll
  ruleset: junior
  players: 2
  options: {max_rounds: 1}
  dice: [2, 5, 5]
  play: |
    p1 roll
    p2 roll
    expect {status: playing}
    p2 roll
    expect {result.winners: [p2], result.reason: round_limit}
