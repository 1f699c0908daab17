// Putting an offer together. Whether it is allowed is for the server to say.
import { openDialog } from "../dialogs.js";
import { field, form, h, money, select, together } from "../dom.js";
import { nameOf, playerOf, swatch } from "../pieces.js";

/**
 * @param {Ruleset} rules
 * @param {string} deck
 */
const cardName = (rules, deck) => `${rules.decks.find(({ id }) => id === deck)?.name} jail card`;

/**
 * @param {Ruleset} rules
 * @param {TradeGoods} goods
 */
export function describeGoods(rules, { cash, spaces = [], jail_cards: cards = [] }) {
  const things = [
    ...spaces.map((space) => rules.spaces[space].name),
    ...cards.map((deck) => `the ${cardName(rules, deck)}`),
  ];
  return together(cash ? [...things, money(cash)] : things) || "nothing";
}

/** @param {Table} table */
export function openTrade(table) {
  const { game } = table;
  const traders = table.mine.filter((player) => player.trade_partners?.length);
  let me = traders.find(({ id }) => game.turn?.waiting_for.includes(id)) ?? traders[0];
  const proposers = select(
    traders.map(({ id, name }) => [id, name]),
    { onchange: chooseProposer },
    me.id,
  );
  const partners = select([], { onchange: choosePartner });
  const sides = h("div", { class: "choices" });
  const settles = field(
    "This settles the debt between us",
    h("input", { type: "checkbox", name: "settles" }),
  );

  function chooseProposer() {
    me = traders[proposers.selectedIndex];
    partners.replaceChildren(
      ...(me.trade_partners ?? []).map((id) => h("option", { value: id }, nameOf(game, id))),
    );
    choosePartner();
  }

  function choosePartner() {
    const partner = playerOf(game, partners.value) ?? me;
    sides.replaceChildren(side(table, "give", me), side(table, "receive", partner));
    const parties = [game.debt?.debtor, game.debt?.creditor];
    settles.hidden = !(parties.includes(me.id) && parties.includes(partner.id));
  }

  /** @param {FormData} values */
  async function propose(values) {
    const [give, receive] = ["give", "receive"].map((way) => ({
      cash: Number(values.get(`${way} cash`)),
      spaces: values.getAll(`${way} space`).map(Number),
      jail_cards: values.getAll(`${way} card`).map(String),
    }));
    const terms = {
      to: partners.value,
      give,
      receive,
      settles_debt: !settles.hidden && values.has("settles"),
    };
    if (await table.act(me, { type: "propose_trade", ...terms })) dialog.close();
  }

  chooseProposer();
  const send = h("button", { class: "primary big" }, "Send the offer");
  const who = h(
    "div",
    { class: "row" },
    traders.length > 1 && field("From", proposers),
    field("Trade with", partners),
  );
  const footer = h(
    "div",
    { class: "stack launch" },
    h("p", { class: "notice", role: "alert" }),
    send,
  );
  const dialog = openDialog(
    "Offer a trade",
    form({ class: "stack" }, propose, who, sides, settles, footer),
  );
}

/**
 * @param {Table} table
 * @param {string} way
 * @param {Player} player
 */
function side({ game, rules }, way, player) {
  const deeds = game.properties
    .filter((held) => held.owner === player.id)
    .map((held) => {
      const space = rules.spaces[held.space];
      const remark = held.mortgaged ? " (mortgaged)" : held.tradable ? "" : " (built up)";
      const tick = h("input", {
        type: "checkbox",
        name: `${way} space`,
        value: held.space,
        disabled: !held.tradable,
      });
      return h("label", { class: "tick" }, tick, swatch(rules, space), space.name + remark);
    });
  const cards = (player.jail_cards ?? []).map((deck) =>
    field(
      cardName(rules, deck),
      h("input", { type: "checkbox", name: `${way} card`, value: deck }),
    ),
  );
  const cash = h("input", {
    type: "number",
    name: `${way} cash`,
    min: 0,
    max: player.cash,
    placeholder: "0",
  });
  return h(
    "fieldset",
    { class: "inset" },
    h("legend", {}, `${player.name} gives`),
    field(`Cash, of ${money(player.cash)}`, cash),
    deeds,
    cards,
  );
}
