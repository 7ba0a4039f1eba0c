package confidence

// ExactBelow is the number of vertices below which the exact interval is the default. With so few, the
// profile interval covers too seldom.
const ExactBelow = 100

// FewRepeats is the n − K below which the data cannot overrule the prior. A Bayesian forecast's
// interval then holds those of two priors, since either alone covers too little of some urns.
const FewRepeats = 30
