package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/show"
)

func datasetsCommand() command {
	var fetch datasets.FetchOptions
	return command{
		name:    "datasets",
		summary: "list, describe and fetch public networks",
		args:    "list | show NAME... | fetch NAME...",
		about: "Any command reads a public network as dataset:NAME. The degrees of most are built in. " +
			"Fetch a network to use its edges too, as times, weights and vertices need.\n" +
			"Fetched files are checked against the built-in degrees, and kept in $NETEP_CACHE or else in the user's cache directory. " +
			"The addresses have not been checked against the live sites.",
		examples: []string{
			"netep datasets list",
			"netep datasets show collegemsg",
			"netep datasets fetch collegemsg sx-askubuntu",
			"netep datasets fetch mathoverflow --base ~/Downloads",
		},
		flags: []cli.Flag{
			textFlag("base", "fetch from this `ADDRESS` or folder, in place of the publisher", &fetch.Base),
			switchFlag("force", "fetch again what is in the cache", &fetch.Force),
		},
		run: func(c *call) error {
			action, names := "list", []string(nil)
			if len(c.args) > 0 {
				action, names = c.args[0], c.args[1:]
			}
			switch {
			case action != "list" && action != "show" && action != "fetch":
				return usagef("unknown action %q: choose list, show or fetch", action)
			case action != "fetch" && (c.isSet("base") || c.isSet("force")):
				return usagef("--base and --force go with fetch")
			case action == "list" && len(names) > 0:
				return usagef("list takes no names; try 'netep datasets show %s'", names[0])
			case action == "list":
				return printDatasets(c, datasets.All(), listDatasets)
			case len(names) == 0:
				return usagef("name a dataset, as in 'netep datasets %s collegemsg'", action)
			}
			entries := make([]datasets.Entry, len(names))
			for i, name := range names {
				var err error
				if entries[i], err = datasets.Lookup(strings.TrimPrefix(name, "dataset:")); err != nil {
					return err
				}
			}
			if action == "show" {
				return printDatasets(c, entries, showDatasets)
			}
			return fetchDatasets(c, entries, fetch)
		},
	}
}

// A datasetResult is an entry of the catalogue, with what this machine holds of it.
type datasetResult struct {
	Name       string  `json:"name"`
	Title      string  `json:"title"`
	Domain     string  `json:"domain"`
	Kind       string  `json:"kind"`
	Repeats    bool    `json:"repeats"`
	Bipartite  bool    `json:"bipartite"`
	Timed      bool    `json:"timed"`
	Hyperedges bool    `json:"hyperedges"`
	Edges      *int64  `json:"edges"`
	Vertices   *int64  `json:"vertices"`
	URL        string  `json:"url"`
	Credit     string  `json:"credit"`
	Terms      string  `json:"terms"`
	Flags      string  `json:"flags"`
	Embedded   bool    `json:"embedded"`
	Path       *string `json:"path"`
}

func describeDataset(e datasets.Entry) (datasetResult, error) {
	r := datasetResult{
		Name: e.Name, Title: e.Title, Domain: e.Domain, Kind: e.Kind.String(),
		Repeats: e.Kind.Repeats, Bipartite: e.Kind.Bipartite, Timed: e.Kind.Timed, Hyperedges: e.Kind.Hyperedges,
		URL: e.URL, Credit: e.Credit, Terms: e.Terms, Flags: readFlagsOf(e), Embedded: e.Embedded(),
	}
	if path, err := (datasets.Cache{}).Path(e); err == nil {
		r.Path = &path
	}
	if !r.Embedded {
		return r, nil
	}
	summary, err := e.Summary()
	if summary.Edges > 0 {
		r.Edges = &summary.Edges
	}
	r.Vertices = new(summary.All.Vertices())
	if summary.Sides()[0] != degree.All {
		*r.Vertices = summary.Source.Vertices() + summary.Target.Vertices()
	}
	return r, err
}

// readFlagsOf spells the flags with which the publisher's file reads as the dataset.
func readFlagsOf(e datasets.Entry) string {
	var flags []string
	for _, flag := range [][2]string{{"--format", e.Options.Format}, {"--columns", strings.Join(e.Options.Columns, ",")}, {"--weight", e.Options.Weight}, {"--time", e.Options.Time}} {
		if flag[1] != "" {
			flags = append(flags, flag[:]...)
		}
	}
	if e.Options.Bipartite {
		flags = append(flags, "--bipartite")
	}
	return strings.Join(flags, " ")
}

func printDatasets(c *call, entries []datasets.Entry, asText func(*call, []datasetResult)) error {
	var results []datasetResult
	for _, e := range entries {
		result, err := describeDataset(e)
		if err == nil && c.json {
			err = c.printJSON(result)
		}
		if err != nil {
			return err
		}
		results = append(results, result)
	}
	if !c.json {
		asText(c, results)
	}
	return nil
}

func (r datasetResult) held() string {
	switch {
	case r.Path != nil:
		return "edges"
	case r.Embedded:
		return "degrees"
	}
	return "nothing"
}

func countOrDash(n *int64) string {
	if n == nil {
		return "-"
	}
	return show.Count(*n)
}

func listDatasets(c *call, results []datasetResult) {
	var rows [][]string
	for _, r := range results {
		rows = append(rows, []string{r.Name, r.Domain, r.Kind, countOrDash(r.Edges), countOrDash(r.Vertices), r.held()})
	}
	show.Table(c.out, []string{"name", "domain", "kind", "edges", "vertices", "at hand"}, rows)
}

func showDatasets(c *call, results []datasetResult) {
	for i, r := range results {
		if i > 0 {
			fmt.Fprintln(c.out)
		}
		var facts show.Facts
		facts.Add("dataset:"+r.Name, "%s", r.Title)
		facts.Add("domain", "%s", r.Domain)
		facts.Add("kind", "%s", r.Kind)
		if r.Edges != nil {
			facts.Add("edges", "%s", countOrDash(r.Edges))
		}
		if r.Vertices != nil {
			facts.Add("vertices", "%s", countOrDash(r.Vertices))
		}
		facts.Add("credit", "%s", r.Credit)
		facts.Add("terms", "%s", r.Terms)
		facts.Add("source", "%s", r.URL)
		if r.Flags != "" {
			facts.Add("read with", "%s", r.Flags)
		}
		if r.Path != nil {
			facts.Add("at hand", "edges, in %s", *r.Path)
		} else {
			facts.Add("at hand", "%s; 'netep datasets fetch %s' gets the file", r.held(), r.Name)
		}
		facts.Print(c.out)
	}
}
