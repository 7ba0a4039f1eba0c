package netfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/netep/netep/degree/netfile/internal/scan"
	"github.com/netep/netep/internal/ending"
)

// Benson and others (2018) publish a hypergraph as three files of one number a line: the members
// of every hyperedge end to end, each hyperedge's size, and each one's time.
const (
	simplicesSuffix = "simplices.txt"
	sizesSuffix     = "nverts.txt"
	timesSuffix     = "times.txt"
)

func init() {
	RegisterFormat(Format{Name: "simplices", Sniff: sniffSimplices, Decode: decodeSimplices})
}

// sniffSimplices needs the name, since the content is a bare list of numbers. It claims the file of
// sizes too, so as to say which file to give.
func sniffSimplices(name string, head []byte) bool {
	name = ending.Uncompressed(name)
	lines := scan.NewLines(scan.BufferOf(head, scanLimits))
	if !strings.HasSuffix(name, simplicesSuffix) && !strings.HasSuffix(name, sizesSuffix) || !lines.Next() {
		return false
	}
	_, ok := scan.Count(lines.Text())
	return ok
}

func decodeSimplices(_ context.Context, in *Input, out *Sink) error {
	base := baseName(in.Name)
	plain := ending.Uncompressed(base)
	stem, ok := strings.CutSuffix(plain, simplicesSuffix)
	if !ok || in.sibling == nil {
		return fmt.Errorf("%s: give the path of NAME-%s, with NAME-%s beside it, or of an archive that holds both", in.Name, simplicesSuffix, sizesSuffix)
	}
	open := func(suffix string) (*siblingLines, error) {
		file, err := openSiblingLines(in, stem+suffix+base[len(plain):])
		if errors.Is(err, fs.ErrNotExist) && base != plain {
			return openSiblingLines(in, stem+suffix)
		}
		return file, err
	}
	sizes, err := open(sizesSuffix)
	if err != nil {
		return fmt.Errorf("%s needs %s beside it, which splits it into hyperedges: %w", in.Name, stem+sizesSuffix, err)
	}
	defer sizes.close()
	var times *siblingLines
	if out.wantsEdgeAttribute("time") {
		if times, err = open(timesSuffix); err == nil {
			defer times.close()
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return readSimplices(in, sizes, times, out)
}

func readSimplices(in *Input, sizes, times *siblingLines, out *Sink) error {
	vertices := scan.NewLines(scan.NewBuffer(in, scanLimits))
	mismatch := func(short string, cause error) error {
		return cmp.Or(cause, fmt.Errorf("%s is truncated, or belongs to another hypergraph: it ends before the files beside it", short))
	}
	var members memberList
	for sizes.Next() {
		size, ok := scan.Count(sizes.Text())
		if !ok || size == 0 {
			return atRow(&Input{Name: sizes.name}, sizes.Lines, errors.New("a hyperedge's size must be a whole number above 0"))
		}
		members.reset()
		for range size {
			if !vertices.Next() {
				return mismatch(in.Name, atLine(in, vertices.Number()+1, vertices.Err()))
			}
			if err := members.add(vertices.Text()); err != nil {
				return atLine(in, vertices.Number(), err)
			}
		}
		if times != nil {
			if !times.Next() {
				return mismatch(times.name, times.err())
			}
			out.EdgeAttribute("time", times.Text())
		}
		if err := out.Hyperedge(vertices.Number()-size+1, members.members); err != nil {
			return err
		}
	}
	if sizes.Err() != nil || vertices.Next() || times != nil && times.Next() {
		return mismatch(sizes.name, sizes.err())
	}
	return atLine(in, vertices.Number()+1, vertices.Err())
}
