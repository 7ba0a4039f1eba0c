// Package hypotest tests hypotheses about the Ewens–Pitman parameter α, and checks whether the
// model applies to a network.
//
// Given the number of endpoints n and of vertices K, the law of the degrees is free of θ. [Test]
// conditions on both, so its level holds at every θ and every size. By default it tests α = 0, a
// dense network, against α = 1/log log n, a problem that Koriyama (2024) leaves open. [Power] and
// [SizeForPower] say what a test can detect. [Compare] asks whether several networks share
// one α.
//
// Those tests take the model for granted. The functions whose names start with Check ask whether
// it holds.
package hypotest
