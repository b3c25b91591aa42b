package match

import (
	"fmt"
	"strconv"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func setOpeningTags(game *pdn.Game, number int, title ballots.Title) {
	if number > 0 {
		game.SetTag("Opening", strconv.Itoa(number))
	}
	if title.Ballot > 0 {
		game.SetTag("Ballot", strconv.Itoa(title.Ballot))
	}
	if title.Name != "" {
		game.SetTag("OpeningName", title.Name)
	}
}

func setTimeControlTags(game *pdn.Game, black, white client.Limit) {
	if timeControl(black) == timeControl(white) {
		game.SetTag("TimeControl", timeControl(black))
		return
	}
	game.SetTag("TimeControl", "?")
	game.SetTag("TimeControlBlack", timeControl(black))
	game.SetTag("TimeControlWhite", timeControl(white))
}

// timeControl writes a clock as PDN does, in seconds, and "-" for none.
func timeControl(limit client.Limit) string {
	if !limit.HasClock() {
		return "-"
	}
	clock := limit.Clock
	text := strconv.FormatFloat(clock.Base.Seconds(), 'f', -1, 64)
	if clock.Moves > 0 {
		text = fmt.Sprint(clock.Moves, "/", text)
	}
	if clock.Increment > 0 {
		text += "+" + strconv.FormatFloat(clock.Increment.Seconds(), 'f', -1, 64)
	}
	return text
}

// openingOf returns the first plies of a record, as many as it has.
func openingOf(game *pdn.Game, plies int) ballots.Opening {
	opening := ballots.Opening{Start: game.Start}
	for _, ply := range game.Main.Plies[:min(max(plies, 0), len(game.Main.Plies))] {
		opening.Moves = append(opening.Moves, ply.Move)
	}
	return opening
}

// presumedOpening is the setup of another program's game, or else its ballot.
func presumedOpening(game *pdn.Game) ballots.Opening {
	if game.Start != board.Start() {
		return openingOf(game, 0)
	}
	return openingOf(game, 3)
}
