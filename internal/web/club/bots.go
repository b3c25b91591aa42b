package club

// Bot is the engine at one of its levels.
type Bot struct {
	Level int    `json:"level"`
	Name  string `json:"name"`
	Style string `json:"style"`
}

// Bots lists the opponents, the weakest first.
func Bots() []Bot {
	return []Bot{
		{1, "Altair", "Knows the rules, and plays almost any safe move."},
		{2, "Halley", "Has a plan, but looks only one move ahead."},
		{3, "Nova", "Thinks about your reply, and still walks into shots."},
		{4, "Zhao", "Knows the first moves, and spots a two-for-one."},
		{5, "Juno", "Plays steadily, and knows the smallest endings."},
		{6, "Lyra", "Looks three moves ahead, and punishes loose play."},
		{7, "Rigel", "Sees deep shots, and errs only slightly."},
		{8, "Orion", "Kelso at full strength. A draw is an achievement."},
	}
}
