// Plays both games through the generated client, and prints what it saw.
package main

import (
	"context"
	"encoding/json"
	"os"

	sdk "example.com/passgo/client"
)

type move struct {
	player string
	action sdk.GameAction
}

func must[T any](value T, _ any, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(client *sdk.APIClient, ruleset string, setup sdk.GameSetup, opening []move) any {
	anyone := context.Background()
	made := must(client.GamesAPI.CreateGame(anyone).CreateGameRequest(sdk.CreateGameRequest{
		Ruleset: ruleset,
		Players: []sdk.SeatRequest{{Name: sdk.PtrString("Ada")}, {Name: sdk.PtrString("Bo")}},
		Start:   sdk.PtrBool(true),
		Options: &sdk.GameOptionsRequest{MaxRounds: sdk.PtrInt32(15)},
		Setup:   &setup,
	}).Execute())
	game, seats := made.Game, map[string]context.Context{}
	for _, seat := range made.Seats {
		seats[seat.Player] = context.WithValue(anyone, sdk.ContextAccessToken, seat.GetToken())
	}
	request := func(next move) sdk.ApiSubmitActionRequest {
		return client.ActionsAPI.SubmitAction(seats[next.player], game.Id).GameAction(next.action)
	}
	_, _, err := request(move{"p2", sdk.GameAction{Type: "roll"}}).Execute()
	refusal := err.(*sdk.GenericOpenAPIError).Model().(sdk.Problem)

	events := []string{}
	for game.Status == "playing" {
		for _, player := range game.Players {
			if len(opening) == 0 && player.Id == game.Turn.WaitingFor[0] {
				opening = []move{{player.Id, player.LegalActions[0].Action}}
			}
		}
		result := must(request(opening[0]).Execute())
		game, opening = result.Game, opening[1:]
		for _, event := range result.Events {
			events = append(events, event.Type)
		}
	}
	return map[string]any{
		"spaces":  len(must(client.RulesetsAPI.GetRuleset(anyone, ruleset).Execute()).Spaces),
		"refusal": refusal.Code,
		"events":  events,
		"winners": must(client.GamesAPI.GetRecord(anyone, game.Id).Execute()).Result.Winners,
	}
}

func main() {
	config := sdk.NewConfiguration()
	config.Servers = sdk.ServerConfigurations{{URL: os.Args[1]}}
	client := sdk.NewAPIClient(config)
	give, receive := sdk.TradeGoods{Spaces: []int32{5}}, sdk.TradeGoods{Cash: sdk.PtrInt32(50)}
	opening := []move{
		{"p1", sdk.GameAction{Type: "propose_trade", To: sdk.PtrString("p2"), Give: &give, Receive: &receive}},
		{"p2", sdk.GameAction{Type: "accept_trade", Trade: sdk.PtrString("t1")}},
		{"p1", sdk.GameAction{Type: "roll"}},
		{"p1", sdk.GameAction{Type: "decline"}},
		{"p2", sdk.GameAction{Type: "bid", Space: sdk.PtrInt32(6), Amount: sdk.PtrInt32(30)}},
		{"p1", sdk.GameAction{Type: "pass", Space: sdk.PtrInt32(6)}},
	}
	setup := sdk.GameSetup{Dice: []int32{2, 4}, Properties: []sdk.PropertySetup{{Space: 5, Owner: "p1"}}}
	json.NewEncoder(os.Stdout).Encode(map[string]any{
		"disney": play(client, "disney", setup, opening),
		"junior": play(client, "junior", sdk.GameSetup{}, nil),
	})
}
