// Getting in: a new game, this browser's games, and the public ones.
import { call, gameLink, Problem } from "./api.js";
import { askSecret, attempt } from "./dialogs.js";
import { button, field, fill, form, h, icon, select } from "./dom.js";
import { keep, myGames, recall, remember } from "./keyring.js";

/** Our own preference: bots that people can follow. */
const PREFERRED = { bot_delay_ms: 700 };
const BOT_NAMES = ["Pip", "Juno", "Bolt", "Fig", "Moss", "Wren"];

/** @param {number} seat */
export const botName = (seat) => BOT_NAMES[seat % BOT_NAMES.length];

/** @param {HTMLElement} main */
export async function showHome(main) {
  /** @type {Ruleset[]} */
  const rulesets = (await call("GET", "/rulesets")).items;
  const own = new URLSearchParams(location.search).get("ruleset");
  if (own) {
    const rules = await call("GET", `/rulesets/${encodeURIComponent(own)}`);
    rulesets.splice(0, rulesets.length, rules, ...rulesets.filter(({ id }) => id !== rules.id));
  }
  const lists = h("div", { class: "stack" });
  const heading = h(
    "div",
    { class: "hero" },
    h("h1", {}, "Roll the dice!"),
    h("p", {}, "Play against a bot, around one screen, or with friends far away."),
  );
  const credit = h("p", { class: "credit" }, "Pass Go is not affiliated with Disney or Hasbro.");
  main.replaceChildren(
    h("div", { class: "page stack" }, heading, newGameForm(rulesets), lists, credit),
  );

  const mine = myGames().slice(0, 8);
  const [yours, open, playing] = await Promise.all(
    [mine.length && `ids=${mine}`, "status=lobby&limit=10", "status=playing&limit=5"].map(
      async (query) => (query ? (await call("GET", `/games?${query}`)).items : []),
    ),
  );
  fill(
    lists,
    gameList("Your games", "Open", yours, rulesets),
    gameList("Open tables", "Join", open, rulesets),
    gameList("Being played", "Watch", playing, rulesets),
  );
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {GameSummary[]} games
 * @param {Ruleset[]} rulesets
 */
function gameList(title, verb, games, rulesets) {
  const rows = games.map((game) => {
    const name = rulesets.find((rules) => rules.id === game.ruleset)?.name ?? "A board of its own";
    const players = game.players.map((player) => player.name).join(", ") || "Nobody yet";
    const about = h(
      "span",
      { class: "grow" },
      h("b", {}, name),
      h("small", {}, `${players} · ${game.status}`),
    );
    const label = `${verb} ${name}: ${players}`;
    return h(
      "li",
      { class: "row" },
      about,
      h("a", { class: "button", href: gameLink(game.id), "aria-label": label }, verb),
    );
  });
  return (
    rows.length > 0 &&
    h("section", { class: "card" }, h("h2", {}, title), h("ul", { class: "stack" }, rows))
  );
}

/** @param {Ruleset[]} rulesets */
function newGameForm(rulesets) {
  let [rules] = rulesets;
  const seats = h("ul", { class: "stack" });
  const options = h("div", { class: "options" });
  const addPerson = button("+ Person", () => addSeat(`Player ${seats.children.length + 1}`, ""));
  const addBot = button("+ Bot", () => addSeat(botName(seats.children.length), rules.bots[0].id));

  function countSeats() {
    while (seats.children.length > rules.max_players) seats.lastChild?.remove();
    addPerson.disabled = addBot.disabled = seats.children.length >= rules.max_players;
  }

  /**
   * @param {string} name
   * @param {string} bot
   */
  function addSeat(name, bot) {
    /** @type {[string, string][]} */
    const bots = rules.bots.map(({ id }) => [id, `Bot: ${id}`]);
    const remove = button(
      "✕",
      () => {
        row.remove();
        countSeats();
        addPerson.focus();
      },
      "quiet",
    );
    remove.setAttribute("aria-label", "Remove this player");
    const row = h(
      "li",
      { class: "row" },
      h("input", {
        name: "name",
        value: name,
        required: true,
        maxlength: 40,
        class: "grow",
        "aria-label": "Name",
      }),
      select([["", "Person"], ...bots], { name: "bot", "aria-label": "Played by" }, bot),
      remove,
    );
    seats.append(row);
    countSeats();
  }

  /** @param {Ruleset} chosen */
  function choose(chosen) {
    rules = chosen;
    document.body.classList.toggle("young", rules.min_age < 8);
    options.replaceChildren(...rules.option_fields.map((option) => optionField(rules, option)));
    countSeats();
  }

  const choices = rulesets.map((each) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name: "ruleset",
        value: each.id,
        checked: each === rules,
        onchange: () => choose(each),
      }),
      icon(
        each.movers
          .slice(0, 4)
          .map((mover) => mover.icon)
          .join(""),
      ),
      h("b", {}, each.name),
      h("small", {}, `${each.description} Ages ${each.min_age} and up.`),
    ),
  );
  addSeat(recall("name") || "Player 1", "");
  addSeat(botName(1), rules.bots[0].id);
  choose(rules);
  return form(
    { class: "card stack" },
    (values, submitter) => attempt(() => create(rules, values, submitter?.id === "play")),
    h("fieldset", {}, h("legend", {}, "Choose a game"), h("div", { class: "choices" }, choices)),
    h(
      "fieldset",
      { class: "stack" },
      h("legend", {}, "Who is playing here?"),
      seats,
      h("div", { class: "row" }, addPerson, addBot),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Options"),
      options,
      field(
        "List it, for anybody to join or watch",
        h("input", { type: "checkbox", name: "listed" }),
      ),
    ),
    h(
      "div",
      { class: "row launch" },
      h("button", { id: "play", class: "primary big grow" }, "Play now"),
      h("button", { class: "big" }, "Invite friends"),
    ),
  );
}

/**
 * @param {Ruleset} rules
 * @param {Schemas["OptionField"]} option
 */
function optionField(rules, option) {
  /** @type {Record<string, unknown>} */
  const defaults = { ...rules.options, ...PREFERRED };
  const [name, value] = [option.id, defaults[option.id]];
  let control;
  if (option.choices) {
    control = select(
      option.choices.map(({ id, description }) => [id, name === "language" ? description : id]),
      { name },
      String(value),
    );
  } else if (option.type === "boolean") {
    control = h("input", { type: "checkbox", name, checked: value });
  } else {
    control = h("input", { type: "number", name, value, min: option.minimum, max: option.maximum });
  }
  return h("div", {}, field(option.name, control), h("small", {}, option.description));
}

/**
 * @param {Ruleset} rules
 * @param {FormData} values
 * @param {boolean} start
 */
async function create(rules, values, start) {
  const bots = values.getAll("bot");
  const players = values.getAll("name").map((name, seat) => ({ name, bot: bots[seat] || null }));
  const options = rules.option_fields.map(({ id, type }) => {
    const value = values.get(id) || null;
    return [
      id,
      type === "boolean" ? Boolean(value) : type === "integer" ? value && Number(value) : value,
    ];
  });
  const body = {
    ruleset: rules.id,
    players,
    start,
    listed: values.has("listed"),
    options: Object.fromEntries(options),
  };
  const made = await createWithKey(body);
  const seats = made.seats.flatMap(({ player, token }) => (token ? [[player, token]] : []));
  keep(made.game.id, {
    host: made.host_token,
    joinCode: made.join_code,
    seats: Object.fromEntries(seats),
  });
  remember("name", String(players.find((player) => !player.bot)?.name ?? ""));
  location.assign(gameLink(made.game.id));
}

/**
 * @param {object} body
 * @returns {Promise<Schemas["CreatedGame"]>}
 */
async function createWithKey(body) {
  try {
    return await call("POST", "/games", { body, apiKey: recall("apiKey") });
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== "api_key_required") throw error;
    const key = await askSecret(
      recall("apiKey") ? "That key did not work" : "This server needs a key",
      "API key",
    );
    remember("apiKey", key);
    if (!key) throw error;
    return createWithKey(body);
  }
}
