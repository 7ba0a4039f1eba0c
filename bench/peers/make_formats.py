"""Writes an edge list again as GraphML, GML, Pajek and Matrix Market.

Usage: make_formats.py EDGES PREFIX

EDGES has two labels a line, and comments that start with #. The files are PREFIX.graphml, PREFIX.gml,
PREFIX.net and PREFIX.mtx, and PREFIX.txt, which holds the rows of PREFIX.mtx as a plain edge list.
igraph writes the first three, so that its readers get the layout that they know best.
"""

import sys

import igraph

path, prefix = sys.argv[1:]
index = {}
with open(path, encoding="utf-8") as lines:
    edges = [
        [index.setdefault(label, len(index)) for label in line.split()[:2]]
        for line in lines
        if line.strip() and not line.startswith("#")
    ]

graph = igraph.Graph(n=len(index), edges=edges, directed=True)
graph.write_graphml(f"{prefix}.graphml")
graph.write_gml(f"{prefix}.gml")
graph.write_pajek(f"{prefix}.net")

rows = "".join(f"{source + 1} {target + 1}\n" for source, target in edges)
with open(f"{prefix}.txt", "w", encoding="ascii") as file:
    file.write(rows)
with open(f"{prefix}.mtx", "w", encoding="ascii") as file:
    file.write("%%MatrixMarket matrix coordinate pattern general\n")
    file.write(f"{len(index)} {len(index)} {len(edges)}\n{rows}")
