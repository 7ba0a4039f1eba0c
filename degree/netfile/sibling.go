package netfile

import (
	"io"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

// siblingLines are the lines of a file beside an Input.
type siblingLines struct {
	*scan.Lines
	name string
	file io.Closer
}

func openSiblingLines(in *Input, base string) (*siblingLines, error) {
	file, err := in.sibling(base)
	if err != nil {
		return nil, err
	}
	return &siblingLines{scan.NewLines(scan.NewBuffer(file, scanLimits)), base, file}, nil
}

// err is Err with the file's name and the line.
func (s *siblingLines) err() error { return atLine(&Input{Name: s.name}, s.Number()+1, s.Err()) }

func (s *siblingLines) close() { _ = s.file.Close() }
