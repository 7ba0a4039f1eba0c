package datasets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/netep/netep/degree/netfile"
)

// verify reads a fetched file, and compares it with what is known of the network.
func (e Entry) verify(ctx context.Context, file string) error {
	if isWebPage(file) {
		return errors.New("it is a web page, not a network; the file may have moved, or a proxy may want a login")
	}
	opts := e.Options
	opts.Timeline = e.Kind.Timed && !e.Embedded()
	got, err := netfile.Read(ctx, opts, file)
	if err != nil {
		return err
	}
	if !e.Embedded() {
		if e.Kind.Timed && got.Timeline == nil {
			return errors.New("it is not a list of timed edges")
		}
		return nil
	}
	want, err := e.Summary()
	if err != nil {
		return err
	}
	for _, side := range want.Sides() {
		wanted, _ := want.Spectrum(side)
		found, _ := got.Spectrum(side)
		// Editions of one network differ in whether they list vertices that have no edge.
		if !slices.Equal(found.Classes(), wanted.Classes()) {
			return fmt.Errorf("its degrees differ from the built-in spectrum: it has %d edges and %d vertices, against %d and %d",
				got.Edges, found.Vertices(), want.Edges, wanted.Vertices())
		}
	}
	return nil
}

func isWebPage(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	return strings.HasPrefix(http.DetectContentType(head), "text/html")
}
