package main

import (
	"slices"

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/structural"
)

type structuralKeys struct {
	networkKeys
	Method        structural.Method `json:"method"`
	Family        structural.Family `json:"family,omitempty"`
	Scope         structural.Scope  `json:"scope"`
	TotalVertices *int64            `json:"total_vertices"`
	Normalized    bool              `json:"normalized"`

	CDF               [][2]number `json:"cdf"`
	Quantiles         [][2]number `json:"quantiles"`
	ObservedQuantiles [][2]number `json:"observed_quantiles"`
	Mean              number      `json:"mean"`
	StdDev            number      `json:"sd"`
	D1                number      `json:"d1"`
	D2                number      `json:"d2"`

	Band          *structuralBandKeys   `json:"band,omitempty"`
	LogLikelihood *number               `json:"log_likelihood,omitempty"`
	Gap           *number               `json:"gap,omitempty"`
	Atoms         [][2]number           `json:"atoms,omitempty"`
	Groups        []structuralGroupKeys `json:"groups,omitempty"`
	Bandwidth     number                `json:"bandwidth,omitempty"`
	Alpha         *number               `json:"alpha,omitempty"`
	Theta         *number               `json:"theta,omitempty"`
}

type structuralBandKeys struct {
	Level     number      `json:"level"`
	Draws     int         `json:"draws"`
	CDF       [][3]number `json:"cdf"`
	Quantiles [][3]number `json:"quantiles"`
}

type structuralGroupKeys struct {
	Name     string `json:"name"`
	Vertices int64  `json:"vertices"`
	Mean     number `json:"mean"`
	Shape    number `json:"shape"`
	Zeros    number `json:"zeros"`
}

func (f *structuralFlags) keysOf(s analysis.Structure) structuralKeys {
	r, shares := s.Fit, structuralShares()
	pairs := func(points []float64, value func(float64) float64) (rows [][2]number) {
		for _, x := range points {
			rows = append(rows, [2]number{number(x), number(value(x))})
		}
		return rows
	}
	bands := func(points []float64, band func(x, level float64) (lower, upper float64)) (rows [][3]number) {
		for _, x := range points {
			lower, upper := band(x, f.level)
			rows = append(rows, [3]number{number(x), number(lower), number(upper)})
		}
		return rows
	}
	out := structuralKeys{
		networkKeys: keysOf(s.Network, s.Notes...),
		Method:      r.Method, Family: r.Family, Scope: r.Scope, Normalized: s.Normalized,
		Quantiles: pairs(shares, s.Estimate.Quantile), ObservedQuantiles: pairs(shares, s.Observed.Quantile),
		Mean: number(s.Estimate.Mean()), StdDev: number(s.Estimate.StdDev()),
		D1: number(r.D1), D2: number(r.D2), Bandwidth: number(r.Bandwidth),
	}
	at := f.at
	if at == nil {
		for _, quantile := range out.Quantiles {
			at = append(at, float64(quantile[1]))
		}
		at = slices.Compact(at)
	}
	out.CDF = pairs(at, s.Estimate.CDF)
	if r.Scope == structural.AllVertices {
		out.TotalVertices = &r.Vertices
	}
	if s.Replicates != nil {
		out.Band = &structuralBandKeys{number(f.level), len(s.Replicates), bands(at, s.Replicates.CDF), bands(shares, s.Replicates.Quantile)}
	}
	for _, g := range r.Groups {
		out.Groups = append(out.Groups, structuralGroupKeys{g.Name, g.Vertices, number(g.Mean), number(g.Shape), number(g.Zeros)})
	}
	switch r.Method {
	case structural.NPMLE:
		out.LogLikelihood, out.Gap = new(number(r.LogLikelihood)), new(number(r.Gap))
		for _, a := range s.Estimate.Atoms() {
			out.Atoms = append(out.Atoms, [2]number{number(a.At), number(a.Weight)})
		}
	case structural.EwensPitman:
		out.Alpha, out.Theta = new(number(r.Params.Alpha)), new(number(r.Params.Theta))
	}
	return out
}
