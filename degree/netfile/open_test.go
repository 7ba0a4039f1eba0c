package netfile

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const packedText = "a b\nb c\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	must(io.WriteString(w, text))
	must(0, w.Close())
	return packed.String()
}

// zipped and tarred take each member's name and then its content.
func zipped(members ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for i := 0; i < len(members); i += 2 {
		must(io.WriteString(must(w.Create(members[i])), members[i+1]))
	}
	must(0, w.Close())
	return packed.String()
}

func tarred(members ...string) string {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for i := 0; i < len(members); i += 2 {
		must(0, w.WriteHeader(&tar.Header{Name: members[i], Size: int64(len(members[i+1]))}))
		must(io.WriteString(w, members[i+1]))
	}
	must(0, w.Close())
	return packed.String()
}

// packings holds packedText in each wrapping. libbz2 and liblzma made those two.
func packings() map[string]string {
	return map[string]string{
		"gzip":   gzipped(packedText),
		"bzip2":  string(must(hex.DecodeString("425a683931415926535939fb695500000251000010400038002000221e8d0668152a185dc914e14240e7eda554"))),
		"xz":     string(must(hex.DecodeString("fd377a585a000004e6d6b446020021010c0000008f98419c0100076120620a6220630a0051fa904f7e3f395b00012008bb19d9bb1fb6f37d010000000004595a"))),
		"zstd":   string(must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))).EncodeAll([]byte(packedText), nil)),
		"zip":    zipped("readme.html", "<p>", "net.edges", packedText),
		"tar.gz": gzipped(tarred("net/meta.net", "name: x", "net/out.net", packedText, "net/README.net", "text")),
	}
}

func savedAs(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// unwrapped returns the content of a file, and checks that a stream of its bytes has the same fate.
func unwrapped(t *testing.T, packed, member string) (string, error) {
	t.Helper()
	var content []byte
	use := func(in *Input) (err error) {
		content, err = io.ReadAll(in)
		return err
	}
	opts := &Options{Member: member, Stdin: strings.NewReader(packed)}
	streamErr := openPath(t.Context(), "-", opts, use)
	streamed := string(content)
	err := openPath(t.Context(), savedAs(t, "packed", packed), opts, use)
	if (err == nil) != (streamErr == nil) || err == nil && streamed != string(content) {
		t.Errorf("a file gives %q, %v; a stream gives %q, %v", content, err, streamed, streamErr)
	}
	return string(content), err
}

func wantErrorWith(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestOpenUnwrapsByContent(t *testing.T) {
	cases := packings()
	cases["plain"] = packedText
	cases["UTF-8 mark"] = "\xef\xbb\xbf" + packedText
	cases["UTF-16LE"] = "\xff\xfe" + strings.Join(strings.Split(packedText, ""), "\x00") + "\x00"
	cases["UTF-16BE in gzip"] = gzipped("\xfe\xff\x00" + strings.Join(strings.Split(packedText, ""), "\x00"))
	cases["joined gzip"] = gzipped(packedText[:3]) + gzipped(packedText[3:])
	cases["gzip in zip"] = zipped("net.txt.gz", gzipped(packedText), "__MACOSX/._net.txt.gz", "x")
	cases["Netzschleuder"] = zipped("edges.csv", packedText, "nodes.csv", "x", "gprops.csv", "x")
	cases["Newman"] = zipped("karate.txt", "prose", "karate.gml", packedText)
	for name, packed := range cases {
		if got, err := unwrapped(t, packed, ""); got != packedText || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestOpenLeavesAWorkbookAndLookalikesWhole(t *testing.T) {
	for _, text := range []string{"", "BZh9 BZh1 and more\n", strings.Repeat("x", 256) + "mustard seed\n", zipped("[Content_Types].xml", "<Types/>")} {
		if got, err := unwrapped(t, text, ""); got != text || err != nil {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for name, packed := range packings() {
		for length := 10; length < len(packed); length++ {
			// The format stops at once, so only reading on to the end can find the damage.
			err := openStream(t.Context(), strings.NewReader(packed[:length]), "cut", &Options{}, func(*Input) error { return nil })
			if err == nil || errors.Is(err, io.ErrUnexpectedEOF) || !strings.HasPrefix(err.Error(), "cut") {
				t.Errorf("%s cut to %d of %d bytes: got %v", name, length, len(packed), err)
			}
		}
	}
}

func TestAWrongChecksumExplainsABadRow(t *testing.T) {
	packed := []byte(gzipped(strings.Repeat(packedText, 50_000)))
	packed[len(packed)-6]++
	for _, outcome := range []error{nil, errors.New("a bad row")} {
		err := openStream(t.Context(), bytes.NewReader(packed), "net.gz", &Options{}, func(*Input) error { return outcome })
		wantErrorWith(t, err, "net.gz", "damaged", "checksum")
	}
}

func TestMemberChoosesAmongCandidates(t *testing.T) {
	for _, pack := range []func(...string) string{zipped, tarred} {
		packed := pack("d/2019.csv", "first", "d/README", "prose", "d/2020.csv", "second")
		_, err := unwrapped(t, packed, "")
		wantErrorWith(t, err, "--member", "d/2019.csv", "d/2020.csv")
		_, err = unwrapped(t, packed, "2021.csv")
		wantErrorWith(t, err, `no file named "2021.csv"`, "d/README")
		for member, want := range map[string]string{"2020.csv": "second", "d/2019.csv": "first", "README": "prose"} {
			if got, err := unwrapped(t, packed, member); got != want || err != nil {
				t.Errorf("--member %s: got %q, %v", member, got, err)
			}
		}
	}
}

func TestOpenRefusals(t *testing.T) {
	ignore := func(*Input) error { return nil }
	wantErrorWith(t, openPath(t.Context(), t.TempDir(), &Options{}, ignore), "is a directory")
	if err := openPath(t.Context(), filepath.Join(t.TempDir(), "absent"), &Options{}, ignore); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	_, err := unwrapped(t, gzipped(gzipped(gzipped(gzipped(gzipped(packedText))))), "")
	wantErrorWith(t, err, "layers")
	_, err = unwrapped(t, "\x28\xb5\x2f\xfd\x00\xa8\x01\x00\x00", "") // a zstd frame that asks for 2 GiB
	wantErrorWith(t, err, "window of over 128 MiB")

	path := savedAs(t, "growing", packedText)
	err = openPath(t.Context(), path, &Options{}, func(*Input) error { return os.WriteFile(path, []byte(packedText+"c d\n"), 0o600) })
	wantErrorWith(t, err, "changed while it was being read")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := openPath(ctx, path, &Options{}, ignore); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: got %v", err)
	}
}

func TestStoredBytesAndProgress(t *testing.T) {
	text := strings.Repeat(packedText, 30_000)
	var progress atomic.Int64
	opts := &Options{Progress: func(n int64) { progress.Add(n) }}
	err := openPath(t.Context(), savedAs(t, "net", "\xef\xbb\xbf"+text), opts, func(in *Input) error {
		if head, stored := must(in.Peek(64<<10)), must(io.ReadAll(in.Stored)); string(head) != text[:64<<10] || string(stored) != text {
			t.Error("the reader and the stored bytes do not both start after the byte-order mark")
		}
		return nil
	})
	if err != nil || progress.Load() != int64(len(text)+3) {
		t.Errorf("progress reached %d of %d bytes, %v", progress.Load(), len(text)+3, err)
	}
}

func FuzzOpen(f *testing.F) {
	for _, packed := range packings() {
		f.Add([]byte(packed))
	}
	f.Add([]byte(tarred("a.txt", packedText)))
	f.Fuzz(func(t *testing.T, packed []byte) {
		err := openStream(t.Context(), bytes.NewReader(packed), "fuzz", &Options{}, func(*Input) error { return nil })
		if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			t.Fatalf("%v can be taken for the end of the input", err)
		}
	})
}
