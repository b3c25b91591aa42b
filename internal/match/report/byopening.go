package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// openingScore holds the games that began from one position, by whatever moves.
type openingScore struct {
	opening ballots.Opening
	Number  int `json:"opening,omitempty"`
	ballots.Title
	Text      string         `json:"moves"`
	FEN       string         `json:"fen"`
	Games     int            `json:"games"`
	BlackWins int            `json:"black_wins"`
	WhiteWins int            `json:"white_wins"`
	Draws     int            `json:"draws"`
	Winners   map[string]int `json:"wins"`
	// Decisive says that a game was won.
	Decisive bool `json:"decisive"`
}

func (t *Tally) addToOpening(result record.Result) {
	position := result.Opening.Position()
	s := t.openings[position]
	if s == nil {
		s = &openingScore{opening: result.Opening, Number: result.Opening.Number, Winners: map[string]int{}}
		t.openings[position] = s
	}
	s.Games++
	switch result.Outcome {
	case board.Win:
		s.BlackWins++
		s.Winners[result.Names[board.Black]]++
	case board.Loss:
		s.WhiteWins++
		s.Winners[result.Names[board.White]]++
	default:
		s.Draws++
	}
	s.Decisive = s.Draws < s.Games
}

// openingScores returns the openings in the order of their decks, with their names.
func (t *Tally) openingScores() []*openingScore {
	titles := ballots.NewTitles()
	for position, s := range t.openings {
		s.Title, s.Text, s.FEN = titles.Of(s.opening.Game()), s.opening.String(), position.String()
	}
	return slices.SortedFunc(maps.Values(t.openings), func(a, b *openingScore) int {
		return cmp.Or(cmp.Compare(a.Ballot, b.Ballot), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Text, b.Text))
	})
}

func (t *Tally) decisiveOpenings() []*openingScore {
	return slices.DeleteFunc(t.openingScores(), func(s *openingScore) bool { return !s.Decisive })
}

func (s *openingScore) heading() string {
	switch number := cmp.Or(s.Ballot, s.Number); {
	case number == 0:
		return cmp.Or(s.Name, "-")
	case s.Name == "":
		return strconv.Itoa(number)
	default:
		return fmt.Sprint(number, " ", s.Name)
	}
}

func (t *Tally) writeOpenings(row rowFunc) {
	decisive := t.decisiveOpenings()
	if len(decisive) > 0 {
		row("Opening\tBlack won\tWhite won\tDrawn\tWins by engine\tMoves")
	}
	gained, shared := map[string]int{}, 0
	for _, s := range decisive {
		row("%s\t%d\t%d\t%d\t%s\t%s", s.heading(), s.BlackWins, s.WhiteWins, s.Draws, listCounts(s.Winners), s.Text)
		if winner := s.winner(); winner != "" {
			gained[winner]++
		} else {
			shared++
		}
	}
	total := fmt.Sprintf("Decisive openings: %d of %d", len(decisive), len(t.openings))
	if len(gained) > 0 {
		total += "; in favour of " + listCounts(gained)
	}
	if shared > 0 {
		total += fmt.Sprintf("; with the wins shared %d", shared)
	}
	row("%s\n", total)
}

// winner returns the engine that won more games from the opening than any other, or "".
func (s *openingScore) winner() (winner string) {
	most := 0
	for name, wins := range s.Winners {
		if wins > most {
			winner, most = name, wins
		} else if wins == most {
			winner = ""
		}
	}
	return winner
}

// writeDecisive writes the openings from which a game was won, as PDN that a match takes.
func (t *Tally) writeDecisive(w io.Writer) error {
	for _, s := range t.decisiveOpenings() {
		game := pdn.NewGame(s.opening.Game())
		game.SetTag("Event", cmp.Or(fmt.Sprint(s.Title), "Decisive opening"))
		record.SetOpeningTags(game, s.Number, s.Title)
		if err := pdn.Write(w, game); err != nil {
			return err
		}
	}
	return nil
}
