package datasets

import "github.com/netep/netep/degree/netfile"

const (
	snap          = "https://snap.stanford.edu/data/"
	konect        = "http://konect.cc/files/download.tsv."
	socioPatterns = "https://sociopatterns.org/assets/data/"
	nrvis         = "https://nrvis.com/download/data/"
	newman        = "http://www-personal.umich.edu/~mejn/netdata/"
	github        = "https://raw.githubusercontent.com/"
	firstCourse   = github + "CambridgeUniversityPress/FirstCourseNetworkScience/HEAD/datasets/"

	noTerms        = "none found; cite the authors"
	uncheckedTerms = "not verified; see the publisher's page"
)

// All returns the catalogue, in order of name.
func All() []Entry {
	return []Entry{
		{
			Name: "asoiaf", Title: "Characters named close together in A Song of Ice and Fire",
			Domain: "fiction", Kind: Kind{Repeats: true},
			URL: github + "mathbeveridge/asoiaf/HEAD/data/asoiaf-all-edges.csv", MirrorPath: "asoiaf/asoiaf-all-edges.csv",
			Credit: "Andrew Beveridge", Terms: "CC BY-NC-SA 4.0",
		},
		{
			Name: "bitcoin-otc", Title: "Ratings of trust between Bitcoin OTC traders",
			Domain: "trust", Kind: Kind{Timed: true},
			URL: snap + "soc-sign-bitcoinotc.csv.gz", MirrorPath: "snap/soc-sign-bitcoinotc.csv.gz",
			Credit: "Kumar, Spezzano, Subrahmanian and Faloutsos (2016); SNAP", Terms: noTerms,
		},
		{
			Name: "ca-grqc", Title: "Co-authors in arXiv's general relativity section",
			Domain: "collaboration",
			URL:    snap + "ca-GrQc.txt.gz", MirrorPath: "snap/CA-GrQc.txt",
			Credit: "Leskovec, Kleinberg and Faloutsos (2007); SNAP", Terms: noTerms,
		},
		{
			Name: "collegemsg", Title: "Private messages between students at UC Irvine",
			Domain: "communication", Kind: Kind{Repeats: true, Timed: true},
			URL: snap + "CollegeMsg.txt.gz", MirrorPath: "snap/CollegeMsg.txt.gz",
			Credit: "Panzarasa, Opsahl and Carley (2009); SNAP", Terms: noTerms,
		},
		{
			Name: "crime", Title: "People, and the crimes that they were involved in",
			Domain: "affiliation", Kind: Kind{Bipartite: true},
			URL: konect + "moreno_crime.tar.bz2", MirrorPath: "konect/out.moreno_crime_crime",
			Credit: "KONECT, Kunegis (2013); collectors not verified", Terms: "CC BY-SA 2.0 DE, as older KONECT editions state",
		},
		{
			Name: "digg-reply", Title: "Replies between users of Digg",
			Domain: "online", Kind: Kind{Repeats: true, Timed: true},
			URL: konect + "munmun_digg_reply.tar.bz2", MirrorPath: "konect/out.munmun_digg_reply",
			Credit: "De Choudhury, Sundaram, John and Seligmann (2009); KONECT", Terms: noTerms,
		},
		{
			Name: "email-eu-core", Title: "Emails within a European research institution",
			Domain: "communication", Kind: Kind{Repeats: true, Timed: true}, Options: netfile.Options{Time: "3"},
			URL: snap + "email-Eu-core-temporal.txt.gz", MirrorPath: "snap/email-Eu-core-temporal.txt.gz",
			Credit: "Paranjape, Benson and Leskovec (2017); SNAP", Terms: noTerms,
		},
		{
			Name: "enron", Title: "Emails in the Enron corpus, outside addresses included",
			Domain: "communication", Kind: Kind{Repeats: true},
			URL: firstCourse + "email-Enron/email-Enron.edges.gz", MirrorPath: "firstcourse/email-Enron.edges.gz",
			Credit: "Klimt and Yang (2004); Kunegis (2013); Menczer, Fortunato and Davis (2020)", Terms: "CC BY 4.0; derived from KONECT",
		},
		{
			Name: "enron-threads", Title: "Sender and recipients of each email among Enron's core staff",
			Domain: "communication", Kind: Kind{Repeats: true, Hyperedges: true, Timed: true}, companions: []string{"email-Enron-nverts.txt", "email-Enron-times.txt"},
			URL: github + "arbenson/ScHoLP-Tutorial/HEAD/data/email-Enron/email-Enron-simplices.txt", MirrorPath: "benson/email-Enron-simplices.txt",
			Credit: "Benson, Abebe, Schaub, Jadbabaie and Kleinberg (2018); Klimt and Yang (2004)", Terms: noTerms,
		},
		{
			Name: "facebook", Title: "Friendships around ten Facebook users",
			Domain: "social",
			URL:    snap + "facebook_combined.txt.gz", MirrorPath: "snap/facebook_combined.txt",
			Credit: "McAuley and Leskovec (2012); SNAP", Terms: noTerms,
		},
		{
			Name: "fb-forum", Title: "Students, and the forum topics that they posted in",
			Domain: "online", Kind: Kind{Repeats: true, Bipartite: true, Timed: true}, Options: netfile.Options{Bipartite: true},
			URL: nrvis + "dynamic/fb-forum.zip", MirrorPath: "networkrepository/fb-forum.edges",
			Credit: "Opsahl (2013); Network Repository, Rossi and Ahmed (2015)", Terms: uncheckedTerms,
		},
		{
			Name: "foras", Title: "Citations among the papers of the FORAS review",
			Domain: "citation",
			URL:    github + "ChielvanBarneveld/citation-graph-demo/HEAD/data/edges.parquet", MirrorPath: "parquet/foras-edges.parquet",
			Credit: "Chiel van Barneveld; FORAS; OpenAlex", Terms: noTerms,
		},
		{
			Name: "gnutella08", Title: "Hosts of the Gnutella file-sharing network in August 2002",
			Domain: "technology",
			URL:    snap + "p2p-Gnutella08.txt.gz", MirrorPath: "snap/p2p-Gnutella08.txt.gz",
			Credit: "Ripeanu, Foster and Iamnitchi (2002); Leskovec, Kleinberg and Faloutsos (2007); SNAP", Terms: noTerms,
		},
		{
			Name: "hospital", Title: "Face-to-face contacts in a hospital ward in Lyon",
			Domain: "contact", Kind: Kind{Repeats: true, Timed: true},
			URL: socioPatterns + "hospital_lyon_contacts.dat.gz", MirrorPath: "sociopatterns/hospital_lyon_contacts.dat.gz",
			Credit: "Vanhems et al. (2013); SocioPatterns", Terms: "CC BY-NC-SA 3.0",
		},
		{
			Name: "hypertext-2009", Title: "Pairs who met at the Hypertext 2009 conference",
			Domain: "contact", Options: netfile.Options{Weight: netfile.None},
			URL: socioPatterns + "ht2009_15min.gexf.gz", MirrorPath: "sociopatterns/ht2009_15min.gexf.gz",
			Credit: "Isella et al. (2011); SocioPatterns", Terms: "CC BY-NC-SA 3.0",
		},
		{
			Name: "karate", Title: "Friendships in Zachary's karate club",
			Domain: "social",
			URL:    newman + "karate.zip", MirrorPath: "newman/karate.gml",
			Credit: "Zachary (1977); Mark Newman's collection", Terms: uncheckedTerms,
		},
		{
			Name: "mathoverflow", Title: "Answers and comments between users of Math Overflow",
			Domain: "online", Kind: Kind{Repeats: true, Timed: true},
			URL: snap + "sx-mathoverflow.txt.gz", MirrorPath: "snap/sx-mathoverflow.txt.gz",
			Credit: "Paranjape, Benson and Leskovec (2017); SNAP", Terms: noTerms,
		},
		{
			Name: "mathoverflow-answers", Title: "The set of questions that each Math Overflow user answered",
			Domain: "online", Kind: Kind{Hyperedges: true}, Options: netfile.Options{Format: "hyperedges"},
			URL: github + "PhilChodrow/HypergraphModularity/HEAD/data/mathoverflow-answers/hyperedges-mathoverflow-answers.txt", MirrorPath: "benson/hyperedges-mathoverflow-answers.txt",
			Credit: "Veldt, Benson and Kleinberg (2020)", Terms: "MIT, the licence of the repository that holds this copy",
		},
		{
			Name: "moby-dick", Title: "How often each word occurs in Moby Dick: counts, not a network",
			Domain: "text", Kind: Kind{CountsOnly: true}, Options: netfile.Options{Format: "degrees"},
			URL: "https://aaronclauset.github.io/powerlaws/data/words.txt", MirrorPath: "spectra/words.txt",
			Credit: "Newman (2005); Clauset, Shalizi and Newman (2009)", Terms: "counts of a public-domain text",
		},
		{
			Name: "nematode-mammal", Title: "Records of nematodes in their mammal hosts",
			Domain: "ecology", Kind: Kind{Repeats: true, Bipartite: true}, Options: netfile.Options{Bipartite: true},
			URL: "https://networks.skewed.de/net/nematode_mammal/files/nematode_mammal.csv.zip", MirrorPath: "netzschleuder/nematode_mammal.csv.zip",
			Credit: "Dallas et al. (2018); Netzschleuder, Peixoto (2020)", Terms: uncheckedTerms,
		},
		{
			Name: "netscience", Title: "Co-authors in network science, largest component",
			Domain: "collaboration",
			URL:    nrvis + "ca/ca-netscience.zip", MirrorPath: "networkrepository/ca-netscience.mtx",
			Credit: "Newman (2006); Network Repository, Rossi and Ahmed (2015)", Terms: uncheckedTerms,
		},
		{
			Name: "openflights", Title: "Airline routes between the world's airports",
			Domain: "transport", Kind: Kind{Repeats: true}, Options: netfile.Options{Columns: []string{"3", "5"}},
			URL: github + "jpatokal/openflights/master/data/routes.dat", MirrorPath: "openflights/routes.dat",
			Credit: "OpenFlights (Patokallio); Airline Route Mapper", Terms: "ODbL 1.0 and DbCL",
		},
		{
			Name: "openflights-usa", Title: "Pairs of US airports with a direct flight",
			Domain: "transport",
			URL:    firstCourse + "openflights/openflights_usa.edges.gz", MirrorPath: "firstcourse/openflights_usa.edges.gz",
			Credit: "OpenFlights; Menczer, Fortunato and Davis (2020)", Terms: "CC BY 4.0; derived from ODbL data",
		},
		{
			Name: "polblogs", Title: "Links between US political blogs in 2004",
			Domain: "web",
			URL:    newman + "polblogs.zip", MirrorPath: "newman/polblogs.gml.zip",
			Credit: "Adamic and Glance (2005); Mark Newman's collection", Terms: uncheckedTerms,
		},
		{
			Name: "primary-school", Title: "Face-to-face contacts in a primary school",
			Domain: "contact", Kind: Kind{Repeats: true, Timed: true},
			URL: socioPatterns + "primaryschool.csv.gz", MirrorPath: "sociopatterns/primaryschool.csv.gz",
			Credit: "Stehlé et al. (2011); Gemmetto et al. (2014); SocioPatterns", Terms: "CC BY-NC-SA 3.0",
		},
		{
			Name: "publications", Title: "The authors of each paper in a collection on hypergraphs",
			Domain: "collaboration", Kind: Kind{Hyperedges: true},
			URL: github + "pszufe/HIF-standard/HEAD/tutorials/data/publications.hif.json", MirrorPath: "hif/publications.hif.json",
			Credit: "Coll et al. (2025)", Terms: "MIT; the abstracts in the file belong to others",
		},
		{
			Name: "radoslaw-email", Title: "Emails within a manufacturing company",
			Domain: "communication", Kind: Kind{Repeats: true, Timed: true},
			URL: konect + "radoslaw_email.tar.bz2", MirrorPath: "konect/out.radoslaw_email_email",
			Credit: "Michalski, Palus and Kazienko (2011); KONECT", Terms: noTerms,
		},
		{
			Name: "sfhh", Title: "Face-to-face contacts at the SFHH conference",
			Domain: "contact", Kind: Kind{Repeats: true, Timed: true},
			URL: socioPatterns + "SFHH_tij.dat.gz", MirrorPath: "sociopatterns/SFHH_tij.dat.gz",
			Credit: "Génois and Barrat (2018); SocioPatterns", Terms: "CC0",
		},
		{
			Name: "sx-askubuntu", Title: "Answers and comments between users of Ask Ubuntu",
			Domain: "online", Kind: Kind{Repeats: true, Timed: true},
			URL:    snap + "sx-askubuntu.txt.gz",
			Credit: "Paranjape, Benson and Leskovec (2017); SNAP", Terms: uncheckedTerms,
		},
		{
			Name: "sx-stackoverflow", Title: "Answers and comments between users of Stack Overflow",
			Domain: "online", Kind: Kind{Repeats: true, Timed: true},
			URL:    snap + "sx-stackoverflow.txt.gz",
			Credit: "Paranjape, Benson and Leskovec (2017); SNAP", Terms: uncheckedTerms,
		},
		{
			Name: "sx-superuser", Title: "Answers and comments between users of Super User",
			Domain: "online", Kind: Kind{Repeats: true, Timed: true},
			URL:    snap + "sx-superuser.txt.gz",
			Credit: "Paranjape, Benson and Leskovec (2017); SNAP", Terms: uncheckedTerms,
		},
		{
			Name: "twitter-mentions", Title: "Mentions in political tweets before the 2010 US elections",
			Domain: "online", Kind: Kind{Repeats: true, Timed: true},
			URL: firstCourse + "icwsm_polarization/mention.edges.gz", MirrorPath: "firstcourse/mention.edges.gz",
			Credit: "Conover et al. (2011); Menczer, Fortunato and Davis (2020)", Terms: "CC BY 4.0",
		},
		{
			Name: "us-airports", Title: "Traffic between US airports in 2010, its weights as repeated edges",
			Domain: "transport", Kind: Kind{Repeats: true},
			URL: konect + "opsahl-usairport.tar.bz2", MirrorPath: "konect/opsahl-usairport.tar.bz2",
			Credit: "Opsahl (2011); US Bureau of Transportation Statistics; KONECT", Terms: "CC BY-SA 2.0 DE, as older KONECT editions state",
		},
		{
			Name: "usair97", Title: "Pairs of US airports with a direct flight in 1997",
			Domain: "transport",
			URL:    "http://vlado.fmf.uni-lj.si/pub/networks/data/mix/USAir97.net", MirrorPath: "pajek/USAir97.net",
			Credit: "Batagelj and Mrvar (2006), Pajek datasets", Terms: uncheckedTerms,
		},
		{
			Name: "wiki-talk-temporal", Title: "Edits by Wikipedia users to one another's talk pages",
			Domain: "online", Kind: Kind{Repeats: true, Timed: true},
			URL:    snap + "wiki-talk-temporal.txt.gz",
			Credit: "Paranjape, Benson and Leskovec (2017); SNAP", Terms: uncheckedTerms,
		},
		{
			Name: "wiki-vote", Title: "Votes in elections of Wikipedia's administrators",
			Domain: "online",
			URL:    snap + "wiki-Vote.txt.gz", MirrorPath: "snap/Wiki-Vote.txt",
			Credit: "Leskovec, Huttenlocher and Kleinberg (2010); SNAP", Terms: noTerms,
		},
	}
}
