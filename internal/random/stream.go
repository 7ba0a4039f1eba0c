// Package random gives seeded streams of random numbers, and the samplers that netep needs beyond
// those of the standard library.
package random

import "math/rand/v2"

// Stream returns the generator with the given index among the independent ones that a seed names.
// A parallel job takes the stream of its own number, so its draws do not depend on which core runs
// it. Seed 0 is a seed like any other, and is the default everywhere.
func Stream(seed, index uint64) *rand.Rand {
	high := Mix(Mix(seed) + index)
	return rand.New(rand.NewPCG(high, Mix(high^seed)))
}

// Mix scrambles x, one to one, by the output function of SplitMix64.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
