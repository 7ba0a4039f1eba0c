package netfile_test

import (
	"archive/zip"
	"bytes"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/netep/netep/degree/netfile"
)

type sheetRows map[string][][]any

// workbookOf has another library write the sheets, from cell B2 on.
func workbookOf(t *testing.T, is1904 bool, sheets sheetRows) []byte {
	t.Helper()
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &is1904}))
	for name, rows := range sheets {
		_, err := book.NewSheet(name)
		check(err)
		for i, row := range rows {
			cell, err := excelize.CoordinatesToCellName(2, i+2)
			check(err)
			check(book.SetSheetRow(name, cell, &row))
		}
	}
	file, err := book.WriteToBuffer()
	check(err)
	return file.Bytes()
}

// workbookAround returns a workbook whose one sheet has the given XML.
func workbookAround(t testing.TB, sheet string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range map[string]string{
		"[Content_Types].xml": "<Types/>",
		"xl/workbook.xml":     `<workbook><sheets><sheet name="S" rel:id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Type="/worksheet" Target="/xl/s.xml"/>` +
			`<Relationship Id="2" Type="/sharedStrings" Target="t.xml"/><Relationship Id="3" Type="/styles" Target="f.xml"/></Relationships>`,
		"xl/t.xml": `<sst><si><t>New York</t></si><si><r><t>New </t></r><r><t>York</t></r><rPh><t>guide</t></rPh></si></sst>`,
		"xl/f.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[Red]0 &quot;days&quot;"/></numFmts>` +
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
		"xl/s.xml": "<worksheet><sheetData>" + sheet,
	} {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = io.WriteString(part, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

const (
	sheetEnd = "</sheetData></worksheet>"
	twoRows  = `<row><c t="s"><v>0</v></c><c s="1"><v>7</v></c></row><row r="4"><c t="s"><v>1</v></c><c r="B4" t="inlineStr"><is><t>7</t></is></c></row>`
)

func TestWorkbookReadsAsText(t *testing.T) {
	day := func(month time.Month, hour int) time.Time { return time.Date(2021, month, 1, hour, 0, 0, 0, time.UTC) }
	sheets := sheetRows{"nodes": {{"id", "age"}, {"a", 30}, {"b", 41}}, "Mail": {
		{"Who wrote to whom"}, {}, {"From", "To", "Weight", "Date"},
		{"a\t\"b\"", 123456789012345, 2, day(1, 0)}, {"a", 123456789012346, 1000, day(2, 0)}, {"a", "b & c", 3.0, day(3, 23)},
	}}
	const text = "From,To,Weight,Date\nx,1,2,2021-01-01\na,2,1000,2021-02-01\na,b,3,2021-03-01 23:00\n"
	for _, is1904 := range []bool{false, true} {
		file := workbookOf(t, is1904, sheets)
		for _, opts := range []netfile.Options{{By: "day", Member: "mail"}, {From: "2021-02-01", Until: "2021-03-01 23:00"}} {
			got, err := netfile.ReadFrom(t.Context(), bytes.NewReader(file), opts)
			opts.Member = ""
			want, _ := netfile.ReadFrom(t.Context(), strings.NewReader(text), opts)
			if err != nil || !reflect.DeepEqual(got.All, want.All) || len(got.Groups) != len(want.Groups) || opts.By != "" && got.Groups[2].Name != "2021-03-01" {
				t.Errorf("got %+v, %v; want %+v", got, err, want)
			}
		}
		table, err := netfile.ReadTable(t.Context(), "-", netfile.Options{Stdin: bytes.NewReader(file)})
		if err != nil || !reflect.DeepEqual(table.Rows, [][]string{{"a", "30"}, {"b", "41"}}) {
			t.Errorf("the vertices are %+v, %v", table, err)
		}
	}
	got, err := netfile.ReadFrom(t.Context(), bytes.NewReader(workbookAround(t, twoRows+sheetEnd)), netfile.Options{})
	if err != nil || got.All.Count(2) != 2 {
		t.Errorf("each spelling of a label is not one vertex: %+v, %v", got, err)
	}
}

func TestWorkbookRefusals(t *testing.T) {
	edges, numbers := [][]any{{1, 2}, {2, 3}}, strings.Repeat("<row><c><v>1</v></c><c><v>2</v></c></row>", 30)
	for want, file := range map[string][]byte{
		"choose one with --member": workbookOf(t, false, sheetRows{"2019": edges, "2020": edges}),
		"holds no edges":           workbookOf(t, false, nil),
		"truncated":                workbookAround(t, twoRows),
		"checksum":                 bytes.Replace(workbookAround(t, twoRows+sheetEnd), []byte("<v>7"), []byte("<v>8"), 1),
		"input:31:":                workbookAround(t, numbers+`<row><c t="e"><v>#REF!</v></c><c><v>2</v></c></row>`+sheetEnd),
		"rounded":                  workbookAround(t, numbers+`<row><c><v>1.23456789012346E+17</v></c><c><v>2</v></c></row>`+sheetEnd),
		"table of strings":         workbookAround(t, `<row><c t="s"><v>2</v></c></row>`+sheetEnd),
		"row 1000000000000":        workbookAround(t, `<row r="1000000000000"/>`+sheetEnd),
		"out of order":             workbookAround(t, `<row><c r="ZZZZZZZZZZZZZZZZ1"/></row>`+sheetEnd),
	} {
		if _, err := netfile.ReadFrom(t.Context(), bytes.NewReader(file), netfile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(twoRows + `<row><c t="b"><v>1</v></c><c s="2"><v>44197.5</v></c></row>` + sheetEnd)
	f.Fuzz(func(t *testing.T, sheet string) {
		summary, err := netfile.ReadFrom(t.Context(), bytes.NewReader(workbookAround(t, sheet)), netfile.Options{Mirrored: netfile.No})
		if err == nil && summary.Source.N() != summary.Target.N() {
			t.Errorf("%d sources for %d targets", summary.Source.N(), summary.Target.N())
		}
	})
}
