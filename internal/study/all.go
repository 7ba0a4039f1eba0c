package study

// All returns the studies, in the order in which they are listed.
func All() []Study {
	return []Study{
		// Koriyama's limit laws.

		// Intervals and tests.

		// Comparing networks.
		compareStudy(),

		// Forecasts.

		// Radavičius's estimators.
		structuralStudy(),
		structuralSparseStudy(),
	}
}
