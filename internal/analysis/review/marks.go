package review

// The marks.
const (
	Good    = "!"
	Dubious = "?!"
	Mistake = "?"
	Blunder = "??"
)

// What a move must cost to earn each mark. Marks go by the expected result
// and not by the score: a man lost in a lost game, or in a dead draw, changes
// nothing. Turning a sure draw into a sure loss costs 0.5.
const (
	dubiousCost = 0.08
	mistakeCost = 0.16
	blunderCost = 0.30
)

// How far the score must fall too. A slight edge can sway the chances, but a
// reader sees only the score, and a search is seldom sure of so little.
const (
	dubiousDrop = 5
	mistakeDrop = 15
	blunderDrop = 40
)

// IsMistake reports whether a mark blames a move.
func IsMistake(mark string) bool { return mark != "" && mark != Good }

// Holds reports whether the move is as good as the best, or too near it for a mark.
func (m Move) Holds() bool { return !IsMistake(m.Mark) }

// Cost returns how much of the expected result, from 0 to 1, the move gave away.
func (m Move) Cost() float64 { return max(m.Best.Chances.Expected()-m.Played.Chances.Expected(), 0) }

// earnedMark blames nobody for a move that a ballot imposed, or that the book knows better.
func (m Move) earnedMark() string {
	mark := m.markByCost()
	if mark != "" && (m.imposed || bookOutweighs(m.Position, m.Played)) {
		return ""
	}
	return mark
}

func (m Move) markByCost() string {
	switch cost, drop := m.Cost(), m.Best.Score-m.Played.Score; {
	case cost >= blunderCost && drop >= blunderDrop:
		return Blunder
	case cost >= mistakeCost && drop >= mistakeDrop:
		return Mistake
	case cost >= dubiousCost && drop >= dubiousDrop:
		return Dubious
	}
	return ""
}

// compare sets the mark once both lines are known.
func (m *Move) compare() {
	if m.Played.Score >= m.Best.Score || m.Played.Moves[0] == m.Best.Moves[0] {
		m.Best = m.Played
	}
	m.Mark = m.earnedMark()
}
