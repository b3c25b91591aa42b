package tuning

// Solver is one way of searching a composed problem. The attacker needs one good
// move where the defender must be denied them all, so each has constants of its own.
type Solver struct {
	Attacker, Defender Constants
	// FreeForcedMoves makes no forced move cost depth.
	FreeForcedMoves bool
}

// Wide finds long chains of sacrifices, each of which looks hopeless.
func Wide() Solver {
	return Solver{
		Attacker: Constants{
			AspirationWindow: 6, SlackAbove: 60, ThreatMargin: 13, UnknownNodeDepth: 4,
			FutilityBase: 4, FutilityMargin: 31, FutilityDepth: 8, MarginGrowth: 9,
			ProbCutMargin: 10, ProbCutLead: never, ProbCutPlies: 1024,
			ReductionBase: 120, ReductionSlope: 68, ReductionPerPly: -12, ReductionHistory: 193, ReductionPrincipal: 162,
			ReductionOffer: 25, ReductionThreat: -121, ReductionDefence: -31, ReductionKingStep: 14,
			ReductionShortfall: 27, MaxShortfall: 42, MaxSurplus: 39,
			OfferPenalty: 11356, HistoryBonus: 203, HistoryPenalty: 258,
		},
		Defender: Constants{
			AspirationWindow: 6, ThreatMargin: 13, UnknownNodeDepth: 4,
			FutilityBase: 12, FutilityMargin: 35, FutilityDepth: 7, MarginGrowth: 7,
			ProbCutMargin: 10, ProbCutLead: never, ProbCutPlies: 1024,
			ReductionBase: 360, ReductionSlope: 143, ReductionPerPly: 16, ReductionHistory: 150, ReductionPrincipal: -96,
			ReductionOffer: 203, ReductionThreat: -120, ReductionDefence: 107, ReductionKingStep: 169,
			ReductionShortfall: 26, MaxShortfall: 40, MaxSurplus: 27,
			OfferPenalty: 11944, HistoryBonus: 167, HistoryPenalty: 335,
		},
		FreeForcedMoves: true,
	}
}

// Deep finds the slow wins of endings, which may take a hundred plies. It looks
// long for the attacker's plan, and soon gives up on a poor defence.
func Deep() Solver {
	return Solver{
		Attacker: Constants{
			AspirationWindow: 5, SlackAbove: 125, SlackBelow: 65, ThreatMargin: 13, UnknownNodeDepth: 4,
			FutilityBase: 8, FutilityMargin: 20, FutilityDepth: 8, MarginGrowth: 7,
			ProbCutMargin: 1, ProbCutLead: 3, ProbCutPlies: 2000, ProbCutSlope: 42,
			ReductionBase: -24, ReductionSlope: 100, ReductionPerPly: -25, ReductionHistory: 386, ReductionPrincipal: 260,
			ReductionOffer: 1, ReductionThreat: -322, ReductionDefence: -221, ReductionKingStep: 11,
			ReductionShortfall: 25, MaxShortfall: 52, MaxSurplus: 24,
			OfferPenalty: 11074, HistoryBonus: 240, HistoryPenalty: 316,
		},
		Defender: Constants{
			AspirationWindow: 5, SlackAbove: 48, SlackBelow: 48, ThreatMargin: 13, UnknownNodeDepth: 4,
			FutilityBase: 8, FutilityMargin: 19, FutilityDepth: 10, MarginGrowth: 4,
			ProbCutMargin: 19, ProbCutLead: 35, ProbCutPlies: 627, ProbCutSlope: 57,
			ReductionBase: 860, ReductionSlope: 194, ReductionPerPly: 12, ReductionHistory: 305, ReductionPrincipal: -352,
			ReductionOffer: 21, ReductionThreat: 208, ReductionDefence: -216, ReductionKingStep: 71,
			ReductionShortfall: 22, MaxShortfall: 37, MaxSurplus: 25,
			OfferPenalty: 1967, HistoryBonus: 44, HistoryPenalty: 276,
		},
	}
}

// Finisher checks a win that another solver believes in, and turns it into a proof.
// A proof leaves out no defence, so it reduces the defender about as little as play does.
func Finisher() Solver {
	return Solver{
		Attacker: Constants{
			AspirationWindow: 7, SlackAbove: 4, SlackBelow: 11, ThreatMargin: 7, UnknownNodeDepth: 4,
			FutilityBase: 5, FutilityMargin: 22, FutilityDepth: 8, MarginGrowth: 9,
			ProbCutMargin: 14, ProbCutLead: 2, ProbCutPlies: 876, ProbCutSlope: 7,
			ReductionBase: -33, ReductionSlope: 102, ReductionPerPly: -28, ReductionHistory: 453, ReductionPrincipal: 220,
			ReductionOffer: 44, ReductionThreat: -424, ReductionDefence: -199, ReductionKingStep: -61,
			ReductionShortfall: 17, MaxShortfall: 49, MaxSurplus: 32,
			OfferPenalty: 11556, HistoryBonus: 314, HistoryPenalty: 340,
		},
		Defender: Constants{
			AspirationWindow: 5, SlackAbove: 26, SlackBelow: 21, ThreatMargin: 13, UnknownNodeDepth: 4,
			FutilityBase: 9, FutilityMargin: 19, FutilityDepth: 10, MarginGrowth: 19,
			ProbCutMargin: 22, ProbCutLead: 34, ProbCutPlies: 556, ProbCutSlope: 62, GiveUpMargin: 1, GiveUpLead: 1,
			ReductionBase: 290, ReductionSlope: 95, ReductionPerPly: 4, ReductionHistory: 261, ReductionPrincipal: -4,
			ReductionOffer: 57, ReductionThreat: 178, ReductionDefence: -533, ReductionKingStep: 35,
			ReductionShortfall: 23, MaxShortfall: 31, MaxSurplus: 30,
			OfferPenalty: 3768, HistoryBonus: 92, HistoryPenalty: 302,
		},
	}
}
