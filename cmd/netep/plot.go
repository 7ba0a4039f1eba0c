package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/when"
)

// A plotFile is the value of --plot. Its path is empty if the flag was not given.
type plotFile struct {
	path   string
	format figure.Format
}

// flag refuses a name of no known format at once, before any input is read.
func (p *plotFile) flag(shows string) cli.Flag {
	flag := parsedFlag("plot", "draw "+shows+" in `FILE`: .svg, .png or .pdf", p, func(path string) (plotFile, error) {
		format, err := figure.FormatOf(path)
		return plotFile{path, format}, err
	})
	valueOf(flag).role = outputFile
	return flag
}

func (p *plotFile) wanted() bool { return p.path != "" }

// write makes and writes the figure, if one was asked for.
func (p *plotFile) write(c *call, draw func() (figure.Figure, error)) error {
	if !p.wanted() {
		return nil
	}
	f, err := draw()
	if err != nil {
		return err
	}
	return c.writeFile(p.path, func(w *bufio.Writer) error { return f.Render(w, p.format) })
}

// byPeriod reports whether the groups are periods, which a plot lays out from left to right.
func (in *inputFlags) byPeriod() bool {
	_, ok := when.ParsePeriod(in.Options.By)
	return ok
}

// refuseTextAsPicture refuses an -o such as fit.pdf, which no viewer could open.
func (c *call) refuseTextAsPicture(flags []cli.Flag) error {
	if _, notPicture := figure.FormatOf(c.output); notPicture == nil {
		hint := ""
		if findFlag(flags, "--plot") != nil {
			hint = ": --plot draws a figure"
		}
		return usagef("-o writes text, which %s would not be%s", c.output, hint)
	}
	return nil
}
