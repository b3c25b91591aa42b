package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	event        = "Kelso match"
	effortFormat = "moves=%d microseconds=%d nodes=%d"
)

var (
	sides   = [...]board.Color{board.Black, board.White}
	results = map[board.Value]pdn.Result{board.Win: pdn.BlackWins, board.Loss: pdn.WhiteWins, board.Draw: pdn.Drawn}
)

// PDN returns the record of a game, given each side's time control. All that [Read]
// needs is in the tags, so a record still counts after its comments have been edited.
func (r Result) PDN(played *board.Game, blackControl, whiteControl string) *pdn.Game {
	game := pdn.NewGame(played)
	game.SetTag("Event", event)
	game.SetTag("Date", time.Now().Format("2006.01.02"))
	game.SetTag("Round", strconv.Itoa(r.Number))
	game.SetTag("Black", r.Names[board.Black])
	game.SetTag("White", r.Names[board.White])
	game.SetResult(results[r.Outcome])
	game.SetTag("Termination", string(r.Ending))
	if r.Detail != "" {
		game.SetTag("TerminationDetail", r.Detail)
	}
	SetOpeningTags(game, r.Opening.Number, r.Title)
	if game.SetTag("TimeControl", blackControl); blackControl != whiteControl {
		game.SetTag("TimeControl", "?")
		game.SetTag("TimeControlBlack", blackControl)
		game.SetTag("TimeControlWhite", whiteControl)
	}
	for _, side := range sides {
		effort := r.Effort[side]
		r.Entrants[side].setTags(game, side)
		game.SetTag(side.String()+"Effort", fmt.Sprintf(effortFormat, effort.Moves, effort.Time.Microseconds(), effort.Nodes))
	}
	game.SetTag("MatchID", r.Identity.String())
	return game
}

// SetOpeningTags gives a game as much of its opening's number and title as there is.
func SetOpeningTags(game *pdn.Game, number int, title ballots.Title) {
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

// Read takes the result from a record. A game that another program
// recorded has no number or identity.
func Read(game *pdn.Game) (Result, error) {
	result := Result{
		Names:  [2]string{playerName(game, board.Black), playerName(game, board.White)},
		Ending: cmp.Or(Ending(game.Tag("Termination")), unrecorded),
		Detail: game.Tag("TerminationDetail"),
		Plies:  len(game.Main.Plies),

		Entrants: [2]Entrant{readEntrant(game, board.Black), readEntrant(game, board.White)},
	}
	for outcome, written := range results {
		if game.Result() == written {
			result.Outcome = outcome
		}
	}
	foreign := game.Tag("MatchID") == "" && game.Tag("Event") != event
	switch {
	case result.Outcome == board.Unknown:
		return Result{}, errors.New("it has no result")
	case result.Names[0] == "" || result.Names[1] == "" || result.Names[0] == result.Names[1]:
		return Result{}, errors.New("it does not name two different players")
	case foreign && slices.ContainsFunc(result.Names[:], isUnknown):
		return Result{}, fmt.Errorf("one of its players is not known (%q against %q)", excerpt.Of(result.Names[0]), excerpt.Of(result.Names[1]))
	case foreign:
		result.Opening = presumedOpening(game)
		return result, nil
	case !game.Terminated:
		return Result{}, errors.New("it is cut short")
	}
	err := result.readOwnTags(game)
	return result, err
}

// playerName spells a name as a tag is written now, so that records of any age agree.
func playerName(game *pdn.Game, side board.Color) string {
	return strings.TrimSpace(pdn.TagValue(game.Player(side)))
}

// isUnknown reports whether a name only stands in for one, and so for many players.
func isUnknown(name string) bool {
	name = strings.Trim(name, "?-*., ")
	return name == "" || strings.EqualFold(name, "unknown") || strings.EqualFold(name, "anonymous")
}

func (r *Result) readOwnTags(game *pdn.Game) (err error) {
	if r.Identity, err = parseIdentity(game.Tag("MatchID")); err != nil {
		return err
	}
	if r.Number, err = strconv.Atoi(game.Tag("Round")); err != nil || r.Number < 1 {
		return fmt.Errorf("its Round %q is not the number of a game", excerpt.Of(game.Tag("Round")))
	}
	for _, side := range sides {
		effort, name := &r.Effort[side], side.String()+"Effort"
		if _, err := fmt.Sscanf(game.Tag(name), effortFormat, &effort.Moves, &effort.Time, &effort.Nodes); err != nil || effort.Moves < 0 || effort.Time < 0 {
			return fmt.Errorf("its %s tag is damaged", name)
		}
		effort.Time *= time.Microsecond
	}
	r.Opening = openingOf(game, r.Plies-r.Effort[0].Moves-r.Effort[1].Moves)
	r.Opening.Number, _ = strconv.Atoi(game.Tag("Opening"))
	return nil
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
