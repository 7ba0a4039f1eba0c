package layout

import (
	"slices"
	"strings"
	"unicode"
)

// Normal returns a column's name in lower case, with only its letters and digits.
func Normal(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Names of columns, in normal form.
var (
	weightNames = []string{"weight", "weights", "count", "counts", "n", "freq", "frequency", "countstar"}
	timeNames   = []string{
		"time", "timestamp", "date", "datetime", "t", "ts", "unixts", "unixtime", "epoch", "createdat", "sentat",
	}
	// A table of two columns whose second has one of these names is not an edge list.
	tallyNames = []string{"count", "counts", "freq", "frequency", "degree"}

	// The words that name a source and a target, alone or around the same word, as in from_id, to_id.
	endNames = [][2]string{
		{"source", "target"}, {"source", "destination"}, {"source", "dest"}, {"source", "sink"},
		{"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"}, {"src", "target"}, {"from", "to"},
		{"sender", "recipient"}, {"sender", "receiver"}, {"origin", "destination"}, {"origin", "dest"},
		{"node1", "node2"}, {"nodea", "nodeb"}, {"vertex1", "vertex2"}, {"ego", "alter"}, {"citing", "cited"},
		{"follower", "followee"}, {"follower", "followed"}, {"caller", "callee"}, {"parent", "child"},
		{"outnode", "innode"}, {"startnode", "endnode"}, {"startid", "endid"},
	}
	// Names that could as well be labels, and so count only in a row that is a header on other grounds.
	shortEndNames = [][2]string{{"u", "v"}, {"i", "j"}, {"s", "t"}, {"v1", "v2"}, {"id1", "id2"}, {"head", "tail"}}
	// The endings of two names for one kind of vertex, as in user_a, user_b.
	pairedEndings = [][2]string{{"1", "2"}, {"0", "1"}, {"a", "b"}, {"x", "y"}, {"i", "j"}, {"u", "v"}}
	// Kinds of vertex. A first row made of them is a header.
	kindNames = []string{
		"account", "actor", "address", "airport", "article", "author", "book", "character", "city", "column", "col",
		"company", "country", "customer", "director", "disease", "document", "drug", "event", "film", "friend", "gene",
		"group", "host", "id", "interactor", "item", "member", "movie", "name", "node", "object", "page", "paper",
		"parasite", "person", "plant", "player", "pollinator", "predator", "prey", "product", "protein", "species",
		"subject", "tag", "team", "user", "var", "vertex", "word", "x", "v",
	}
)

// namedEnds returns the columns, from 1, that a header names as source and target, or zeros.
func namedEnds(names []string, pairs [][2]string) (source, target int) {
	normal := make([]string, min(len(names), 256))
	for i := range normal {
		normal[i] = Normal(names[i])
	}
	for _, pair := range pairs {
		source, target = slices.Index(normal, pair[0])+1, slices.Index(normal, pair[1])+1
		if source > 0 && target > 0 {
			return source, target
		}
	}
	for _, pair := range pairs {
		for i, name := range normal {
			before, after, found := strings.Cut(name, pair[0])
			if rest := before + after; !found || len(pair[0]) < 3 || before != "" && after != "" || slices.Contains(timeNames, rest) {
				continue
			}
			if j := slices.Index(normal, before+pair[1]+after); j >= 0 {
				return i + 1, j + 1
			}
		}
	}
	return 0, 0
}

// isKind reports whether a name is a kind of vertex, as are author, user_id, protein2 and Person A.
func isKind(name string) bool {
	name = Normal(name)
	stems := []string{name, strings.TrimSuffix(name, "id"), strings.TrimSuffix(name, "name"), strings.TrimSuffix(name, "s")}
	for _, ending := range slices.Concat(pairedEndings[0][:], pairedEndings[1][:], pairedEndings[2][:], pairedEndings[3][:]) {
		stems = append(stems, strings.TrimSuffix(name, ending), strings.TrimSuffix(strings.TrimSuffix(name, "id"), ending))
	}
	return slices.ContainsFunc(stems, func(stem string) bool { return slices.Contains(kindNames, stem) })
}

// pairedStem returns the word that two names share, if they differ only as user_a and user_b do.
func pairedStem(first, second string) (stem string, paired bool) {
	first, second = Normal(first), Normal(second)
	for _, endings := range pairedEndings {
		if stem, found := strings.CutSuffix(first, endings[0]); found && second == stem+endings[1] {
			return stem, true
		}
	}
	return "", false
}
