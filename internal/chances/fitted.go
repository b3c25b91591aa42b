package chances

func fitted() Model { return Model{Margin: [3]float64{-0.3, 0, 0}, Steepness: [3]float64{1.8, 0, 0}} }
