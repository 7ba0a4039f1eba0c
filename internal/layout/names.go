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
	// Other things that are said of an edge.
	attributeNames = []string{
		"year", "month", "week", "day", "hour", "step", "round", "wave", "duration", "layer", "type", "relation", "predicate",
		"interaction", "rating", "score", "sign", "value", "amount",
	}
	// A leading column with one of these names that counts the rows is no endpoint.
	rowNames = []string{"index", "row", "rowid", "rownr", "edge", "edgeid", "no", "x"}

	// The words that name a source and a target, alone or around the same word, as in from_id, to_id.
	endNames = [][2]string{
		{"source", "target"}, {"source", "destination"}, {"source", "dest"}, {"source", "sink"},
		{"src", "dst"}, {"src", "dest"}, {"src", "tgt"}, {"src", "trg"}, {"src", "target"}, {"from", "to"},
		{"sender", "recipient"}, {"sender", "receiver"}, {"origin", "destination"}, {"origin", "dest"},
		{"node1", "node2"}, {"nodea", "nodeb"}, {"vertex1", "vertex2"}, {"ego", "alter"}, {"citing", "cited"},
		{"follower", "followee"}, {"follower", "followed"}, {"caller", "callee"}, {"parent", "child"},
		{"outnode", "innode"}, {"startnode", "endnode"}, {"startid", "endid"}, {"winner", "loser"},
		{"hometeam", "awayteam"}, {"exporter", "importer"}, {"lender", "borrower"}, {"von", "nach"},
	}
	// Names that could as well be labels, and so count only in a row that is a header on other grounds.
	shortEndNames = [][2]string{{"u", "v"}, {"i", "j"}, {"s", "t"}, {"v1", "v2"}, {"id1", "id2"}, {"head", "tail"}}
	// The endings of two names for one kind of vertex, as in user_a, user_b.
	pairedEndings = [][2]string{{"1", "2"}, {"0", "1"}, {"a", "b"}, {"x", "y"}, {"i", "j"}, {"u", "v"}}
	// Kinds of vertex: those that act, those that they act on, and others. A first row made of them is a header.
	agentNames = []string{"actor", "author", "customer", "director", "member", "person", "player", "student", "user"}
	thingNames = []string{
		"article", "book", "business", "company", "course", "document", "event", "film", "group", "item", "movie", "page", "paper",
		"product", "tag", "team",
	}
	otherKinds = []string{
		"account", "address", "airport", "buyer", "character", "city", "country", "disease", "drug", "employee", "friend", "gene",
		"host", "id", "interactor", "ip", "manager", "name", "node", "object", "parasite", "plant", "pollinator", "predator", "prey",
		"protein", "seller", "species", "subject", "vertex", "word",
	}
	// What programs call columns that have no name, before a number.
	defaultStems = []string{"column", "col", "c", "var", "x", "v"}
)

// namedEnds returns the columns, from 1, that a header names as source and target, or zeros.
func namedEnds(names []string, pairs [][2]string) (source, target int) {
	normal := make([]string, min(len(names), 256))
	for i := range normal {
		normal[i] = Normal(names[i])
	}
	for _, pair := range pairs {
		if i, j := slices.Index(normal, pair[0]), slices.Index(normal, pair[1]); i >= 0 && j >= 0 {
			return i + 1, j + 1
		}
	}
	// Of source_type, target_type and source_id, target_id, the pair that names a kind of vertex is meant.
	for _, pair := range pairs {
		for i, name := range normal {
			before, after, found := strings.Cut(name, pair[0])
			rest := before + after
			if !found || len(pair[0]) < 3 || before != "" && after != "" || slices.Contains(timeNames, rest) || slices.Contains(attributeNames, rest) {
				continue
			}
			switch j := slices.Index(normal, before+pair[1]+after); {
			case j >= 0 && isKind(rest):
				return i + 1, j + 1
			case j >= 0 && source == 0:
				source, target = i+1, j+1
			}
		}
	}
	return source, target
}

// isKind reports whether a name is a kind of vertex, as are author, user_id, protein2 and Person A.
func isKind(name string) bool { return isAmong(name, agentNames, thingNames, otherKinds, defaultStems) }

// isAmong reports whether a name, less an ending such as id or 2, is in one of the lists.
func isAmong(name string, lists ...[]string) bool {
	name = Normal(name)
	for _, list := range lists {
		for _, kind := range list {
			if ending, found := strings.CutPrefix(name, kind); found && slices.Contains(kindEndings, strings.TrimSuffix(ending, "id")) {
				return true
			}
		}
	}
	return false
}

var kindEndings = []string{"", "name", "s", "0", "1", "2", "a", "b", "x", "y"}

// namesVertices reports whether two names, which no program gave by default, both stand for vertices.
func namesVertices(first, second string) bool {
	if stem, paired := pairedStem(first, second); paired {
		return !slices.Contains(defaultStems, stem)
	}
	return isAmong(first, agentNames, thingNames, otherKinds) && isAmong(second, agentNames, thingNames, otherKinds)
}

// namesTwoKinds reports whether two names cannot stand for the same vertices, as user_id and movie_id cannot.
func namesTwoKinds(first, second string) bool {
	return isAmong(first, agentNames) && isAmong(second, thingNames) || isAmong(first, thingNames) && isAmong(second, agentNames)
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
