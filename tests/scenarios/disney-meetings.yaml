# Where rules meet.
- name: D3 D14 D28 a debt inside a card inside a double still leaves the roll
  set: {p1: {position: 1, cash: 10}}
  owns: {p1: 5, p2: 39}
  top: {show_time: [advance_to_39]}
  dice: [3, 3]
  play: |
    p1 roll
    expect {p1.position: 39, debt.amount: 50, debt.shortfall: 40}
    refuse p1 roll -> wrong_phase
    refuse p2 mortgage {space: 39} -> wrong_phase
    p1 mortgage {space: 5}
    expect {p1.cash: 60, p2.cash: 550, turn.player: p1, turn.phase: roll}

- name: D14 D17 a card leads to a card, which leads to jail and ends the double
  set: {p1: {position: 32}}
  top: {show_time: [back_three], magic_moments: [go_to_jail]}
  dice: [2, 2]
  play: |
    p1 roll
    expect {p1.position: 10, p1.in_jail: true, p1.cash: 500, turn.phase: end_turn}
    refuse p1 pay_fine -> wrong_phase

- name: D5 D6 Free Parking and Just Visiting do nothing, and no option plays unasked
  set: {p2: {position: 15}}
  dice: [4, 6, 2, 3]
  play: |
    p1 roll
    p1 end_turn
    p2 roll
    expect {p1.in_jail: false, p1.cash: 500, p2.cash: 500, pot: null, tinker_bell_space: null}

- name: D5 the second tax is flat too, and exact cash pays it
  set: {p1: {position: 35, cash: 100}}
  dice: [1, 2]
  play: |
    p1 roll
    expect {p1.cash: 0, p1.out: false, debt: null, turn.phase: end_turn}

- name: D8 D17 the jailed bid, a bidder raises money, and the high bidder can touch nothing
  set: {p2: {in_jail: true, cash: 0}}
  owns: {p2: 5 15, p3: 25m}
  dice: [2, 4]
  play: |
    p1 roll
    p1 decline
    refuse p1 bid {space: 6, amount: 0} -> bid_too_low
    refuse p2 bid {space: 6, amount: 1} -> not_enough_cash
    p2 mortgage {space: 5}
    p2 bid {space: 6, amount: 100}
    refuse p2 mortgage {space: 15} -> wrong_phase
    refuse p2 bid {space: 6, amount: 100} -> high_bidder
    refuse p3 unmortgage {space: 25} -> wrong_phase
    refuse p3 propose_trade {to: p1, give: {spaces: [25]}} -> wrong_phase
    p1 pass {space: 6}
    refuse p1 pass {space: 6} -> already_passed
    p3 pass {space: 6}
    expect {s6.owner: p2, p2.cash: 0}

- name: D9 D15 no fresh roll is made for a mortgaged power or for one's own
  owns: {p2: 12m 28}
  set: {p2: {position: 19}}
  top: {show_time: [nearest_power]}
  dice: [3, 4, 4, 5]
  play: |
    expect {s12.rent: 0, s12.rent_multiplier: null, s28.rent: null, s28.rent_multiplier: 10}
    p1 roll
    p1 end_turn
    p2 roll
    expect {p1.cash: 500, p2.cash: 500, p2.position: 28}

- name: D3 D15 a double rolled for the rent earns nothing
  owns: {p2: 12}
  top: {show_time: [nearest_power]}
  dice: [3, 4, 6, 6]
  play: |
    p1 roll
    expect {p1.cash: 380, p1.position: 12, turn.phase: end_turn, turn.dice: [3, 4]}

- name: D11 D19 the roll that led out of jail sets a power's rent, after the fine
  set: {p1: {in_jail: true, jail_turns: 1}}
  owns: {p2: 12}
  dice: [1, 1]
  play: |
    p1 roll
    expect {p1.cash: 492, p1.jail_turns: 0, turn.phase: end_turn}

- name: D19 D28 the fine is one debt and the rent that follows is another
  set: {p1: {in_jail: true, jail_turns: 2, cash: 0}}
  owns: {p1: 6 5, p2: 15}
  dice: [2, 3]
  play: |
    p1 roll
    refuse p1 pay_fine -> wrong_phase
    p1 mortgage {space: 6}
    expect {p1.position: 15, p1.cash: 0, debt.creditor: p2, debt.amount: 25}
    p1 mortgage {space: 5}
    expect {p1.cash: 75, turn.phase: end_turn}

- name: D19 D30 bankrupt over the fine, the player never moves
  set: {p1: {in_jail: true, jail_turns: 2, cash: 49}}
  dice: [2, 3]
  play: |
    p1 roll
    p1 declare_bankruptcy
    expect {p1.position: 10, p1.out: true, turn.player: p2, turn.phase: roll}

- name: D3 D18 after the fine, three doubles lead back to jail
  set: {p1: {in_jail: true, jail_turns: 2}}
  owns: {p1: 12 14}
  dice: [1, 1, 1, 1, 1, 1]
  play: |
    p1 pay_fine
    p1 roll
    p1 roll
    p1 roll
    expect {p1.in_jail: true, p1.jail_turns: 0, p1.cash: 450, turn.phase: end_turn}

- name: D16 D30 a bankrupt payer's remaining payments are dropped
  players: 4
  first: p3
  set: {p3: {cash: 70}}
  top: {show_time: [pay_each_50]}
  dice: [3, 4]
  play: |
    p3 roll
    expect {p4.cash: 550, debt.creditor: p1}
    p3 declare_bankruptcy
    expect {p1.cash: 520, p2.cash: 500, turn.player: p4}

- name: D16 D24 D30 an heir decides about a mortgage before the next player pays
  set: {p1: {position: 14}, p2: {cash: 0}}
  owns: {p2: 39m}
  top: {magic_moments: [collect_each_10]}
  dice: [1, 2]
  play: |
    p1 roll
    p2 declare_bankruptcy
    expect {turn.phase: mortgage_choice, p3.cash: 500}
    p1 keep_mortgage {space: 39}
    expect {p1.cash: 490, p3.cash: 490, turn.phase: end_turn}

- name: D24 D30 an heir who cannot pay the interest goes bankrupt to the bank
  players: 4
  set: {p1: {position: 38, cash: 0}, p2: {cash: 0, position: 5}}
  owns: {p1: 37m 39m, p2: 31m}
  top: {show_time: [pay_each_50]}
  first: p2
  dice: [4, 6, 4, 6]
  play: |
    p1 propose_trade {to: p2, give: {spaces: [39, 37]}}
    p2 accept_trade {trade: t1}
    refuse p2 keep_mortgage {space: 39} -> wrong_space
    p2 keep_mortgage {space: 37}
    expect {debt.amount: 18, debt.creditor: bank}
    p2 declare_bankruptcy
    expect {auction.space: 31}
    p1 pass {space: 31}
    p3 pass {space: 31}
    p4 pass {space: 31}
    p1 pass {space: 37}
    p3 pass {space: 37}
    p4 pass {space: 37}
    p1 pass {space: 39}
    p3 bid {space: 39, amount: 1}
    p4 pass {space: 39}
    expect {s39.mortgaged: false, turn.player: p3, turn.phase: roll}

- name: D24 both sides of a swap choose, in board order
  owns: {p1: 39m, p2: 5m}
  play: |
    p1 propose_trade {to: p2, give: {spaces: [39]}, receive: {spaces: [5]}}
    p2 accept_trade {trade: t1}
    expect {turn.waiting_for: [p1], turn.space: 5}
    refuse p2 unmortgage {space: 39} -> not_your_turn
    p1 unmortgage {space: 5}
    p2 keep_mortgage {space: 39}
    p2 unmortgage {space: 39}
    expect {p1.cash: 390, p2.cash: 260, turn.phase: roll}

- name: D24 D27 a choice waits for the debt, and lapses when the deed moves on
  set: {p1: {position: 1, cash: 0}}
  owns: {p1: 1m}
  dice: [1, 2]
  play: |
    p1 roll
    p1 propose_trade {to: p2, give: {spaces: [1]}, receive: {cash: 30}}
    p2 accept_trade {trade: t1}
    expect {turn.phase: debt}
    refuse p2 propose_trade {to: p3, give: {spaces: [1]}} -> wrong_phase
    p2 propose_trade {to: p1, give: {spaces: [1]}}
    p1 accept_trade {trade: t2}
    p1 propose_trade {to: p3, give: {spaces: [1]}, receive: {cash: 170}}
    p3 accept_trade {trade: t3}
    expect {p1.cash: 0, turn.phase: mortgage_choice, turn.waiting_for: [p3]}
    p3 keep_mortgage {space: 1}
    expect {p2.cash: 470, p3.cash: 327, turn.phase: end_turn}

- name: D26 an offer lapses with a mortgage, a building or missing cash
  owns: {p1: 1 3 5 15}
  play: |
    p1 propose_trade {to: p2, give: {spaces: [5]}}
    p2 propose_trade {to: p1, receive: {spaces: [1]}}
    p3 propose_trade {to: p1, give: {cash: 1}, receive: {spaces: [15]}}
    expect {trades.count: 3}
    p1 mortgage {space: 5}
    p1 build {space: 3}
    expect {trades.count: 1}
    refuse p2 reject_trade {trade: t3} -> not_your_trade
    p3 reject_trade {trade: t3}
    p1 propose_trade {to: p2, give: {spaces: [15], cash: 550}}
    p1 build {space: 1}
    expect {trades.count: 0}

- name: D25 each fault of a trade has its reason
  set: {p2: {jail_cards: [show_time]}}
  owns: {p1: 5, p2: 15}
  play: |
    refuse p1 propose_trade {to: p2} -> nothing_traded
    refuse p1 propose_trade {to: p9, give: {spaces: [5]}} -> invalid_partner
    refuse p1 propose_trade {to: p2, give: {spaces: [5], cash: 1}, receive: {cash: 2}} -> cash_both_ways
    refuse p1 propose_trade {to: p2, give: {spaces: [99]}} -> not_a_deed
    refuse p1 propose_trade {to: p2, receive: {spaces: [5]}} -> not_owner
    refuse p1 propose_trade {to: p2, receive: {jail_cards: [magic_moments]}} -> no_jail_card
    refuse p1 propose_trade {to: p2, give: {spaces: [5]}, receive: {cash: 501}} -> not_enough_cash
    refuse p1 propose_trade {to: p2, give: {spaces: [5]}, settles_debt: true} -> no_debt_to_settle

- name: D26 an offer outlasts a decision, in which it can be rejected but not accepted
  owns: {p2: 5}
  dice: [2, 4]
  play: |
    p2 propose_trade {to: p1, give: {spaces: [5]}}
    p2 propose_trade {to: p3, give: {spaces: [5]}}
    p1 roll
    expect {p1.trade_partners: []}
    refuse p1 accept_trade {trade: t1} -> wrong_phase
    p3 reject_trade {trade: t2}
    p1 buy
    p1 accept_trade {trade: t1}
    expect {s5.owner: p1}

- name: D16 D26 an offer to settle one debt does not settle the next
  set: {p1: {cash: 0}}
  owns: {p1: 6 5}
  top: {show_time: [pay_each_50]}
  dice: [3, 4]
  play: |
    p1 roll
    expect {p1.trade_partners: [p2, p3], p2.trade_partners: [p1]}
    p2 propose_trade {to: p1, receive: {spaces: [5]}, settles_debt: true}
    p1 mortgage {space: 6}
    expect {debt.creditor: p3, trades.count: 0}

- name: D27 an offer from before the debt is judged when it is accepted
  set: {p1: {position: 1, cash: 150}}
  owns: {p1: 5}
  dice: [1, 2]
  play: |
    p1 propose_trade {to: p2, give: {spaces: [5]}, receive: {cash: 1}}
    p1 roll
    refuse p2 accept_trade {trade: t1} -> debtor_left_short
    p1 propose_trade {to: p2, give: {spaces: [5]}, receive: {cash: 50}}
    p2 accept_trade {trade: t2}
    expect {p1.cash: 0, debt: null}

- name: D21 the castles run out
  set: {p3: {cash: 900}}
  owns: {p1: 6+5 8+5 9+5 11+5 13+5 14+5, p2: 16+5 18+5 19+5 21+5 23+5 24+5, p3: 1+4 3+4}
  play: |
    refuse p3 build {space: 1} -> building_shortage
    p1 sell_building {space: 6}
    p3 build {space: 1}
    expect {bank.castles: 0, bank.cottages: 24}

- name: D22 D29 with no cottages in the bank, a debtor sells the whole group
  set: {p1: {position: 1, cash: 0}}
  owns: {p1: 37+5 39+5, p2: 6+4 8+4 9+4 11+3 13+3 14+3, p3: 16+4 18+4 19+3}
  dice: [1, 2]
  play: |
    p1 roll
    refuse p1 declare_bankruptcy -> able_to_pay
    refuse p1 mortgage {space: 37} -> group_has_buildings
    p1 sell_group {space: 37}
    expect {p1.cash: 800, turn.phase: end_turn}

- name: D12 D28 a claim is for the rent at landing, and can be a debt on another's turn
  options: {rent: claimed}
  set: {p1: {cash: 0}}
  owns: {p1: 15, p3: 5}
  dice: [2, 3]
  play: |
    p1 roll
    p1 end_turn
    p3 mortgage {space: 5}
    p3 claim_rent {claim: c1}
    expect {turn.player: p2, turn.waiting_for: [p1], debt.amount: 25}
    refuse p2 roll -> not_your_turn
    p1 mortgage {space: 15}
    expect {p1.cash: 75, turn.player: p2, turn.phase: roll}

- name: D12 D32 a claim lapses when its payer leaves
  options: {rent: claimed}
  owns: {p3: 5}
  dice: [2, 3]
  play: |
    p1 roll
    p1 resign
    refuse p3 claim_rent {claim: c1} -> unknown_claim
    expect {p3.cash: 500, turn.player: p2}

- name: D32 resigning between rolls holds the auctions at once, and keeps the roll
  set: {p2: {jail_cards: [show_time]}}
  owns: {p2: 1+1 3+1}
  play: |
    p2 resign
    expect {auction.space: 1, bank.cottages: 32, p2.jail_cards: [], p2.cash: 0}
    p1 pass {space: 1}
    p3 pass {space: 1}
    p1 pass {space: 3}
    p3 pass {space: 3}
    expect {turn.player: p1, turn.phase: roll}
    refuse p2 roll -> player_out

- name: D32 resigning during another's purchase waits for it, and for its auction
  owns: {p3: 39}
  dice: [2, 4]
  play: |
    p1 roll
    p3 resign
    expect {turn.phase: buy, s39: null}
    p1 decline
    expect {auction.space: 6}
    p1 pass {space: 6}
    p2 pass {space: 6}
    expect {auction.space: 39}

- name: D32 a high bidder's resignation starts the auction over
  players: 4
  dice: [2, 4]
  play: |
    p1 roll
    p1 decline
    p4 pass {space: 6}
    p3 bid {space: 6, amount: 50}
    p2 bid {space: 6, amount: 90}
    p2 resign
    expect {auction.high_bid: null, turn.waiting_for: [p1, p3]}
    p1 bid {space: 6, amount: 1}
    p3 resign
    expect {s6.owner: p1, p1.cash: 499, turn.phase: end_turn}

- name: D32 the turn's player resigns in an auction, which still runs
  dice: [3, 3]
  play: |
    p1 roll
    p1 decline
    p1 resign
    p2 bid {space: 6, amount: 7}
    p3 pass {space: 6}
    expect {s6.owner: p2, turn.player: p2, turn.phase: roll}

- name: D32 a debtor's resignation goes to the creditor
  set: {p1: {position: 34, cash: 10}}
  owns: {p1: 5, p2: 39}
  dice: [2, 3]
  play: |
    p1 roll
    p1 resign
    expect {s5.owner: p2, p2.cash: 510, turn.player: p2}

- name: D32 a creditor's resignation drops the debt
  set: {p1: {position: 37, cash: 10}}
  owns: {p2: 39}
  dice: [1, 1]
  play: |
    p1 roll
    p2 resign
    expect {debt: null, p1.cash: 10, auction.space: 39}
    p1 pass {space: 39}
    p3 pass {space: 39}
    expect {turn.player: p1, turn.phase: roll}

- name: D32 a bystander's deeds wait for the debt, and come before the move from jail
  set: {p1: {in_jail: true, jail_turns: 2, cash: 0}}
  owns: {p1: 6, p3: 15}
  dice: [2, 3]
  play: |
    p1 roll
    p3 resign
    expect {turn.phase: debt}
    p1 mortgage {space: 6}
    p1 pass {space: 15}
    p2 bid {space: 15, amount: 1}
    expect {p1.position: 15, debt.creditor: p2, debt.amount: 25}

- name: D24 D32 resigning in a mortgage choice sends the deed to auction
  owns: {p1: 39m 37m}
  play: |
    p1 propose_trade {to: p2, give: {spaces: [37, 39]}}
    p2 accept_trade {trade: t1}
    p2 resign
    p1 pass {space: 37}
    p3 pass {space: 37}
    p1 pass {space: 39}
    p3 pass {space: 39}
    expect {turn.player: p1, turn.phase: roll}

- name: D31 D32 the last opponent resigns in an auction, and nothing is paid
  players: 2
  dice: [2, 4]
  play: |
    p1 roll
    p1 decline
    p1 bid {space: 6, amount: 300}
    p2 resign
    expect {status: finished, p1.cash: 500, auction: null, turn: null, result.winners: [p1]}

- name: D33 the round ends past a starter who has left, and a tie is shared
  options: {max_rounds: 1}
  first: p2
  dice: [4, 6, 4, 6]
  play: |
    p2 resign
    p3 roll
    p3 end_turn
    expect {turn.round: 1}
    p1 roll
    p1 end_turn
    expect {result.winners: [p1, p3], result.reason: round_limit}
    expect {result.standings: [{player: p1, rank: 1, cash: 500, net_worth: 500}, {player: p3, rank: 1, cash: 500, net_worth: 500}, {player: p2, rank: 3, cash: 0, net_worth: 0}]}

- name: D34 fines and cards feed the jackpot, but prices and interest do not
  options: {free_parking_jackpot: true}
  set: {p1: {in_jail: true}}
  owns: {p2: 39m}
  top: {magic_moments: [pay_100]}
  dice: [3, 4]
  play: |
    p1 pay_fine
    p1 roll
    p2 propose_trade {to: p1, give: {spaces: [39]}}
    p1 accept_trade {trade: t1}
    p1 keep_mortgage {space: 39}
    expect {pot: 150, p1.cash: 330}

- name: D34 D36 bankrupt to the pot is bankrupt to the bank
  options: {free_parking_jackpot: true, no_auctions: true}
  set: {p1: {cash: 10}}
  owns: {p1: 1}
  dice: [1, 3]
  play: |
    p1 roll
    expect {debt.creditor: pot}
    p1 declare_bankruptcy
    expect {s1: null, pot: 0, turn.player: p2, turn.phase: roll}

- name: D35 a card onto Go pays double, and passing it does not
  options: {double_go: true}
  set: {p2: {position: 39}}
  owns: {p2: 5}
  top: {show_time: [advance_to_0]}
  dice: [3, 4, 2, 4]
  play: |
    p1 roll
    p1 end_turn
    p2 roll
    expect {p1.cash: 900, p2.cash: 700}

- name: D12 D37 Tinker Bell flies on two doubles of three, and her rent needs no claim
  options: {tinker_bell: true, rent: claimed}
  set: {p1: {position: 39}}
  owns: {p2: 1 3}
  dice: [1, 1, 1, 1, 1, 1]
  play: |
    expect {tinker_bell_space: 0}
    p1 roll
    p1 roll
    p1 roll
    expect {tinker_bell_space: 3, p2.cash: 512, rent_claims.count: 0, p1.in_jail: true}

- name: D22 a bare site, or a bare group, has nothing to sell
  owns: {p1: 1 3}
  play: |
    refuse p1 sell_building {space: 1} -> no_buildings
    refuse p1 sell_group {space: 1} -> no_buildings

- name: D3 the roll that a double earned is a new decision
  dice: [5, 5]
  play: |
    p1 roll
    refuse p1 roll {decision: 1} -> stale_decision
    expect {turn.phase: roll, turn.decision: 2}

- name: D7 with undo, a purchase can be taken back, and the roll before it cannot
  options: {undo: true}
  dice: [2, 3]
  play: |
    p1 roll
    p1 buy
    p1 undo
    expect {turn.phase: buy, p1.cash: 500}
    refuse p1 undo -> nothing_to_undo
