package diagram

// rgb is a colour as in CSS: 0xRRGGBB.
type rgb uint32

const (
	paper rgb = 0xFFFFFF
	ink   rgb = 0x000000
)

type palette struct {
	frame, playing, unused, number, arrow rgb
	black, white                          pieceColors
}

type pieceColors struct{ edge, face, ring, crown rgb }

func screenColors() palette {
	return palette{
		frame: 0x3B2F25, playing: 0x5C8A69, unused: 0xEEE4C8, number: 0xFFFFFF, arrow: 0xE0731A,
		black: pieceColors{edge: 0x101214, face: 0x33373B, ring: 0x62686E, crown: 0xF5C94C},
		white: pieceColors{edge: 0x6B6352, face: 0xF7F2E4, ring: 0xB9B09A, crown: 0xA9770E},
	}
}

func printColors() palette {
	return palette{
		frame: ink, playing: paper, unused: 0xBBBBBB, number: ink, arrow: 0x444444,
		black: pieceColors{edge: ink, face: ink, ring: paper, crown: paper},
		white: pieceColors{edge: ink, face: paper, ring: ink, crown: ink},
	}
}
