- name: V11 is off unless it is asked for, on the same deeds
  set: {p2: {in_jail: true}}
  owns: {p2: 5}
  dice: [2, 3]
  play: |
    expect {s5.rent: 25, options.no_rent_in_jail: false}
    p1 roll
    expect {p1.cash: 475, p2.cash: 525}

- name: V11 a visitor to the jail still collects
  options: {no_rent_in_jail: true}
  set: {p2: {position: 10}}
  owns: {p2: 5}
  dice: [2, 3]
  play: |
    p1 roll
    expect {p1.cash: 475, p2.cash: 525}

- name: V11 and D15 no dice are rolled for a prisoner's power
  options: {no_rent_in_jail: true}
  set: {p2: {in_jail: true}}
  owns: {p2: 12}
  top: {show_time: [nearest_power]}
  dice: [3, 4, 6, 5]
  play: |
    expect {s12.rent: 0, s12.rent_multiplier: null}
    p1 roll
    expect {p1.position: 12, p1.cash: 500}
    p1 end_turn
    p2 roll
    expect {turn.dice: [6, 5]}

- name: V11 and D37 the bank pays a prisoner nothing
  options: {no_rent_in_jail: true, tinker_bell: true}
  set: {p1: {position: 39}, p2: {in_jail: true}}
  owns: {p2: 1}
  dice: [1, 1]
  play: |
    p1 roll
    expect {tinker_bell_space: 1, p1.position: 1, p2.cash: 500}

- name: V11 and D12 landing on a prisoner's deed opens no claim
  options: {no_rent_in_jail: true, rent: claimed}
  set: {p2: {in_jail: true}}
  owns: {p2: 5}
  dice: [2, 3]
  play: |
    p1 roll
    expect {rent_claims.count: 0}

- name: V1 deeds are dealt while there are enough for all
  options: {dealt_deeds: 5}
  owns: {p1: 1 3 5 6 8 9 11 12 13 14 15 16 18 19 21 23 24 25 26 27}
  play: |
    expect {properties.count: 26, p2.cash: 500}

- name: V1 a dealt deed that cannot be paid for stays with the bank
  options: {dealt_deeds: 1, pay_for_dealt_deeds: true}
  players: 2
  set: {p1: {cash: 349}}
  owns: {p1: 1 3 5 6 8 9 11 12 13 14 15 16 18 19 21 23 24 25 26 27 28 29 31 32 34 35}
  definition: {spaces: [{space: 39, price: 350}]}
  play: |
    expect {properties.count: 27, p1.cash: 349, p2.cash: 150}

- name: V2 a quick castle counts as four, in net worth and when its group is sold
  options: {quick_castles: true}
  owns: {p1: 1+5 3+3}
  play: |
    expect {p1.net_worth: 970, s1.next_rent: null, s3.next_rent: 450}
    p1 sell_group {space: 1}
    expect {p1.cash: 675, bank.cottages: 32, bank.castles: 12, s3.next_rent: 20}

- name: V2 and D22 a quick castle comes down only if the bank has three cottages
  options: {quick_castles: true}
  definition: {bank: {cottages: 5}}
  owns: {p1: 1+5 3+5}
  play: |
    p1 sell_building {space: 1}
    refuse p1 sell_building {space: 3} -> building_shortage

- name: V2 and D29 a debtor can raise only four halves for a quick castle
  options: {quick_castles: true}
  definition: {spaces: [{space: 4, amount: 261}]}
  set: {p1: {cash: 0}}
  owns: {p1: 1+5 3+5}
  dice: [1, 3]
  play: |
    p1 roll
    p1 declare_bankruptcy

- name: V2 and V15 one site can reach its castle beside a bare one
  options: {quick_castles: true, uneven_building: true}
  owns: {p1: 1 3+3}
  play: |
    p1 build {space: 3}
    expect {s3.buildings: 5, s1.buildings: 0, s1.rent: 4}

- name: V3 resigning counts, and the estate is not auctioned
  options: {end_after_bankruptcies: 2}
  players: 4
  set: {p4: {cash: 501}}
  owns: {p2: 39}
  play: |
    p1 resign
    expect {status: playing}
    p2 resign
    expect {result.reason: bankruptcies, result.winners: [p4], properties.count: 0, auction: null}

- name: V3 with one player left it is the usual ending
  options: {end_after_bankruptcies: 1}
  players: 2
  play: |
    p1 resign
    expect {result.reason: last_player}

- name: V4 the round is played to its end, and time is up even at the round limit
  options: {max_rounds: 1}
  players: 2
  first: p2
  set: {p1: {position: 5}, p2: {position: 5, cash: 501}}
  dice: [2, 3, 2, 3]
  play: |
    p2 roll
    host {last_round: true}
    p2 end_turn
    expect {turn.last_round: true}
    p1 roll
    p1 end_turn
    expect {result.reason: time_up, result.winners: [p2]}

- name: V4 no undo takes the last round back, or leads into the round before it
  options: {undo: true}
  players: 2
  set: {p1: {position: 5}, p2: {position: 5}}
  owns: {p1: 39}
  dice: [2, 3, 2, 3]
  play: |
    p1 roll
    p1 end_turn
    p2 roll
    p2 end_turn
    host {last_round: true}
    refuse p2 undo -> nothing_to_undo
    p1 mortgage {space: 39}
    p1 undo
    expect {turn.round: 2, turn.last_round: true}

- name: V4 Junior has a last round too
  ruleset: junior
  players: 2
  dice: [2, 2]
  play: |
    host {last_round: true}
    p1 roll
    p2 roll
    expect {result.reason: time_up}

- name: V5 going back over Go is no lap, and a salary of nothing still makes one
  options: {speed_die: true}
  players: 2
  definition: {spaces: [{space: 0, amount: 0}, {space: 4, type: effect, effect: {type: back_to, space: 20}}]}
  set: {p2: {position: 35}}
  dice: [1, 3, 2, 3]
  play: |
    p1 roll
    p1 end_turn
    p2 roll
    expect {p1.position: 20, p1.lapped: false, p2.lapped: true, p2.cash: 500}

- name: V5 a prisoner rolls two dice, and three after paying the fine
  options: {speed_die: true}
  players: 2
  set: {p1: {in_jail: true, lapped: true}, p2: {in_jail: true, lapped: true}}
  dice: [5, 5, 3, 4]
  speed_dice: ["3"]
  play: |
    p1 roll
    expect {p1.position: 20, turn.speed_die: null}
    p1 end_turn
    p2 pay_fine
    p2 roll
    expect {p2.position: 20, turn.speed_die: "3"}

- name: V6 and V9 a third double goes to jail on the bus, and three of a kind does not
  options: {speed_die: true}
  players: 2
  set: {p1: {lapped: true}, p2: {lapped: true}}
  dice: [4, 4, 4, 4, 1, 1, 4, 4, 4, 4, 1, 1]
  speed_dice: ["2", "2", bus, "2", "2", "1"]
  play: |
    p1 roll
    p1 roll
    p1 roll
    expect {p1.in_jail: true, turn.phase: end_turn}
    p1 end_turn
    p2 roll
    p2 roll
    p2 roll
    refuse p2 move_to {space: 40} -> wrong_space
    p2 move_to {space: 0}
    expect {p2.cash: 700, turn.phase: end_turn}

- name: V7 and V10 a double on the bus rolls again, and a power goes by both dice
  options: {speed_die: true}
  set: {p1: {position: 8, lapped: true}}
  owns: {p2: 12}
  dice: [4, 4]
  speed_dice: [bus]
  play: |
    p1 roll
    refuse p1 roll -> wrong_phase
    p1 move_to {space: 12}
    expect {p1.cash: 468, turn.phase: roll}

- name: V10 a number on the speed die counts in a power's rent
  options: {speed_die: true}
  set: {p1: {position: 6, lapped: true}}
  owns: {p2: 12}
  dice: [1, 2]
  speed_dice: ["3"]
  play: |
    p1 roll
    expect {p1.position: 12, p1.cash: 476}

- name: V8 onward waits for the auction, skips the unsold deed, and comes before the next roll
  options: {speed_die: true}
  players: 2
  set: {p1: {position: 35, lapped: true}}
  dice: [2, 2]
  speed_dice: [onward]
  play: |
    p1 roll
    p1 decline
    p1 pass {space: 39}
    p2 pass {space: 39}
    expect {p1.position: 1, p1.cash: 700, turn.phase: buy}
    p1 buy
    expect {turn.phase: roll}

- name: V8 and V11 with every deed owned, onward passes over those that take no rent
  options: {speed_die: true, no_rent_in_jail: true}
  set: {p1: {position: 5, lapped: true}, p3: {in_jail: true}}
  owns: {p1: 1 3 5 6 8 9 11 15 16 18 19 21 23 24 25 26 27 28 29 31 32 34 35 37 39, p2: 12m 14, p3: 13}
  dice: [2, 3]
  speed_dice: [onward]
  play: |
    p1 roll
    expect {p1.position: 14, p1.cash: 488, turn.phase: end_turn}

- name: V8 there is no going onward from jail
  options: {speed_die: true}
  set: {p1: {position: 25, lapped: true}}
  dice: [2, 3]
  speed_dice: [onward]
  play: |
    p1 roll
    expect {p1.position: 10, p1.in_jail: true, turn.phase: end_turn}

- name: V8 a debt is paid before going onward
  options: {speed_die: true}
  set: {p1: {cash: 10, lapped: true}}
  owns: {p1: 39}
  dice: [1, 3]
  speed_dice: [onward]
  play: |
    p1 roll
    expect {turn.phase: debt, p1.position: 4}
    p1 mortgage {space: 39}
    expect {turn.phase: buy, p1.position: 5}

- name: V9 and V13 three ones earn no bonus, and Tinker Bell stays
  options: {speed_die: true, snake_eyes_bonus: 500, tinker_bell: true}
  set: {p1: {lapped: true}}
  dice: [1, 1]
  speed_dice: ["1"]
  play: |
    p1 roll
    expect {p1.cash: 500, tinker_bell_space: 0, turn.phase: choose_move}

- name: V7 a chosen move can be undone, and its roll cannot
  options: {speed_die: true, undo: true}
  set: {p1: {position: 38, lapped: true}}
  dice: [1, 4]
  speed_dice: [bus]
  play: |
    p1 roll
    p1 move_to {space: 3}
    p1 undo
    expect {p1.position: 38, p1.cash: 500, turn.phase: choose_move, turn.speed_die: bus}
    refuse p1 undo -> nothing_to_undo

- name: V12 before a lap a player pays rent and may trade, and an estate finds no bidder
  options: {lap_before_buying: true}
  owns: {p2: 5, p3: 39}
  dice: [2, 3]
  play: |
    p1 roll
    p1 propose_trade {to: p2, give: {cash: 100}, receive: {spaces: [5]}}
    p2 accept_trade {trade: t1}
    p3 resign
    expect {p1.cash: 375, s5.owner: p1, s39: null, turn.phase: end_turn}

- name: V13 the bonus is paid for leaving jail, and not for a third double
  options: {snake_eyes_bonus: 7, no_auctions: true}
  players: 2
  set: {p1: {in_jail: true}}
  owns: {p1: 12}
  dice: [1, 1, 5, 5, 5, 5, 1, 1]
  play: |
    p1 roll
    p1 end_turn
    p2 roll
    p2 roll
    p2 roll
    expect {p1.cash: 507, p2.cash: 500, p2.in_jail: true}

- name: V14 the pot is taken with what has been added to it
  options: {free_parking_jackpot: true, pot_start: 300}
  set: {p2: {position: 15}}
  dice: [1, 3, 2, 3]
  play: |
    p1 roll
    p1 end_turn
    p2 roll
    expect {p2.cash: 1000, pot: 300}

- name: V16 a player who cannot reach the next step can only pass
  options: {min_raise: 100}
  set: {p3: {cash: 199}}
  dice: [2, 4]
  play: |
    p1 roll
    p1 decline
    p2 bid {space: 6, amount: 100}
    refuse p3 bid {space: 6, amount: 199} -> bid_too_low
    refuse p3 bid {space: 6, amount: 200} -> not_enough_cash
    p3 pass {space: 6}

- name: V17 and V2 with an amount of 0 the share is paid, and a quick castle counts as four
  options: {quick_castles: true, free_parking_jackpot: true}
  definition: {spaces: [{space: 4, amount: 0, percent: 33}]}
  owns: {p1: 1+5 3+3}
  dice: [1, 3]
  play: |
    p1 roll
    expect {p1.cash: 180, pot: 320}

- name: V17 the sum is paid where it is the lower
  definition: {spaces: [{space: 4, percent: 50}]}
  dice: [1, 3]
  play: |
    p1 roll
    expect {p1.cash: 300}

- name: V18 and D35 going forward on to Go pays as a roll does
  options: {double_go: true}
  definition: {decks: [{id: show_time, cards: [{id: ahead, effect: {type: forward, steps: 33}}]}]}
  dice: [3, 4]
  play: |
    p1 roll
    expect {p1.position: 0, p1.cash: 900}

- name: V18 the nearest transport has a multiplier of its own
  definition: {decks: [{id: show_time, cards: [{id: ride, effect: {type: nearest_transport, multiplier: 3}}]}]}
  owns: {p2: 15}
  dice: [3, 4]
  play: |
    p1 roll
    expect {p1.cash: 425}

- name: V18 two jail cards of one deck are held, traded and used
  definition: {decks: [{id: show_time, cards: [{id: key, copies: 2, effect: {type: jail_free}}, {id: gift, effect: {type: collect, amount: 1}}]}]}
  set: {p1: {in_jail: true}, p2: {jail_cards: [show_time, show_time]}}
  play: |
    p2 propose_trade {to: p1, give: {jail_cards: [show_time, show_time]}}
    p1 accept_trade {trade: t1}
    p1 use_jail_card
    refuse p1 propose_trade {to: p2, give: {jail_cards: [show_time, show_time]}} -> no_jail_card
    expect {p1.jail_cards: [show_time], p2.jail_cards: []}

- name: V19 a birthday space can put another player in debt, and a blank does nothing
  definition: {spaces: [{space: 4, type: effect, effect: {type: collect_each, amount: 20}}, {space: 7, type: blank}]}
  set: {p3: {cash: 5}}
  owns: {p3: 39}
  dice: [2, 2, 1, 2]
  play: |
    p1 roll
    expect {debt.debtor: p3, p1.cash: 520}
    p3 mortgage {space: 39}
    p1 roll
    expect {p1.position: 7, p1.cash: 540, turn.phase: end_turn}
