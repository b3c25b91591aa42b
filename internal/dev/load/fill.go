package load

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// fill stores so many games of random moves.
func fill(folder string, games int) (err error) {
	data, err := store.Open(folder, slog.Default())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	c, err := club.Open(club.Config{Store: data})
	if err != nil {
		return err
	}
	defer c.Close()
	var group errgroup.Group
	group.SetLimit(1000) // so that many share a commit
	for range games {
		group.Go(func() error {
			_, err := c.Start(club.Client{}, club.Setup{Opponent: "human", Moves: randomGame()})
			return err
		})
	}
	return group.Wait()
}

func randomGame() string { return movesOf(randomPlay(100)) }

func randomPlay(plies int) *board.Game {
	played := board.NewGame(board.Start())
	for played.Status() == board.InPlay && played.Plies() < plies {
		moves := played.Position().Moves()
		_ = played.Play(moves[rand.IntN(len(moves))]) // it is legal
	}
	return played
}

func movesOf(played *board.Game) string { return strings.Join(finding.MoveTexts(played.Moves()), " ") }
