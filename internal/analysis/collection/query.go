package collection

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Query is a [Filter] as it is typed. Each field is named for its flag.
type Query struct {
	FEN, Moves, Ballot string
	InOrder, Reversed  bool
	Material           string

	Players, Tags       []string
	Black, White, Event string
	Date                string
	Results             []string
}

// Filter returns what the query asks for.
func (q Query) Filter() (*Filter, error) {
	f := &Filter{Reversed: q.Reversed, Black: NewPhrase(q.Black), White: NewPhrase(q.White)}
	for _, name := range q.Players {
		f.Players = append(f.Players, NewPhrase(name))
	}
	return f, cmp.Or(q.checkNames(), q.readPlay(f), q.readTags(f), q.readResults(f))
}

// checkNames refuses a name that is all punctuation, which every game would fit.
func (q Query) checkNames() error {
	for _, name := range append([]string{q.Black, q.White, q.Event}, q.Players...) {
		if name != "" && len(NewPhrase(name)) == 0 {
			return fmt.Errorf("%q has no letter or digit to look for", excerpt.Of(name))
		}
	}
	return nil
}

func (q Query) readPlay(f *Filter) (err error) {
	line, err := q.line()
	switch {
	case err != nil:
		return err
	case q.InOrder && (line == nil || q.Reversed):
		return errors.New("--in-order needs --moves or --ballot, and cannot go with --reversed")
	case q.Reversed && line == nil && q.Material == "":
		return errors.New("--reversed needs --fen, --moves, --ballot or --material")
	case q.InOrder:
		f.Opening = line
	}
	if line != nil {
		f.Position = new(line.Position())
	}
	if q.Material != "" {
		f.Material, err = ParseMaterial(q.Material)
	}
	return err
}

// line returns the moves that the query names, or nil if it names no position.
func (q Query) line() (*board.Game, error) {
	line := board.NewGame(board.Start())
	switch {
	case q.FEN != "" && q.Ballot != "":
		return nil, errors.New("give --fen or --ballot, not both")
	case q.FEN != "":
		start, err := board.ParseFEN(q.FEN)
		if err != nil {
			return nil, err
		}
		line = board.NewGame(start)
	case q.Ballot != "":
		deck := ballots.ThreeMove()
		i := slices.IndexFunc(deck, func(o ballots.Opening) bool { return o.Number == number(q.Ballot) })
		if i < 0 {
			return nil, fmt.Errorf("%q is not the number of an accepted ballot, from 1 to 174; give a barred one by its --moves", excerpt.Of(q.Ballot))
		}
		line = deck[i].Game()
	case q.Moves == "":
		return nil, nil
	}
	if err := pdn.PlayMoves(line, q.Moves); err != nil {
		return nil, fmt.Errorf("--moves: %w", err)
	}
	return line, nil
}

func (q Query) readTags(f *Filter) (err error) {
	if q.Event != "" {
		f.Tags = append(f.Tags, TagPhrase{"Event", NewPhrase(q.Event)})
	}
	for _, tag := range q.Tags {
		name, words, _ := strings.Cut(tag, "=")
		f.Tags = append(f.Tags, TagPhrase{strings.TrimSpace(name), NewPhrase(words)})
	}
	if q.Date != "" {
		f.Period, err = ParsePeriod(q.Date)
	}
	return err
}

func (q Query) readResults(f *Filter) error {
	words := map[string]pdn.Result{"black": pdn.BlackWins, "white": pdn.WhiteWins, "draw": pdn.Drawn, "none": pdn.NoResult, "*": pdn.NoResult}
	outcomes := map[string]board.Value{"win": board.Win, "wins": board.Win, "won": board.Win, "loss": board.Loss, "losses": board.Loss, "lost": board.Loss}
	for _, text := range q.Results {
		if outcome, known := outcomes[strings.ToLower(text)]; known {
			f.Outcomes = append(f.Outcomes, outcome)
			continue
		}
		result, known := words[strings.ToLower(text)]
		if !known {
			if result = pdn.ParseResult(text); result == pdn.NoResult {
				return fmt.Errorf("%q is not a result: write 1-0, 0-1, 1/2-1/2 or *, or black, white, draw or none, or a player's win or loss", excerpt.Of(text))
			}
		}
		f.Results = append(f.Results, result)
	}
	switch {
	case len(f.Outcomes) == 0:
	case len(f.Players) > 0:
		f.Player = f.Players[0]
	case (q.Black == "") != (q.White == ""):
		f.Player = NewPhrase(q.Black + q.White)
	default:
		return errors.New("whose win or loss? Name them with --player")
	}
	return nil
}
