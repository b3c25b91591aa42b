package protocol

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/core/perft"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

const helpText = `Set a position, then search it:
  position startpos [moves 11-15 23-19 ...]
  position fen B:W18,K30:B1,K5 [moves ...]
  go movetime MS | depth N | nodes N | mate N | infinite
  go btime MS wtime MS [binc MS winc MS] [movestogo N] [ponder]
  go ... searchmoves MOVE...   consider only these moves
  stop                         end the search and get its move
Look at it:
  d                            draw the board
  moves                        list the legal moves
  eval                         score it without a search
  go perft N                   count the sequences of N moves
Also:
  uci, isready, ucinewgame, ponderhit, quit
  ugi, hub                     change dialect
  name, about, get X, set X VALUE
  setoption name NAME value VALUE
Options, with their values:`

func (u *uciDialect) commandsForPeople() map[string]command {
	return map[string]command{
		"help":     {run: u.help},
		"d":        {run: u.onGame(plain(u.draw))},
		"moves":    {run: u.onGame(plain(u.listMoves))},
		"eval":     {run: u.onGame(plain(func() { u.say("eval " + engine.Evaluate(u.game.Position()).String()) }))},
		"go perft": {run: u.onGame(u.perft)},
	}
}

func (u *uciDialect) help(string) error {
	lines := strings.Split(helpText, "\n")
	for _, option := range engine.Options() {
		value, err := u.engine.Option(option.Name)
		if err != nil {
			return err
		}
		lines = append(lines, fmt.Sprintf("  %-14s %-6s %s", option.Name, value, option.Help))
	}
	u.say(lines...)
	return nil
}

func (u *uciDialect) draw() {
	position := u.game.Position()
	state := position.Turn().String() + " to move"
	switch status := u.game.Status(); {
	case status == board.NoMoves:
		state = fmt.Sprintf("%v has lost: %v", position.Turn(), status)
	case status.IsDraw():
		state += "; drawn by " + status.String()
	}
	u.say(strings.Split(position.Diagram()+"FEN: "+position.String()+"\n"+state, "\n")...)
}

func (u *uciDialect) listMoves() {
	moves := u.game.Position().Moves()
	if len(moves) == 0 {
		moves = []board.Move{{}}
	}
	u.say(wire.FormatMoves(moves, board.Move.String))
}

func (u *uciDialect) perft(arguments string) error {
	depth, err := strconv.Atoi(arguments)
	if err != nil || depth < 0 || depth > perft.MaxDepth {
		return fmt.Errorf("go perft needs a depth from 0 to %d, not %q", perft.MaxDepth, excerpt.Of(arguments))
	}
	position := u.game.Position()
	u.start(&task{limited: true}, func(ctx context.Context) {
		if total, err := u.countByMove(ctx, position, depth); err != nil {
			u.say("info string perft stopped")
		} else {
			u.say(fmt.Sprintf("Nodes searched: %d", total))
		}
	})
	return nil
}

func (u *uciDialect) countByMove(ctx context.Context, position board.Position, depth int) (total uint64, err error) {
	if depth == 0 {
		return 1, nil
	}
	for _, m := range position.Moves() {
		count, err := perft.CountMove(ctx, position, m, depth)
		if err != nil {
			return 0, err
		}
		u.say(fmt.Sprintf("%v: %d", m, count))
		total += count
	}
	return total, nil
}
