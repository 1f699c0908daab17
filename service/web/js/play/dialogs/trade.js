// Putting an offer together. Whether it is allowed is for the server to say.
import { deedsOf, jailCardName, playerOf, seatChoice, swatch } from "../../game/pieces.js";
import { button } from "../../lib/button.js";
import { openDialog } from "../../lib/dialogs.js";
import { field, form, isValid, numberInput, select, tick } from "../../lib/fields.js";
import { h } from "../../lib/view.js";
import { bareSum, money, readSum, t } from "../../lib/words.js";
import { offerTitle, openOffer } from "./offer.js";

/**
 * What one player would give. Deeds are ticked by their space, and jail cards by their deck.
 * @typedef {{cash: string, deeds: Record<number, boolean>, cards: Record<string, boolean>}} Pile
 */

/** @type {(goods?: TradeGoods) => Pile} */
const pileOf = ({ cash, spaces = [], jail_cards: cards = [] } = {}) => ({
  cash: cash ? bareSum(cash) : "",
  deeds: Object.fromEntries(spaces.map((space) => [space, true])),
  cards: Object.fromEntries(cards.map((deck) => [deck, true])),
});

/** @type {(game: Game, player: Player, pile: Pile) => TradeGoods} What is ticked and still theirs. */
const goodsOf = (game, player, pile) => ({
  cash: readSum(pile.cash) || 0,
  spaces: deedsOf(game, player.id)
    .map(({ space }) => space)
    .filter((space) => pile.deeds[space]),
  jail_cards: player.jail_cards?.filter((deck) => pile.cards[deck]),
});

/** @type {(table: Table, playerId: string, countered?: Trade) => void} */
export function openTrade(table, playerId, countered) {
  const draft = { from: playerId, to: "", settles: false };
  // A pile for each player, so that another partner leaves one's own side as it was.
  const piles = Object.fromEntries(table.game.players.map(({ id }) => [id, pileOf()]));
  /** @param {Trade | GameEvent} terms */
  function startFrom({ player = "", to = "", give, receive, settles_debt: settles }) {
    Object.assign(piles, { [player]: pileOf(give), [to]: pileOf(receive) });
    Object.assign(draft, { to: player === draft.from ? to : player, settles });
  }
  if (countered) startFrom(countered);

  /** @param {() => void} close */
  function body(close) {
    const { game } = table;
    const others = game.players.filter(({ id, out }) => id !== draft.from && !out);
    const me = playerOf(game, draft.from);
    const partner = others.find(({ id }) => id === draft.to) ?? others.at(0);
    if (!me || !partner) return h("p", {}, t("Game over"));
    const failed = !countered && failedOffer(table, me.id);
    const parties = [game.debt?.debtor, game.debt?.creditor];
    const maySettle = parties.includes(me.id) && parties.includes(partner.id);
    const answered = game.trades.find(
      ({ id, player }) => id === countered?.id && player === partner.id,
    );
    /** @type {GameAction} */
    const action = {
      type: "propose_trade",
      to: partner.id,
      give: goodsOf(game, me, piles[me.id]),
      receive: goodsOf(game, partner, piles[partner.id]),
      settles_debt: maySettle && Boolean(draft.settles),
      replaces: answered?.id,
    };
    const send = async () => isValid("trade") && (await table.act(me, action)) && close();
    const chooseMe = (/** @type {string} */ id) => {
      draft.from = id;
    };
    /** @type {[string, string][]} */
    const partners = others.map(({ id, name }) => [id, name]);
    return form(
      { id: "trade", class: "stack" },
      h(
        "div",
        { class: "row end" },
        seatChoice(table.rules, table.mine, me.id, chooseMe),
        field(t("Trade with"), select(draft, "to", partners, { value: partner.id })),
      ),
      failed && button(t("Start from your last offer"), () => startFrom(failed)),
      h(
        "div",
        { class: "choices" },
        side(table, me, piles[me.id]),
        side(table, partner, piles[partner.id]),
      ),
      maySettle && tick(t("This settles the debt between you."), draft, "settles"),
      !countered && openOffers(table),
      h(
        "div",
        { class: "launch" },
        button(t("Send the offer"), send, {
          class: "primary big grow",
          meaning: `${me.id} ${partner.id}`,
          isResting: table.isSending,
        }),
      ),
    );
  }
  openDialog(countered ? t("Counter-offer") : t("Offer a trade"), body, "wide");
}

/** @type {(table: Table, playerId: string) => GameEvent | undefined} Their last, if nothing came of it. */
function failedOffer({ session: { events } }, playerId) {
  const offer = events.findLast(
    ({ type, player }) => type === "trade_proposed" && player === playerId,
  );
  const outcome = events.findLast(({ trade }) => trade === offer?.trade)?.type ?? "";
  return ["trade_rejected", "trade_lapsed"].includes(outcome) ? offer : undefined;
}

/** @param {Table} table They come last, so that one that arrives moves no field. */
function openOffers(table) {
  const { seats } = table.session.keys;
  return table.game.trades
    .filter(({ player, to }) => seats[player] || seats[to])
    .map((trade) =>
      button(offerTitle(table, trade), () => openOffer(table, trade, openTrade), { key: trade.id }),
    );
}

/** @type {(table: Table, player: Player, pile: Pile) => Child} */
function side({ game, rules }, player, pile) {
  const deeds = deedsOf(game, player.id).map(({ space: number, mortgaged, tradable }) => {
    const space = rules.spaces[number];
    const facts = [
      money(space.price ?? 0),
      mortgaged && t("mortgaged"),
      !tradable && t("its colour has buildings"),
    ];
    const label = [
      swatch(rules, space),
      ` ${space.name}`,
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ];
    const disabled = !tradable && !pile.deeds[number];
    return h("div", { key: number }, tick(label, pile.deeds, String(number), { disabled }));
  });
  return h(
    "fieldset",
    { class: "inset", key: player.id },
    h("legend", {}, t("{player} gives", { player: player.name })),
    field(
      t("Cash, of {amount}", { amount: money(player.cash) }),
      numberInput(pile, "cash", { isMoney: true, max: player.cash, placeholder: "0" }),
    ),
    deeds,
    player.jail_cards?.map((deck) => tick(jailCardName(rules, deck), pile.cards, deck)),
  );
}
