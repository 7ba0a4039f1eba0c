// Package report lays out the analyses of a network as one HTML page that needs no other file.
package report

import (
	"context"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

//go:embed page.html
var pageTemplate string

type page struct {
	Name       string
	Credit     string
	Sides      []side
	Standing   []string
	Place      figure.Panel
	Methods    []string
	References []string
	Command    string
	Version    string
}

type side struct {
	Part     string
	Headline string
	Facts    show.Facts
	Cautions []string
	Reading  show.Facts
	Cards    []card
}

// A card is one analysis: its plot, how to read that, and its figures.
type card struct {
	Title string
	Plot  *figure.Panel
	Guide string
	Facts show.Facts
}

// Write writes the page. The command is the line that made it.
func Write(ctx context.Context, w io.Writer, r analysis.Report, command string) error {
	p := page{
		Name: show.Safe(r.Name), Credit: r.Credit, Standing: r.Standing(), Place: chart.Place(r),
		References: analysis.References(), Command: command, Version: analysis.Version,
	}
	for _, s := range r.Sides {
		section := side{Part: s.Network.Part(), Headline: s.Headline(), Facts: s.Facts(), Reading: s.Network.Facts()[1:]}
		if s.Err == nil {
			section.Cautions, section.Cards = s.Cautions(), cards(ctx, s)
			p.Methods = append(p.Methods, s.Methods)
		}
		p.Sides = append(p.Sides, section)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	t, err := template.New("report").Funcs(template.FuncMap{"svg": inlineSVG, "safe": show.Safe}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// inlineSVG draws a panel narrow enough to be read on a phone. Package figure escapes its text.
func inlineSVG(panel figure.Panel) (template.HTML, error) {
	panel.Title = ""
	f := figure.Figure{Panels: []figure.Panel{panel}, PanelWidth: 300}
	if panel.Y.Names == nil {
		f.PanelHeight = 210
	}
	var svg strings.Builder
	err := f.Render(&svg, figure.SVG)
	_, element, _ := strings.Cut(svg.String(), "<svg")
	return template.HTML("<svg" + element), err
}

func cards(ctx context.Context, s analysis.SideReport) []card {
	spectrum, checks := s.Network.Spectrum, s.Checks.Facts()
	degrees := card{Title: "Do the degrees fit the model?", Facts: under(checks, "degrees")}
	degrees.plot(chart.DegreeTail(spectrum, s.Estimate.Params),
		"Each point is the share of vertices with at least that degree. If the model holds, most points lie in the band.")

	profile := card{Title: "How well is α known?"}
	if panel, ok := chart.Profile(spectrum, s.Estimate); ok {
		profile.plot(panel, "The higher the curve, the better that value of α explains the degrees. The shaded values are the interval.")
	}

	test := card{Title: "Is α = 0 rejected?", Facts: s.Test.Facts()}
	if s.Test.Err == nil {
		if panel, err := chart.Laws(ctx, s.Test.Result); err != nil {
			test.Facts.Add("plot", "not drawn: %v", err)
		} else {
			test.plot(panel, "Each hump holds the values of the statistic T that one hypothesis expects. "+
				"A dashed line right of the null's hump rejects the null, and one left of the alternative's rejects that.")
		}
	}

	size := card{Title: "Does α depend on size?", Facts: under(checks, "α by size")}
	if s.Checks.Size.Skipped == nil {
		size.plot(chart.BySize(s.Checks.Size.Result), "α is fitted again to random samples of the endpoints. If the model holds, each interval meets the line.")
	}

	order := card{Title: "Are the edges in random order, with repeats kept?", Facts: slices.Concat(under(checks, "time order"), under(checks, "repeats"))}
	if s.Checks.TimeOrder.Skipped == nil {
		order.plot(chart.TimeOrder(s.Checks.TimeOrder.Result),
			"The solid line counts the vertices as they arrived. If the order of the edges does not matter, it stays near the dashed one.")
	}
	return []card{degrees, profile, test, size, order, forecastCard(s.Prediction), structureCard(s.Structure)}
}

func (c *card) plot(panel figure.Panel, guide string) { c.Plot, c.Guide = &panel, guide }

func forecastCard(a analysis.Attempt[analysis.Prediction]) card {
	c, p := card{Title: "What would as many edges again bring?"}, a.Result
	if a.Skipped != nil {
		c.Facts.Add("forecast", "not made: %v", a.Skipped)
		return c
	}
	facts := p.Facts()
	c.Facts = slices.Concat(under(facts, "after"), under(facts, "new vertices"), under(facts, "note"))
	if p.TimeOrder.Skipped == nil && p.TimeOrder.Result.Rejected {
		c.Facts.Add("note", "This network's edges are not in random order, so the forecast is for more edges like those seen, and not for the future.")
	}
	c.plot(chart.Growth(p.Curve, p.Network.Spectrum.N(), p.Forecast.Level),
		"The square is the network as it is. A forecast that levels off means that few vertices are left to find.")
	return c
}

func structureCard(a analysis.Attempt[analysis.Structure]) card {
	c, s := card{Title: "How active are the vertices, without the noise?"}, a.Result
	if a.Skipped != nil {
		c.Facts.Add("estimate", "not made: %v", a.Skipped)
		return c
	}
	c.Facts.Add("median", "%s expected, %s observed", show.Significant(s.Estimate.Median(), 3), show.Fixed(s.Observed.Median(), 0))
	c.Facts.AddAll("note", s.Notes)
	c.plot(chart.Structure(s, 0.95), "The solid line is the distribution of the vertices' expected degrees. "+
		"Where it parts from the dashed one, the observed degrees are a noisy guide to how active vertices are.")
	return c
}

// under returns the facts that a label heads.
func under(facts show.Facts, label string) (kept show.Facts) {
	heading := ""
	for _, fact := range facts {
		if fact.Label != "" {
			heading = fact.Label
		}
		if heading == label {
			kept = append(kept, fact)
		}
	}
	return kept
}
