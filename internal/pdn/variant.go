package pdn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const englishGameType = "21"

var (
	gameTypes = map[string]string{
		"0": "chess", "20": "10x10 international draughts", "22": "Italian draughts", "23": "pool checkers",
		"24": "Spanish draughts", "25": "Russian draughts", "26": "Brazilian draughts", "27": "Canadian draughts",
		"28": "Portuguese draughts", "29": "Czech draughts", "30": "Turkish draughts", "31": "Thai draughts",
		"40": "Frisian draughts", "41": "Spantsiretti draughts",
	}
	otherVariant = regexp.MustCompile(`(?i)pool|international|italian|spanish|russian|brazil|canadian|portug|czech|turkish|thai|frisian|frysk|anti|giveaway|suicide|breakthrough|chess`)
	englishWord  = regexp.MustCompile(`(?i)english|american`)
	// Outside the Variant tag one word is not enough: think of a Pan-American championship.
	englishPhrase  = regexp.MustCompile(`(?i)(english|american)[ /](english|american|draughts|checkers)`)
	largeSquare    = regexp.MustCompile(`\b[BWKbwk]*(3[3-9]|4\d|50)\b`)
	algebraicPiece = regexp.MustCompile(`(,|:[BW])K?[a-h][1-8]`)
)

func otherGame(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrOtherGame, fmt.Sprintf(format, args...))
}

// checkVariant refuses a record of another kind of draughts. Few say what they
// are, so the squares and the first move have to tell.
func checkVariant(r *record) error {
	if english, err := declaredVariant(r.tags); english || err != nil {
		return err
	}
	first := firstMove(r.tokens)
	switch {
	case r.fen != "" && largeSquare.MatchString(r.fen):
		return otherGame("the FEN has squares outside 1-32, which mean a 10x10 board")
	case r.fen != "" && algebraicPiece.MatchString(r.fen):
		return checkAlgebraic(r.tags, "algebraic squares in the FEN")
	case first == nil:
		return nil
	case first.route.algebraic:
		return checkAlgebraic(r.tags, "algebraic moves")
	case r.fen != "" && (!isFromPydraughts(r.tags) || !isStartWithWhiteToMove(r.fen)):
		return nil
	}
	return checkOpening(first, r.tokens)
}

func isStartWithWhiteToMove(fen string) bool {
	position, err := board.ParseFEN(fen)
	return err == nil && position == board.Start().Pass()
}

func checkAlgebraic(tags []Tag, what string) error {
	if slices.ContainsFunc(tags, func(tag Tag) bool { return englishPhrase.MatchString(tag.Value) }) {
		return nil
	}
	return otherGame(`%s mean Russian, Czech or another 8x8 game; if this one is English, add [GameType "21"]`, what)
}

// checkOpening judges a game that begins at the start by its moves.
func checkOpening(first *token, tokens []token) error {
	// A game that opens properly is ours, and a large square in it is a slip.
	if _, err := first.route.find(board.Start()); err == nil {
		return nil
	}
	for i := nextMove(tokens, 0, len(tokens)); i < len(tokens); i = nextMove(tokens, i+1, len(tokens)) {
		if tokens[i].route.highest() > 32 {
			return otherGame("squares above 32 mean a 10x10 board")
		}
	}
	// The Italian board is a mirror image, so only the rows can be compared.
	if from, to := first.route.first(), first.route.last(); 21 <= from && from <= 24 && 17 <= to && to <= 20 {
		return otherGame("White moves first, as in Italian draughts")
	}
	return nil
}

// isFromPydraughts knows the tournaments of that library. Whatever was played,
// they have GameType 20, and results that put White's figure first.
func isFromPydraughts(tags []Tag) bool { return tagValue(tags, "Site") == "pydraughts" }

// declaredVariant reads the tags that name the game.
func declaredVariant(tags []Tag) (english bool, err error) {
	number, _, _ := strings.Cut(tagValue(tags, "GameType"), ",")
	switch number = strings.TrimSpace(number); {
	case number == englishGameType:
		return true, nil
	case number == "20" && isFromPydraughts(tags):
	case gameTypes[number] != "":
		return false, otherGame("GameType %s is %s", number, gameTypes[number])
	case number != "" && digits(number) == len(number):
		return false, otherGame("the GameType is %s, not %s", excerpt.Of(number), englishGameType)
	}
	for _, name := range [...]string{"GameType", "Variant"} {
		switch value := tagValue(tags, name); {
		case value == "":
		case otherVariant.MatchString(value):
			return false, otherGame("the %s is %q", name, excerpt.Of(value))
		case englishWord.MatchString(value):
			return true, nil
		}
	}
	return false, nil
}
