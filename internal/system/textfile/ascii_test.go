package textfile

import "testing"

func TestEveryByteIsJudgedInEveryPlace(t *testing.T) {
	for c := range 256 {
		for at := range 17 {
			line := []byte("~ a~~  z 0~ ~ ~ !")
			line[at] = byte(c)
			if want := c == '\t' || ' ' <= c && c <= '~'; isPrintableASCII(line) != want {
				t.Errorf("%q: got %v", line, !want)
			}
		}
	}
}
