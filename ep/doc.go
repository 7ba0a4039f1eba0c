// Package ep implements the Ewens–Pitman law of random partitions as a model of networks: every
// endpoint of every edge is drawn from one urn with parameters (α, θ), as in Crane and Dempsey's
// Hollywood model. After n endpoints on K vertices, the next is a new vertex with probability
// (θ + Kα)/(θ + n), and a given old vertex of degree j with probability (j − α)/(θ + n).
//
// The sign of α says how the network grows; see [Params]. All that the data say about (α, θ) is in
// the degree spectrum, so the usual work is to count or read a [degree.Spectrum], and then:
//
//	estimate, err := ep.Fit(spectrum, ep.FitOptions{})
//	fmt.Println(estimate)
//
// [Fit] gives α with an interval, θ, the regime and a measure of fit. [MLE] gives the point
// estimate alone, for use in loops, and [Profile] the likelihood as a function of α.
// [CompareDegrees] sets the observed degrees beside the expected ones. The cost of each depends on
// the number of distinct degrees, and not on n or K.
//
// The package also draws from the urn and forecasts its growth. Package hypotest tests claims about
// α and checks whether the model suits a network.
package ep
