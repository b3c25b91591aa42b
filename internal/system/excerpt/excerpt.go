// Package excerpt shortens user input for quoting in error messages.
package excerpt

const maxRunes = 60

// Of returns text, cut short with an ellipsis if it would swamp a message.
func Of(text string) string {
	runes := 0
	for offset := range text {
		if runes == maxRunes {
			return text[:offset] + "..."
		}
		runes++
	}
	return text
}
