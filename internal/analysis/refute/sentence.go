package refute

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The sentences. Each %v is one word. Annotated files hold them, and a later
// review knows its own by their wording: see [IsReason].
const (
	plainShot     = "%v has a shot: %v gives %v and takes %v."
	crowningShot  = "%v has a shot: %v gives %v and takes %v, and crowns a man."
	capture       = "%v takes %v at once, with %v."
	exchange      = "In the captures that follow, %v gives %v and takes %v."
	doomedPiece   = "%v's %v on %v cannot be saved."
	lostPiece     = "In this line, %v loses the %v that is now on %v."
	onePieceDown  = "In this line, %v loses a piece."
	piecesDown    = "In this line, %v loses %v pieces."
	lostExchange  = "In this line, %v gives %v and takes %v."
	certainKing   = "%v cannot stop %v from getting a king."
	firstKing     = "In this line, %v gets through to the first king."
	blocked       = "This line leaves %v blocked, with no move."
	zugzwang      = "This line leaves %v no safe move: each one gives up a piece."
	lostByTables  = "The endgame tables show that %v now wins."
	drawnByTables = "The endgame tables show that %v now draws."
	lostEnding    = "This line comes down to %v against %v, which the endgame tables show is a win for %v."
	drawnEnding   = "This line comes down to %v against %v, which the endgame tables show is a draw."
)

var reasonPattern = regexp.MustCompile("^(?:" + strings.NewReplacer("%v", `[\w-]+`, ".", `\.`).Replace(strings.Join([]string{
	plainShot, crowningShot, capture, exchange, doomedPiece, lostPiece, onePieceDown, piecesDown, lostExchange,
	certainKing, firstKing, blocked, zugzwang, lostByTables, drawnByTables, lostEnding, drawnEnding,
}, "|")) + ")$")

// IsReason reports whether a text is one of the sentences of [Explain], with nothing added.
func IsReason(text string) bool { return reasonPattern.MatchString(text) }

func say(sentence string, words ...any) string { return fmt.Sprintf(sentence, words...) }

// count spells a number of pieces, so that it is not taken for a square.
func count(n int) string {
	if names := strings.Fields("none one two three four five six seven eight nine ten eleven twelve"); n < len(names) {
		return names[n]
	}
	return strconv.Itoa(n)
}
