package embedded

import "testing"

// Play would take a faulty page for an empty one.
func TestEveryPageReads(t *testing.T) {
	contents, err := Pages().Contents()
	if err != nil || len(contents.Entries) != Pages().Len() {
		t.Fatal(err)
	}
}
