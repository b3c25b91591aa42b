package pdn_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// scribe writes legal games carelessly, with numbers in every place.
type scribe struct{ *rand.Rand }

func (s scribe) oneOf(choices ...string) string { return choices[s.IntN(len(choices))] }

// fill puts a number of one to six digits for each N.
func (s scribe) fill(form string) string {
	for strings.Contains(form, "N") {
		form = strings.Replace(form, "N", fmt.Sprint(6+s.IntN([]int{7, 30, 300, 3000, 300_000}[s.IntN(5)])), 1)
	}
	return form
}

// aside's numbers begin at 6: a smaller one could be the number of a move.
func (s scribe) aside() string {
	return s.fill(s.oneOf("N", "N.", "N N", "N,N", "N.N", "N/N", "-N", "N%", "---N", "(N)", "(N.)", "(9-13 N)", "{N}", "$N", "#N", "[N]", "*N", "N)",
		"in N moves", "see game N.", "; note N\n", "\n% N\n", "\n\nN\n\n", "N-N", "NxN", "N...", `"N"`))
}

// moveNumber sets apart the only digits that may be dropped.
func moveNumber(n int) string { return fmt.Sprint("«", n, "»") }

// asideBeforeMove numbers the move where the aside's last number could be taken to.
func (s scribe) asideBeforeMove(number int) string {
	if s.IntN(3) == 0 {
		return s.fill(s.oneOf("{N} N ", "{N} N.N ", "in N moves ", "---N "))
	}
	return s.aside() + " " + moveNumber(number) + ". "
}

func (s scribe) moves(position board.Position) string {
	var text strings.Builder
	numbered, sign := s.IntN(2) == 0, s.oneOf("-", "-", "-", "-", "-", "x", " ", " ", "", ".", "/", "_", ",")
	for ply := range s.IntN(8) {
		m := position.Moves()[s.IntN(len(position.Moves()))]
		if numbered && ply%2 == 0 {
			fmt.Fprint(&text, moveNumber(ply/2+1), s.oneOf(". ", ".", " ", ") ", ".\n"))
		}
		fmt.Fprint(&text, s.oneOf("", "", "", "*"), int(m.From()), sign, int(m.To()), s.oneOf(" ", " ", ", ", "! ", "\n"))
		if s.IntN(5) == 0 {
			text.WriteString(s.asideBeforeMove(ply/2 + 1))
		}
		if position = position.Play(m); !position.HasMove() {
			break
		}
	}
	return text.String() + s.oneOf("", "*", "1-0", "0-1 "+s.aside()+" *")
}

func (s scribe) record() string {
	problem, _ := board.ParseFEN("W:W19,27,31:B5,12,17")
	cell := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
	switch s.IntN(7) {
	case 0:
		return s.fill(`[Round "N"]`) + "\n" + s.moves(board.Start())
	case 1:
		return s.aside() + "\n" + moveNumber(1) + ". " + s.moves(board.Start())
	case 2:
		return fmt.Sprintf("%v\t%s\n%s", problem, s.aside(), s.moves(problem))
	case 3:
		return fmt.Sprintf("[FEN %q] %s", problem, s.moves(problem))
	case 4:
		return fmt.Sprintf("note,fen\n%s,%q,%s", cell(s.aside()+"\n"+s.aside()), problem, s.aside())
	case 5:
		return fmt.Sprintf(",pdn,round\n%s,%s,%s", cell(s.aside()), cell(s.moves(board.Start())), s.aside())
	}
	return s.moves(board.Start())
}

var (
	digitRun = regexp.MustCompile(`\d+`)
	// owedRun also matches a whole move number, which is then passed over.
	owedRun = regexp.MustCompile(`«\d+»|\d+`)
)

// comesBack returns all that a reader gives for text, but for the numbers that the writer adds.
func comesBack(text string) string {
	var out strings.Builder
	var addLine func(pdn.Line)
	addNotes := func(notes []pdn.Note) {
		for _, note := range notes {
			if fmt.Fprintln(&out, note.Text); note.Line != nil {
				addLine(*note.Line)
			}
		}
	}
	addLine = func(line pdn.Line) {
		addNotes(line.Notes)
		for _, ply := range line.Plies {
			fmt.Fprintln(&out, ply.Move)
			addNotes(ply.Notes)
		}
	}
	r := pdn.NewReader(strings.NewReader(text), "")
	for game, refusal := range r.All() {
		if refusal != nil {
			fmt.Fprintln(&out, refusal.Text)
			continue
		}
		if fmt.Fprintln(&out, game.Preamble, game.Tags, game.Label); game.Start != board.Start() {
			fmt.Fprintln(&out, game.Start)
		}
		addLine(game.Main)
	}
	return out.String() + fmt.Sprintln(r.Trailer())
}

func TestEveryRunOfDigitsComesBack(t *testing.T) {
	s := scribe{rand.New(rand.NewPCG(1, 2))}
	for range 5000 {
		marked := s.record() + s.oneOf("", "\n"+s.record(), "\n\n"+s.record())
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		back, spare := comesBack(text), map[string]int{}
		for _, run := range digitRun.FindAllString(back, -1) {
			spare[run]++
		}
		for _, run := range owedRun.FindAllString(marked, -1) {
			if spare[run]--; spare[run] < 0 && !strings.HasPrefix(run, "«") {
				t.Fatalf("%s is lost from\n%s\nwhich comes back as\n%s", run, text, back)
			}
		}
	}
}
