"""Prints the degree spectrum of a GraphML, GML or Pajek file, as igraph's C readers count it.

Usage: igraph_formats.py FILE
"""

import collections
import pathlib
import sys

import igraph

READERS = {
    ".graphml": igraph.Graph.Read_GraphML,
    ".gml": igraph.Graph.Read_GML,
    ".net": igraph.Graph.Read_Pajek,
}

path = sys.argv[1]
graph = READERS[pathlib.Path(path).suffix](path)
print("degree\tcount")
for degree, count in sorted(collections.Counter(graph.degree()).items()):
    if degree > 0:
        print(f"{degree}\t{count}")
