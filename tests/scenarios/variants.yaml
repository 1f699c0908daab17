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
