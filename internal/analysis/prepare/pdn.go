package prepare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// listedErrors is how many errors of published play the first comment names.
const listedErrors = 3

// Game returns the tree as a game with variations, and with its verdicts in comments.
func (t *Tree) Game() *pdn.Game {
	game := pdn.NewGame(t.opening)
	game.SetTag("Event", t.title())
	game.SetTag("ScoredBy", "Kelso"+t.effort()+"; scores are Black's, in men")
	game.Main.Notes = []pdn.Note{pdn.Comment(t.introduction())}
	if len(t.root.children) > 0 {
		game.Main.Plies = append(game.Main.Plies, t.line(t.root.children[0]).Plies...)
	}
	return game
}

func (t *Tree) title() string {
	title := "Preparation for " + t.side.String()
	if name := ballots.NewTitles().Of(t.opening); name != (ballots.Title{}) {
		title += ": " + name.String()
	}
	return title
}

func (t *Tree) effort() string {
	if t.Nodes == bookfile.Proven {
		return ""
	}
	return fmt.Sprintf(" at %d nodes or more, in %s", t.Nodes, some(t.positions, "position"))
}

func (t *Tree) introduction() string {
	var only, traps int
	for _, n := range t.root.all()[1:] {
		if n.trap {
			traps++
		} else if n.mark() == "!" && n.parent.position.Turn() == t.side && !n.isAside(t.side) && !n.followsFailure() {
			only++
		}
	}
	lines := []string{fmt.Sprintf("In these lines %v needs %s, and %v can fall into %s.", t.side, some(only, "only move"), t.side.Other(), some(traps, "trap"))}
	if t.games > 0 {
		lines = append(lines, fmt.Sprintf("From %s. Results, like scores, are Black's: + won, - lost, = drawn.", some(t.games, "game")))
	}
	var named []string
	for _, n := range t.errors[:min(len(t.errors), listedErrors)] {
		named = append(named, fmt.Sprintf("%s (%s)", t.spell(n.parent, n), some(n.played.Games, "game")))
	}
	if len(named) > 0 {
		lines = append(lines, fmt.Sprintf("Published play goes wrong in %s, most often with", some(len(t.errors), "place")), strings.Join(named, ", ")+".")
	}
	return strings.Join(lines, "\n")
}

// some spells a count, as in "no trap" or "3 traps".
func some(count int, noun string) string {
	if count == 0 {
		return "no " + noun
	}
	return english.Plural(count, noun, "")
}

// spell returns the numbered moves that lead from one node to a later one.
func (t *Tree) spell(from, to *node) string {
	before := len(from.moves())
	text := pdn.LineOf(to.moves()[before:]).Text(int(t.opening.PositionAt(0).Turn()) + t.opening.Plies() + before)
	return strings.Join(strings.Fields(text), " ")
}

// transposition names the line that has a node's position, by its moves since the two parted.
func (t *Tree) transposition(n *node) string {
	if n.descendsFrom(n.same) {
		return "the position repeats"
	}
	fork := n.parent
	for !n.same.descendsFrom(fork) {
		fork = fork.parent
	}
	return "transposes to " + t.spell(fork, n.same)
}

// line returns the moves from a node on. Each first child carries its siblings as variations.
func (t *Tree) line(n *node) (line pdn.Line) {
	for ; ; n = n.children[0] {
		ply := pdn.Ply{Move: n.move, Mark: n.mark()}
		if comment := t.comment(n); comment != "" {
			ply.Notes = []pdn.Note{pdn.Comment(comment)}
		}
		if siblings := n.parent.children; siblings[0] == n {
			for _, other := range siblings[1:] {
				ply.Notes = append(ply.Notes, pdn.Variation(t.line(other)))
			}
		}
		if line.Plies = append(line.Plies, ply); len(n.children) == 0 {
			return pdn.Line{Plies: slices.Concat(line.Plies, pdn.LineOf(n.tail).Plies)}
		}
	}
}

// mark does not praise the choice between two captures.
func (n *node) mark() string {
	switch {
	case n.fails:
		return "?"
	case n.only && !n.move.IsCapture():
		return "!"
	}
	return ""
}

// comment gives a score only where lines part or end, to keep the tree easy to read.
func (t *Tree) comment(n *node) string {
	var parts []string
	say := func(due bool, text string) {
		if due {
			parts = append(parts, text)
		}
	}
	parting, ending := len(n.parent.children) > 1 || n.parent == t.root, len(n.children) == 0 && len(n.tail) == 0
	// Where the first position is proven, every line would repeat its result.
	isKnown := t.solved && n.parent != t.root && n.proven != board.Unknown && n.proven == n.parent.proven.Opposite()
	say((parting || ending) && !isKnown || n.fails, n.scoreText())
	say(n.mark() == "!" && n.value < winningLead, "only move")
	say(n.mark() == "!" && n.value >= winningLead, "only move to win")
	say(n.unchecked, "not checked yet")
	say(n.trap, "a trap")
	say(n.loses && !n.trap, "loses")
	say(n.fails && !n.loses, "lets the win go")
	say(n.untried, "sound and untried")
	say(n.played.Games > 0 && (parting || n.fails), n.playedText())
	say(n.isPublishedError(), n.better.String()+" is better")
	if n.same != nil && len(n.same.children) > 0 {
		say(true, t.transposition(n))
	}
	return strings.TrimSuffix(strings.Join(parts, ", ")+". "+n.refutation.Reason, ". ")
}

func (n *node) scoreText() string {
	mover := n.parent.position.Turn()
	switch n.proven {
	case board.Win:
		return mover.String() + " wins, proven"
	case board.Loss:
		return mover.Other().String() + " wins, proven"
	case board.Draw:
		return "a proven draw"
	}
	return finding.Score(n.value).Text(mover, board.Black)
}

func (n *node) playedText() string {
	return fmt.Sprintf("%s: +%d -%d =%d", some(n.played.Games, "game"), n.played.BlackWins, n.played.WhiteWins, n.played.Draws)
}
