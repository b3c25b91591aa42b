package puzzle

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

type record struct {
	Index int `json:"index"`
	pdn.Place
	Ply        int            `json:"ply"`
	Source     string         `json:"source"`
	FEN        board.Position `json:"fen"`
	Goal       string         `json:"goal"`
	Key        string         `json:"key"`
	Solution   []string       `json:"solution"`
	Result     string         `json:"result,omitempty"`
	Estimated  []string       `json:"estimated"`
	Difficulty int            `json:"difficulty"`
	Played     string         `json:"played,omitempty"`
}

func (p puzzle) json(item batch.Item) ([]byte, error) {
	r := record{
		Index: item.Index, Place: item.Game.Place, Ply: p.ply + 1, Source: p.source(item.Game), FEN: p.start, Goal: p.goal.String(),
		Key: p.key.String(), Solution: finding.MoveTexts(p.solution), Estimated: finding.MoveTexts(p.estimated), Difficulty: p.difficulty,
	}
	if p.isProven() {
		r.Result = r.Goal
	}
	if !p.played.IsZero() {
		r.Played = p.played.String()
	}
	return batch.JSONLine(r)
}

func readJSON(output []byte) (puzzles []written) {
	for line := range bytes.Lines(output) {
		var r record
		_ = json.Unmarshal(line, &r) // we wrote it, and its moves are legal
		solution := board.NewGame(r.FEN)
		_ = pdn.PlayMoves(solution, strings.Join(r.Solution, " "))
		puzzles = append(puzzles, written{line, solution})
	}
	return puzzles
}
