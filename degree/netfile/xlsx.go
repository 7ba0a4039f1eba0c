package netfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/degree/netfile/internal/workbook"
)

const xlsxFormat = "xlsx"

func init() {
	RegisterFormat(Format{Name: xlsxFormat, Tabular: true, Sniff: func(_ string, head []byte) bool { return isZip(head) }, Decode: decodeWorkbook})
}

func decodeWorkbook(ctx context.Context, in *Input, out *Sink) error {
	text, sheet, done, err := openSheet(in, out.opts, func(name string) bool { return !accompaniesNetwork(strings.ToLower(name)) })
	if err != nil {
		return err
	}
	defer done()
	out.Note(fmt.Sprintf("Sheet %q of an xlsx workbook.", sheet))
	err = out.readDelimited(ctx, text)
	for i, note := range out.notes {
		out.notes[i] = strings.Replace(note, " separated by tabs", "", 1) // as only the sheet's text is
	}
	return err
}

// openSheet returns as text the sheet that opts.Member names, or else the only one, or the only likely one.
func openSheet(in *Input, opts *Options, likely func(name string) bool) (text *Input, name string, done func(), err error) {
	if in.Stored == nil || opts.Delimiter != 0 {
		return nil, "", nil, named(in.Name, errors.New("--format xlsx takes only a workbook, and a workbook takes no --delimiter"))
	}
	book, err := workbook.Open(in.Stored, scanLimits)
	if err != nil {
		return nil, "", nil, named(in.Name, err)
	}
	member := opts.Member
	if in.member != "" {
		member = "" // it chose the workbook, from an archive
	}
	sheets := slices.DeleteFunc(slices.Clone(book.Sheets), func(s workbook.Sheet) bool {
		return member == "" && s.Hidden || member != "" && !strings.EqualFold(s.Name, member)
	})
	if len(sheets) > 1 {
		sheets = slices.DeleteFunc(sheets, func(s workbook.Sheet) bool { return !likely(s.Name) })
	}
	names := make([]string, len(book.Sheets))
	for i, sheet := range book.Sheets {
		names[i] = sheet.Name
	}
	switch {
	case len(names) == 0:
		return nil, "", nil, named(in.Name, ErrEmpty)
	case len(sheets) != 1 && member != "":
		return nil, "", nil, fmt.Errorf("%s has no sheet named %q with values in it; --member takes one of:%s", in.Name, member, listMembers(names))
	case len(sheets) != 1:
		return nil, "", nil, fmt.Errorf("%s holds %d sheets; choose one with --member:%s", in.Name, len(names), listMembers(names))
	}
	rows, err := book.Rows(sheets[0])
	if err != nil {
		return nil, "", nil, named(in.Name, err)
	}
	return &Input{Name: in.Name, Reader: bufio.NewReaderSize(rows, peekBytes)}, sheets[0].Name, func() { _ = rows.Close() }, nil
}
