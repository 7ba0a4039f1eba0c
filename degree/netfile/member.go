package netfile

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/netep/netep/internal/ending"
)

// chooseMember picks the file to read from those in an archive: the one that member names, or else
// the only one that could hold a network.
func chooseMember(archive string, names []string, member string) (string, error) {
	candidates := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !couldBeChosen(name, member) })
	if member == "" {
		// Newman describes karate.gml in karate.txt.
		described := map[string]bool{}
		for _, name := range candidates {
			if stem, ok := strings.CutSuffix(name, ".gml"); ok {
				described[stem+".txt"] = true
			}
		}
		candidates = slices.DeleteFunc(candidates, func(name string) bool { return described[name] })
	}
	exact := slices.Index(candidates, member)
	switch {
	case len(candidates) == 1:
		return candidates[0], nil
	case exact >= 0 && !slices.Contains(candidates[exact+1:], member):
		return member, nil
	case len(names) == 0:
		return "", fmt.Errorf("%s: the archive holds no files", archive)
	case len(candidates) > 1:
		return "", fmt.Errorf("%s holds %d files that could be the network; choose one with --member:%s", archive, len(candidates), listMembers(candidates))
	case member != "":
		return "", fmt.Errorf("%s has no file named %q; --member takes one of:%s", archive, member, listMembers(names))
	}
	return "", fmt.Errorf("%s holds no file that is named like a network; choose one with --member:%s", archive, listMembers(names))
}

func listMembers(names []string) string {
	const most = 20
	var list strings.Builder
	for _, name := range names[:min(len(names), most)] {
		fmt.Fprintf(&list, "\n  %q", name)
	}
	if len(names) > most {
		fmt.Fprintf(&list, "\n  and %d more", len(names)-most)
	}
	return list.String()
}

// couldBeChosen reports whether a file of an archive answers to member, by its path or its base
// name. With no member it reports whether the file could hold a network.
func couldBeChosen(name, member string) bool {
	if member != "" {
		return path.Clean(name) == path.Clean(member) || path.Base(name) == member
	}
	return !strings.HasPrefix(name, "__MACOSX/") && !accompaniesNetwork(strings.ToLower(path.Base(name)))
}

// accompaniesNetwork recognises what publishers pack beside a network: documents, metadata and
// tables of vertices.
func accompaniesNetwork(base string) bool {
	base = ending.Uncompressed(base)
	extension := path.Ext(base)
	stem := strings.TrimSuffix(base, extension)
	if strings.HasPrefix(base, "out.") { // KONECT's edges, whatever follows
		return false
	}
	for _, prefix := range []string{".", "readme", "meta.", "ent.", "rel.", "node-", "label-names", "hyperedge-label"} {
		if strings.HasPrefix(base, prefix) {
			return true
		}
	}
	switch extension {
	case ".md", ".html", ".htm", ".pdf", ".doc", ".docx", ".rtf", ".bib", ".png", ".jpg", ".svg", ".py", ".r", ".m", ".sh",
		".clu", ".vec", ".nam", ".per", // Pajek's partitions, vectors, names and permutations
		".nodes", ".types", ".labels", ".node_labels", ".node_attrs", ".link_labels", ".link_attrs", ".graph_idx", ".graph_labels":
		return true
	case ".gml", ".graphml", ".gexf", ".net", ".edges":
		return false
	}
	switch stem {
	case "license", "licence", "copying", "citation", "changelog", "metadata", "gprops",
		"_success", "_metadata", "_common_metadata": // beside the parts that Spark and Dask write
		return true
	}
	words := strings.FieldsFunc(stem, func(r rune) bool { return strings.ContainsRune("-_. ", r) })
	if len(words) == 0 || slices.Contains(words, "edges") {
		return false
	}
	switch words[len(words)-1] {
	case "readme", "description", "nodes", "nodelist", "vertices", "nverts", "times", "labels", "names", "nodename", "coord":
		return true
	}
	return false
}
