// Package workbook streams a sheet of an xlsx file (ECMA-376) as tab-separated text. Only the shared
// strings are held in memory, and nothing is unpacked to disk.
package workbook

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

const (
	maxCellBytes  = 128 << 10 // Excel allows 32,767 characters
	maxHeldBytes  = 128 << 20 // of strings, styles and names together
	maxSheets     = 1 << 10
	entryOverhead = 64 // what a map's entry costs beside its text
)

// A Book is an open workbook.
type Book struct {
	// Sheets are the worksheets that hold a value.
	Sheets []Sheet

	parts   map[string]*zip.File
	limits  scan.Limits
	held    int
	is1904  bool
	isDate  []bool // by style
	strings []byte
	ends    []uint32 // of each shared string
}

// A Sheet is one of a workbook's tabs.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// Open reads everything in a workbook but the cells.
func Open(stored *io.SectionReader, limits scan.Limits) (*Book, error) {
	archive, err := zip.NewReader(stored, stored.Size())
	if err != nil {
		return nil, damaged(err)
	}
	b := &Book{parts: map[string]*zip.File{}, limits: limits, ends: []uint32{0}}
	for _, file := range archive.File {
		b.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	const main = "xl/workbook.xml"
	if b.parts[main] == nil {
		return nil, errors.New("the file is an Office document but no xlsx workbook: save it as xlsx or CSV")
	}
	worksheets, shared := map[string]string{}, map[string]string{}
	err = b.walk("xl/_rels/workbook.xml.rels", func(x *scan.XML) {
		kind, target := path.Base(string(x.Attribute("Type"))), string(x.Attribute("Target"))
		if !path.IsAbs(target) {
			target = path.Join("/xl", target)
		}
		if b.hold(x, len(kind)+len(target)+len(x.Attribute("Id"))+entryOverhead); kind == "worksheet" {
			worksheets[string(x.Attribute("Id"))] = target[1:]
		} else {
			shared[kind] = target[1:]
		}
		x.Skip()
	})
	if err != nil {
		return nil, err
	}
	var listed []Sheet
	if err := b.walk(main, func(x *scan.XML) { listed = b.readSetting(x, listed, worksheets) }); err != nil {
		return nil, err
	}
	if part := shared["sharedStrings"]; part != "" {
		if err := b.walk(part, b.readString); err != nil {
			return nil, err
		}
	}
	if part := shared["styles"]; part != "" {
		custom := map[string]bool{}
		if err := b.walk(part, func(x *scan.XML) { b.readStyles(x, custom) }); err != nil {
			return nil, err
		}
	}
	return b, b.keepFilled(listed)
}

func damaged(err error) error { return fmt.Errorf("the workbook cannot be read: %w", err) }

// enter opens a part, and moves into its root element.
func (b *Book) enter(part string) (*scan.XML, io.Closer, error) {
	file := b.parts[strings.ToLower(part)]
	if file == nil {
		return nil, nil, damaged(fmt.Errorf("it lacks %.80q", part))
	}
	r, err := file.Open()
	if err != nil {
		return nil, nil, damaged(err)
	}
	x := scan.NewXML(scan.NewBuffer(r, b.limits))
	if !x.Child() {
		x.Fail(fmt.Errorf("%.80q is empty", part))
	}
	return x, r, nil
}

// walk calls child for each child of a part's root element, which it must consume.
func (b *Book) walk(part string, child func(*scan.XML)) error {
	x, closer, err := b.enter(part)
	if err != nil {
		return err
	}
	defer func() { _ = closer.Close() }()
	for x.Child() {
		child(x)
	}
	return finish(x)
}

// finish reads to the end of a part, where its checksum is tested.
func finish(x *scan.XML) error {
	for range 2 { // the rest of the root, if any, and what follows it
		for x.Child() {
			x.Skip()
		}
	}
	if err := x.Err(); err != nil {
		return damaged(err)
	}
	return nil
}

func (b *Book) hold(x *scan.XML, bytes int) {
	if b.held += bytes; b.held > maxHeldBytes {
		x.Fail(fmt.Errorf("its strings and styles take over %d MiB", maxHeldBytes>>20))
	}
}

func (b *Book) readSetting(x *scan.XML, sheets []Sheet, worksheets map[string]string) []Sheet {
	switch string(x.Name()) {
	case "workbookPr":
		if value := x.Attribute("date1904"); value != nil {
			b.is1904, _ = strconv.ParseBool(string(value))
		}
	case "sheets":
		for x.Child() {
			state := string(x.Attribute("state"))
			if part := worksheets[string(x.LocalAttribute("id"))]; part != "" {
				b.hold(x, len(x.Attribute("name")))
				sheets = append(sheets, Sheet{string(x.Attribute("name")), state != "" && state != "visible", part})
			}
			if x.Skip(); len(sheets) > maxSheets {
				x.Fail(fmt.Errorf("it has over %d sheets", maxSheets))
			}
		}
		return sheets
	}
	x.Skip()
	return sheets
}

func (b *Book) readString(x *scan.XML) {
	if string(x.Name()) != "si" {
		x.Skip()
		return
	}
	start := len(b.strings)
	b.strings = appendRuns(b.strings, start, x)
	b.ends = append(b.ends, uint32(len(b.strings)))
	b.hold(x, len(b.strings)-start+4)
}

// appendRuns appends the pieces of a string that began at start, without its phonetic guides.
func appendRuns(to []byte, start int, x *scan.XML) []byte {
	for x.Child() {
		switch string(x.Name()) {
		case "t":
			if to = append(to, x.RawText()...); len(to)-start > maxCellBytes {
				x.Fail(fmt.Errorf("a cell holds over %d KiB", maxCellBytes>>10))
			}
		case "r":
			to = appendRuns(to, start, x)
		default:
			x.Skip()
		}
	}
	return to
}

func (b *Book) readStyles(x *scan.XML, custom map[string]bool) {
	list := string(x.Name())
	for x.Child() {
		switch id := string(x.Attribute("numFmtId")); list {
		case "numFmts":
			b.hold(x, len(id)+entryOverhead)
			custom[id] = showsDate(string(x.Attribute("formatCode")))
		case "cellXfs":
			isDate, defined := custom[id]
			if n, _ := strconv.Atoi(id); !defined {
				isDate = n >= 14 && n <= 22 || n >= 27 && n <= 36 || n >= 50 && n <= 58 // built in
			}
			b.hold(x, 1)
			b.isDate = append(b.isDate, isDate)
		}
		x.Skip()
	}
}

// showsDate reports whether a number format has a part of a date or a time outside its literal text.
func showsDate(code string) bool {
	for i := 0; i < len(code); i++ {
		switch code[i] {
		case '\\', '_', '*':
			i++
		case '"':
			i += 1 + strings.IndexByte(code[i+1:], '"')
		case '[':
			if strings.HasPrefix(strings.ToLower(code[i:]), "[h") {
				return false // a duration
			}
			i += 1 + strings.IndexByte(code[i+1:], ']')
		case 'y', 'Y', 'd', 'D', 'h', 'H':
			return true
		}
	}
	return false
}

func (b *Book) keepFilled(listed []Sheet) error {
	for _, sheet := range listed {
		rows, err := b.Rows(sheet)
		if err != nil {
			return err
		}
		for rows.filled == 0 && rows.err == nil {
			rows.next()
		}
		if _ = rows.Close(); rows.filled > 0 {
			b.Sheets = append(b.Sheets, sheet)
		} else if !errors.Is(rows.err, io.EOF) {
			return rows.err
		}
	}
	return nil
}
