package collection

import (
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Material is what each side has, by its colour.
type Material [2]force

type force struct {
	pieces int
	kings  int // or anyKings
}

const anyKings = -1

var forceText = regexp.MustCompile(`^(?:(\d\d?)|(?:(\d\d?)k)?(?:(\d\d?)m)?)$`)

// ParseMaterial reads Black's pieces and then White's: "3-2" for so many of any
// kind, or "2k1m-2k" for kings and men.
func ParseMaterial(text string) (*Material, error) {
	var material Material
	sides := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == '-' || r == 'v' || r == ' ' })
	ok := len(sides) == len(material)
	for i := 0; ok && i < len(sides); i++ {
		material[i], ok = parseForce(sides[i])
	}
	if !ok {
		return nil, fmt.Errorf("%q is not material: write Black's pieces and White's, as in 3-2, or 2k1m-2k for kings and men", excerpt.Of(text))
	}
	return &material, nil
}

func parseForce(text string) (f force, ok bool) {
	match := forceText.FindStringSubmatch(text)
	if match == nil {
		return f, false
	}
	if f = (force{number(match[2]) + number(match[3]), number(match[2])}); match[1] != "" {
		f = force{number(match[1]), anyKings}
	}
	return f, f.pieces <= 12
}

// number reads a few digits, and gives 0 for anything else.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (m *Material) pieces() int { return m[board.Black].pieces + m[board.White].pieces }

func (m *Material) isOn(p board.Position) bool {
	for side, want := range m {
		pieces := p.Pieces(board.Color(side))
		if bits.OnesCount32(pieces) != want.pieces || want.kings != anyKings && bits.OnesCount32(pieces&p.Kings()) != want.kings {
			return false
		}
	}
	return true
}
