package analysis

import (
	"context"
	"errors"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
)

func readTable(context.Context, string, netfile.Options) (*degree.Table, error) {
	return nil, errors.New("the reader is not connected yet")
}
