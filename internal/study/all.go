package study

// All returns the studies, in the order in which they are listed.
func All() []Study {
	return []Study{
		// Koriyama's limit laws.
		alphaLimitStudy(),
		thetaLimitStudy(),
		naiveStudy(),
		sibuyaStudy(),
		ewensStudy(),
		boundaryStudy(),

		// Intervals and tests.
		coverageStudy(),
		levelStudy(),
		powerStudy(),
		saddlepointStudy(),
		checksStudy(),

		// Comparing networks.
		compareStudy(),

		// Forecasts.
		forecastCoverageStudy(),
		forecastRiskStudy(),

		// Radavičius's estimators.
		structuralStudy(),
		structuralSparseStudy(),
	}
}
