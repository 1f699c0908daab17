// Plays both games through the generated client, and prints what it saw.
import java.util.*;
import passgo.*;
import passgo.api.*;
import passgo.model.*;

public class Play {
  record Move(String player, GameAction action) {}

  static GameAction action(ActionType type) {
    return new GameAction().type(type.getValue());
  }

  static Map<String, Object> play(ApiClient client, String ruleset, GameSetup setup, List<Move> opening)
      throws Exception {
    var request = new CreateGameRequest()
        .ruleset(ruleset)
        .players(List.of(new SeatRequest().name("Ada"), new SeatRequest().name("Bo")))
        .start(true)
        .options(new GameOptionsRequest().maxRounds(15))
        .setup(setup);
    CreatedGame made = new GamesApi(client).createGame(request, null, null);
    var seats = new HashMap<String, Map<String, String>>();
    for (SeatToken seat : made.getSeats()) {
      seats.put(seat.getPlayer(), Map.of("Authorization", "Bearer " + seat.getToken()));
    }
    var actions = new ActionsApi(client);
    Game game = made.getGame();
    String id = game.getId(), refusal = "";
    try {
      actions.submitAction(id, action(ActionType.ROLL), null, null, null, null, seats.get("p2"));
    } catch (ApiException refused) {
      refusal = client.getObjectMapper().readValue(refused.getResponseBody(), Problem.class).getCode();
    }

    var events = new TreeSet<String>();
    var moves = new ArrayDeque<>(opening);
    while (game.getStatus().equals("playing")) {
      for (GamePlayer player : game.getPlayers()) {
        if (moves.isEmpty() && player.getId().equals(game.getTurn().getWaitingFor().get(0))) {
          moves.add(new Move(player.getId(), player.getLegalActions().get(0).getAction()));
        }
      }
      Move next = moves.remove();
      ActionResult result =
          actions.submitAction(id, next.action, null, null, null, null, seats.get(next.player));
      game = result.getGame();
      result.getEvents().forEach(event -> events.add(event.getType()));
    }
    return Map.of(
        "spaces", new RulesetsApi(client).getRuleset(ruleset, null).getSpaces().size(),
        "refusal", refusal,
        "events", events,
        "winners", new GamesApi(client).getRecord(id, null).getResult().getWinners());
  }

  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    var offer = action(ActionType.PROPOSE_TRADE)
        .to("p2")
        .give(new TradeGoods().addSpacesItem(5))
        .receive(new TradeGoods().cash(50));
    var opening = List.of(
        new Move("p1", offer),
        new Move("p2", action(ActionType.ACCEPT_TRADE).trade("t1")),
        new Move("p1", action(ActionType.ROLL)),
        new Move("p1", action(ActionType.DECLINE)),
        new Move("p2", action(ActionType.BID).space(6).amount(30)),
        new Move("p1", action(ActionType.PASS).space(6)));
    var setup = new GameSetup()
        .dice(List.of(2, 4))
        .addPropertiesItem(new PropertySetup().space(5).owner("p1"));
    var seen = Map.of(
        "disney", play(client, "disney", setup, opening),
        "junior", play(client, "junior", new GameSetup(), List.of()));
    System.out.println(client.getObjectMapper().writeValueAsString(seen));
  }
}
