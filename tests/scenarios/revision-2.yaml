- name: D27 a doomed debtor cannot mortgage the estate and then give it away
  set: {p1: {position: 34, cash: 0}}
  owns: {p1: 16 18 19, p2: 37+5 39+5}
  dice: [2, 3]
  play: |
    p1 roll
    p1 mortgage {space: 16}
    p1 mortgage {space: 18}
    p1 mortgage {space: 19}
    refuse p1 propose_trade {to: p3, give: {spaces: [16, 18, 19]}} -> debtor_left_short
    p1 declare_bankruptcy
    expect {s16.owner: p2, s18.owner: p2, s19.owner: p2}

- name: D27 two fair sales can meet a debt that neither meets alone
  set: {p1: {position: 34, cash: 0}}
  owns: {p1: 5 15, p2: 37+1 39+2}
  dice: [2, 3]
  play: |
    p1 roll
    expect {debt.amount: 600}
    p1 propose_trade {to: p3, give: {spaces: [5]}, receive: {cash: 250}}
    p3 accept_trade {trade: t1}
    p1 propose_trade {to: p2, give: {spaces: [15]}, receive: {cash: 350}}
    p2 accept_trade {trade: t2}
    expect {p1.cash: 0, p2.cash: 750, debt: null}

- name: D12 D27 nor can the estate be given away before the rent is claimed
  options: {rent: claimed}
  set: {p1: {position: 34, cash: 900}}
  owns: {p1: 16 18 19, p2: 37+5 39+5}
  dice: [2, 3]
  play: |
    p1 roll
    refuse p1 propose_trade {to: p3, give: {spaces: [16, 18, 19], cash: 900}} -> debtor_left_short
    p2 claim_rent {claim: c1}
    expect {debt.amount: 2000, p1.cash: 900}
