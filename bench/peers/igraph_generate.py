"""Write 20M edges with igraph's closest generator to the Hollywood model.

Usage: igraph_generate.py OUTPUT [EDGES]

Preferential attachment from a bag of endpoints, with 20 edges a vertex: about as
many vertices as netep's urn reaches at alpha = 0.6 and theta = 1000.
"""

import sys

import igraph

EDGES_PER_VERTEX = 20

edges = int(float(sys.argv[2])) if len(sys.argv) > 2 else 20_000_000
graph = igraph.Graph.Barabasi(edges // EDGES_PER_VERTEX + 1, EDGES_PER_VERTEX, implementation="bag")
graph.write_edgelist(sys.argv[1])
