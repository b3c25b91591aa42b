package yardstick

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
	"github.com/kelso-checkers/kelso/search"
)

// Program returns a contestant that asks another build of Kelso in UCI, as a GUI
// would. Its scores show proofs of wins and losses only. It runs until ctx ends.
func (s Settings) Program(ctx context.Context, path string) (Contestant, error) {
	cmd := exec.CommandContext(ctx, path)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	p := program{in, bufio.NewScanner(out)}
	fmt.Fprintf(in, "setoption name Book value off\nsetoption name EndgamePath value %s\nsetoption name EndgamePieces value %d\n", uci.EmptyText, s.Pieces)
	fmt.Fprintf(in, "setoption name Hash value %d\nsetoption name Threads value %d\n", hashMebibytes, s.Threads)
	if s.Solve {
		fmt.Fprintln(in, "set solve 1")
	}
	limit := wire.Field(" nodes ", s.Nodes*uint64(s.Threads)) + wire.Field(" movetime ", s.Time.Milliseconds())
	return func(ctx context.Context, position board.Position, answer func(Answer)) error {
		return p.search(ctx, position, limit, answer)
	}, nil
}

type program struct {
	in  io.Writer
	out *bufio.Scanner
}

func (p program) search(ctx context.Context, position board.Position, limit string, answer func(Answer)) error {
	fmt.Fprintf(p.in, "ucinewgame\nposition fen %v\nisready\ngo%s\n", position, limit)
	for start := time.Now(); p.out.Scan(); {
		line := p.out.Text()
		word, rest := wire.CutWord(line)
		_, moves, hasMoves := strings.Cut(rest, " pv ")
		switch cause := uci.ErrorIn(line); {
		case cause != "":
			return errors.New(cause)
		case word == "readyok":
			start = time.Now()
		case word == "bestmove":
			return nil
		case word == "info" && hasMoves && ctx.Err() == nil:
			move, err := uci.ParseBestMove(moves, position)
			if err != nil {
				return err
			}
			info := uci.ParseInfo(rest, wire.Info{})
			score := scoreOf(info.Score)
			if answer(Answer{move, score, solve.Bounds{Result: solve.Value(score.Proven())}, info.Nodes, time.Since(start)}); ctx.Err() != nil {
				fmt.Fprintln(p.in, "stop")
			}
		}
	}
	return errors.Join(errors.New("the program has ended"), p.out.Err())
}

func scoreOf(score wire.Score) search.Score {
	switch {
	case !score.Mate:
		return search.Score(score.Value)
	case score.Value > 0:
		return scale.Mate
	}
	return -scale.Mate
}
