// Command embedspectra writes the spectra that package datasets builds in. Its arguments are a
// mirror of the publishers' files and the folder to write to.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/parquet" // one network is in that format
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: embedspectra MIRROR OUTPUT")
	}
	var failures []error
	for _, e := range datasets.All() {
		if e.MirrorPath == "" {
			continue
		}
		if err := embed(e, os.Args[1], os.Args[2]); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", e.Name, err))
		}
	}
	if failures != nil {
		log.Fatal(errors.Join(failures...))
	}
}

func embed(e datasets.Entry, mirror, output string) error {
	summary, err := netfile.Read(context.Background(), e.Options, filepath.Join(mirror, e.MirrorPath))
	if err != nil {
		return err
	}
	var sides []degree.Side
	for _, side := range []degree.Side{degree.All, degree.Source, degree.Target} {
		if _, err := summary.Spectrum(side); err == nil {
			sides = append(sides, side)
		}
	}
	var text bytes.Buffer
	if err := netfile.WriteSpectrum(&text, summary, sides...); err != nil {
		return err
	}
	fmt.Fprintf(&text, "# Counted from the data of %s.\n", e.Credit)
	return os.WriteFile(filepath.Join(output, e.Name+".tsv"), text.Bytes(), 0o644)
}
