// Putting an offer together. Whether it is allowed is for the server to say.
import { openDialog } from "./dialogs.js";
import { dollars, field, form, h, select, together } from "./dom.js";
import { nameOf, playerOf, swatch } from "./pieces.js";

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
  return together(cash ? [...things, dollars(cash)] : things) || "nothing";
}

/**
 * @param {Table} table
 * @param {string} id The proposer.
 */
export function openTrade(table, id) {
  const { game } = table;
  const me = playerOf(game, id);
  if (!me?.trade_partners) return;
  const partners = select(
    me.trade_partners.map((each) => [each, nameOf(game, each)]),
    { name: "to" },
  );
  const theirs = h("div");
  const settles = field(
    "This settles the debt between us",
    h("input", { type: "checkbox", name: "settles" }),
  );
  const choosePartner = () => {
    const partner = playerOf(table.game, partners.value);
    if (partner) theirs.replaceChildren(side(table, "receive", `${partner.name} gives`, partner));
    settles.hidden = ![id, partners.value].every((party) =>
      [game.debt?.debtor, game.debt?.creditor].includes(party),
    );
  };
  partners.addEventListener("change", choosePartner);
  choosePartner();

  /** @param {FormData} values */
  const propose = async (values) => {
    const [give, receive] = ["give", "receive"].map((way) => ({
      cash: Number(values.get(`${way} cash`)),
      spaces: values.getAll(`${way} space`).map(Number),
      jail_cards: values.getAll(`${way} card`).map(String),
    }));
    const action = {
      type: "propose_trade",
      to: partners.value,
      give,
      receive,
      settles_debt: !settles.hidden && values.has("settles"),
    };
    if (await table.act(me, action)) dialog.close();
  };
  const dialog = openDialog(
    "Offer a trade",
    form(
      { class: "stack" },
      propose,
      field("Trade with", partners),
      h("div", { class: "choices" }, side(table, "give", `${me.name} gives`, me), theirs),
      settles,
      h("button", { class: "primary big" }, "Send the offer"),
    ),
  );
}

/**
 * @param {Table} table
 * @param {string} way
 * @param {string} title
 * @param {Player} player
 */
function side({ game, rules }, way, title, player) {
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
    h("legend", {}, title),
    field(`Cash, of ${dollars(player.cash)}`, cash),
    deeds,
    cards,
  );
}
