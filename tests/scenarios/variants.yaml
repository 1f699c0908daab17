- name: V2 the fourth building is a castle, and comes down to three cottages
  options: {quick_castles: true}
  owns: {p1: 1+3 3+3}
  play: |
    p1 build {space: 1}
    expect {p1.cash: 450, s1.buildings: 5, s1.rent: 250, bank.cottages: 29, bank.castles: 11}
    refuse p1 build {space: 1} -> fully_built
    p1 sell_building {space: 1}
    expect {p1.cash: 475, s1.buildings: 3, bank.cottages: 26, bank.castles: 12}

- name: V3 the first bankruptcy ends it, and the creditor counts what they were left
  options: {end_after_bankruptcies: 1}
  set: {p1: {position: 34, cash: 10}, p2: {cash: 100}, p3: {cash: 520}}
  owns: {p1: 1m, p2: 39}
  dice: [2, 3]
  play: |
    p1 roll
    p1 declare_bankruptcy
    expect {status: finished, result.reason: bankruptcies, result.winners: [p2], p2.net_worth: 540}

- name: V5 V6 the speed die is rolled only after a first salary
  options: {speed_die: true}
  set: {p1: {position: 37}}
  dice: [3, 4, 1, 2, 1, 2, 1, 2]
  speed_dice: ["3"]
  play: |
    p1 roll
    expect {p1.position: 4, p1.cash: 500, p1.lapped: true}
    p1 end_turn
    p2 roll
    p2 buy
    p2 end_turn
    p3 roll
    p3 end_turn
    p1 roll
    expect {p1.position: 10, turn.phase: end_turn}

- name: V7 the bus moves by either die or both
  options: {speed_die: true}
  set: {p1: {position: 5, lapped: true}}
  dice: [1, 5]
  speed_dice: [bus]
  play: |
    p1 roll
    expect {turn.phase: choose_move, p1.position: 5}
    refuse p1 move_to {space: 8} -> wrong_space
    refuse p2 move_to {space: 10} -> not_your_turn
    p1 move_to {space: 10}
    expect {p1.position: 10, p1.in_jail: false, turn.phase: end_turn}

- name: V8 onward comes after the first space is settled
  options: {speed_die: true}
  set: {p1: {lapped: true}}
  owns: {p2: 8}
  dice: [2, 4]
  speed_dice: [onward]
  play: |
    p1 roll
    expect {turn.phase: buy, p1.position: 6}
    p1 buy
    expect {turn.phase: buy, p1.position: 9, p1.cash: 400}

- name: V9 three of a kind goes anywhere, and earns no roll
  options: {speed_die: true}
  set: {p1: {position: 20, lapped: true}}
  dice: [2, 2]
  speed_dice: ["2"]
  play: |
    p1 roll
    refuse p1 move_to {space: 20} -> wrong_space
    p1 move_to {space: 10}
    expect {p1.cash: 700, turn.phase: end_turn}

- name: V11 an owner in jail is due nothing
  options: {no_rent_in_jail: true}
  set: {p2: {in_jail: true}}
  owns: {p2: 5}
  dice: [2, 3]
  play: |
    expect {s5.rent: 0}
    p1 roll
    p1 end_turn
    expect {p1.cash: 500, p2.cash: 500}
    p2 pay_fine
    expect {s5.rent: 25}

- name: V12 nobody buys or bids before a lap
  options: {lap_before_buying: true}
  set: {p2: {position: 39}}
  dice: [2, 4, 3, 4]
  play: |
    p1 roll
    expect {turn.phase: end_turn}
    p1 end_turn
    p2 roll
    p2 decline
    expect {turn.phase: auction, turn.waiting_for: [p2]}
    refuse p1 bid {space: 6, amount: 1} -> not_lapped

- name: V13 double ones pay a bonus
  options: {snake_eyes_bonus: 500}
  set: {p1: {position: 8}}
  dice: [1, 1]
  play: |
    p1 roll
    expect {p1.cash: 1000, turn.phase: roll}

- name: V14 the pot is filled again
  options: {free_parking_jackpot: true, pot_start: 300}
  set: {p1: {position: 15}}
  dice: [2, 3]
  play: |
    expect {pot: 300}
    p1 roll
    expect {p1.cash: 800, pot: 300}

- name: V15 building need not be even
  options: {uneven_building: true}
  owns: {p1: 1 3 6}
  play: |
    p1 build {space: 3}
    p1 build {space: 3}
    p1 build {space: 1}
    p1 sell_building {space: 1}
    refuse p1 build {space: 6} -> incomplete_group
    refuse p1 mortgage {space: 1} -> group_has_buildings
    expect {p1.cash: 375, s3.rent: 60, s1.rent: 4}

- name: V16 bids rise in steps
  options: {min_raise: 10}
  dice: [2, 4]
  play: |
    p1 roll
    p1 decline
    refuse p2 bid {space: 6, amount: 9} -> bid_too_low
    p2 bid {space: 6, amount: 15}
    refuse p3 bid {space: 6, amount: 24} -> bid_too_low
    p3 bid {space: 6, amount: 25}

- name: V17 a tax takes the lower of its sum and its share, and counts a mortgaged deed in full
  definition: {spaces: [{space: 4, percent: 10}]}
  owns: {p1: 39m}
  dice: [1, 3]
  play: |
    p1 roll
    expect {p1.cash: 410}

- name: V18 going back to a space pays no salary
  definition: {decks: [{id: show_time, cards: [{id: home, effect: {type: back_to, space: 1}}]}]}
  dice: [3, 4]
  play: |
    p1 roll
    expect {p1.position: 1, p1.cash: 500, turn.phase: buy}

- name: V19 a space can do what a card does
  definition: {spaces: [{space: 20, type: effect, effect: {type: advance, space: 5}}]}
  set: {p1: {position: 15}}
  owns: {p2: 5}
  dice: [2, 3]
  play: |
    p1 roll
    expect {p1.position: 5, p1.cash: 675, p2.cash: 525}
